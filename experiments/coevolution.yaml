# An arms race between the predator's tactics and the prey's weights, with two ways to choose opponents.
model: predation
params: {tactic: mixed, agents: 50, steps: 300, confusion_radius: 0, escape_radius: 30}
evolution: {algorithm: ga, population: 32, generations: 20, episodes: 6, mutation.rate: 0.5}
sweep:
  evolution.opponents: [random, hall_of_fame]
