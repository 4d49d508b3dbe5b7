# Group against individual selection, under a scripted predator. In a mixed team each prey has a genome of its own and
# is judged by its own survival, so it gains if another is caught.
model: predation
params: {tactic: peripheral, agents: 50, steps: 300}
controllers:
  predator: {evolves: false}
evolution: {algorithm: ga, generations: 30, metrics: mean}
sweep:
  - name: clonal
    evolution: {population: 32, episodes: 8}
  - name: mixed
    controllers.prey.team: mixed
    evolution: {population: 200, episodes: 64}
