# Olson et al. 2013: prey and a predator coevolve Markov brains, and the prey swarm only if a crowd confuses it.
# The whole study is 1.5 trillion agent-steps, for a GPU. confusion.yaml is a first look.
model: confusion
controllers:
  prey: {kind: markov}
  predator: {kind: markov}
evolution:
  population: 100
  generations: 1250
  starts: own
  metrics: mean
  elites: 0
  selection: {kind: proportional}
  initial: {founders: 1}
seeds: 60
sweep:
  params.condition: [confusion, control]
