# Four kinds of brain for the same birds. The fuzzy champions are also saved as rules to read.
model: flock
params: {agents: 32}
evolution: {algorithm: ga, population: 128, generations: 60}
seeds: 3
sweep:
  controllers.bird.kind: [mlp, rnn, fuzzy, markov]
