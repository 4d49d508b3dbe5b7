# Evolves foraging with and without a scent that lasts.
model: foraging
controllers:
  ant: {kind: mlp, hidden: [8]}
evolution:
  population: 128
  generations: 60
  episodes: 2
sweep:
  - {name: trails, params.evaporation: 0.03}
  - {name: no trails, params.evaporation: 1}
