# Evolves birds that fly aligned in large groups without touching.
model: flock
params: {agents: 128, steps: 300}
controllers:
  bird: {kind: mlp, hidden: [16]}
evolution:
  algorithm: ga
  population: 128
  generations: 60
  episodes: 1
seeds: 3
