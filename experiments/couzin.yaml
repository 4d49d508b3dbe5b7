# Four collective states. There is nothing to evolve: shoal simulate experiments/couzin.yaml
model: couzin
seeds: 4
sweep:
  - {name: swarm, params.orientation_radius: 1}
  - {name: torus, params.orientation_radius: 2}
  - {name: dynamic parallel, params.orientation_radius: 5}
  - {name: highly parallel, params.orientation_radius: 11}
