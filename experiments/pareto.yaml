# What does it cost birds to keep their distance? The front is in pareto.csv.
model: flock
params: {agents: 32}
evolution:
  algorithm: nsga2
  objectives: {fitness: maximise, neighbours: minimise}
  population: 128
  generations: 100
  episodes: 2
seeds: 3
