# A small GA evolves the four wheel speeds. With shoal simulate and no genome, the robots use the published ones.
model: aggregation
controllers:
  robot: {kind: vector}
evolution:
  algorithm: ga
  population: 32
  generations: 25
  episodes: 4
  selection: {size: 3}
  crossover: {rate: 0}
  mutation: {rate: 1, sigma: 0.15}
champion: {finalists: 1, test_episodes: 200}
seeds: 10
