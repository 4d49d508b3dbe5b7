# Prey and a predator coevolve Markov brains. To replay a pair, such as those published by Olson et al.:
#   shoal simulate experiments/confusion.yaml --genome prey=run1swarm.genome --genome predator=run1predator.genome
model: confusion
params: {condition: confusion}
controllers:
  prey: {kind: markov}
  predator: {kind: markov}
evolution: {population: 64, generations: 40}
seeds: 5
