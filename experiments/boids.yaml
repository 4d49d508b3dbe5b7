# EvoJAX's flocking task, with its network.
model: boids
controllers:
  boid: {kind: mlp, hidden: [60, 60]}
evolution:
  population: 64
  generations: 150
  episodes: 5
  initial: {sigma: 0.1}
  mutation: {rate: 0.1, sigma: 0.1}
