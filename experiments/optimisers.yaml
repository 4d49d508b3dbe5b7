# Three optimisers against random search, on the same budget and the same luck.
model: flock
params: {agents: 32}
evolution: {population: 128, generations: 60}
seeds: 5
sweep:
  evolution.algorithm: [ga, cmaes, pgpe, random]
