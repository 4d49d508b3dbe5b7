# Replays a pair of Markov brains, such as those published by Olson et al.:
#   shoal simulate experiments/confusion.yaml --genome prey=run1swarm.genome --genome predator=run1predator.genome
model: confusion
params: {condition: confusion}
controllers:
  prey: {kind: markov}
  predator: {kind: markov}
seeds: 5
