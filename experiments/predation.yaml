# Evolves the predator's mix of tactics against default prey, and the prey's weights against an even mix.
model: predation
params: {tactic: mixed}
evolution:
  population: 32
  generations: 15
  episodes: 8
  mutation: {rate: 0.5}
champion: {validation_episodes: 32, test_episodes: 64}
sweep:
  - {name: predator, controllers.prey.evolves: false}
  - {name: prey, controllers.predator.evolves: false}
