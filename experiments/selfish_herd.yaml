# Group against individual selection, under a scripted predator that no crowd confuses. In a mixed team each prey has a
# genome of its own and is judged by its own survival, so it gains if another is caught. Clonal prey learn to flee.
# Mixed prey learn to push into the middle, and lose more of their number as they evolve.
model: predation
params: {tactic: peripheral, agents: 50, steps: 300, confusion_radius: 0, escape_radius: 30}
controllers:
  predator: {evolves: false}
evolution: {algorithm: ga, generations: 15, metrics: mean}
sweep:
  - name: clonal
    evolution: {population: 32, episodes: 8}
  - name: mixed
    controllers.prey.team: mixed
    evolution: {population: 200, episodes: 64}
