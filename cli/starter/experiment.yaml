# docs/experiments.md lists every key.
model: .   # the folder with model.yaml, from this file
params: {agents: 24}
controllers:
  fish: {kind: mlp, hidden: [8]}
evolution:
  population: 64
  generations: 30
  episodes: 2
seeds: 3
# sweep:
#   params.radius: [0.03, 0.05, 0.1]
