# Olson et al. 2013: prey and a predator coevolve Markov brains, and the prey swarm only if a crowd confuses it.
# The whole study is 1.5 trillion agent-steps, for a GPU. confusion.yaml is a first look.
model: confusion
controllers:
  prey: {kind: markov}
  predator: {kind: markov}
evolution:
  algorithm: ga
  population: 100
  generations: 1250
  opponents: random
  starts: own
  metrics: mean
  elites: 0
  initial: {founders: 1, length: 5000, gates: 4, rate: 0.01}
  selection: {kind: proportional}
  crossover: {rate: 0}
  mutation: {rate: 0.005, duplication: 0.05, deletion: 0.02, stretch: 512, shortest: 1000, longest: 20000}
seeds: 60
sweep:
  params.condition: [confusion, control]
