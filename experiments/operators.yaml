# The GA's operators, changed one at a time.
model: flock
params: {agents: 32}
evolution: {algorithm: ga, population: 128, generations: 40}
seeds: 3
sweep:
  - name: defaults
  - {name: proportional selection, evolution.selection.kind: proportional}
  - {name: rank selection, evolution.selection.kind: rank}
  - {name: truncation selection, evolution.selection.kind: truncation}
  - {name: one-point crossover, evolution.crossover.kind: one_point}
  - {name: two-point crossover, evolution.crossover.kind: two_point}
  - {name: blend crossover, evolution.crossover.kind: blend}
  - {name: simulated binary crossover, evolution.crossover.kind: sbx}
  - {name: polynomial mutation, evolution.mutation.kind: polynomial}
  - {name: self-adapting mutation, evolution.mutation.kind: adaptive}
