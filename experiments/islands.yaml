# One population, against the same number of individuals on islands that swap their best.
model: flock
params: {agents: 32}
evolution:
  algorithm: ga
  population: 256
  generations: 60
  migration: {every: 10, size: 2}
seeds: 3
sweep:
  evolution.islands: [1, 4, 16]
