# EvoJAX's flocking task, with its network and its optimiser. The one finalist is the centre of the search.
model: boids
controllers:
  boid: {kind: mlp, hidden: [60, 60]}
evolution:
  algorithm: pgpe
  population: 64
  generations: 150
  episodes: 5
  initial: {sigma: 0.1}
  learning: {rate: 0.05, sigma: 0.1}
champion: {finalists: 1, test_episodes: 300}
seeds: 3
