# The best flock of each kind, from scattered to dense and from disordered to aligned. The grid is in elites.csv.
model: flock
params: {agents: 32}
evolution:
  algorithm: map_elites
  descriptors:
    polarisation: {min: 0, max: 1, cells: 10}
    neighbours: {min: 0, max: 24, cells: 12}
  population: 128
  generations: 150
  episodes: 2
seeds: 3
