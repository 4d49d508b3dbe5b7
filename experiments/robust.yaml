# Carries on from the published controller, and asks for a good mean, median or worst episode in a wider arena.
model: aggregation
params: {start_size: 400}
controllers:
  robot: {genome: gauci2014.txt}
evolution: {algorithm: cmaes, initial.sigma: 0.1, population: 32, generations: 20, episodes: 9}
champion: {test_episodes: 200}
seeds: 3
sweep:
  evolution.aggregate: [mean, median, worst]
