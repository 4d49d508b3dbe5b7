model: ./model
seeds: 1
champion:
  finalists: 8
  test_episodes: 16
  validation_episodes: 8
checkpoint_every: 30
controllers:
  fox:
    hidden: []
    team: clonal
  hare:
    conditions: 2
    evolves: true
    genome: off
    hidden: []
    sets: 3
evolution:
  aggregate: mean
  crossover:
    eta: 15
  elites: 2
  episodes: 1
  generations: 3
  hall: 100
  initial:
    gates: 4
    rate: 0.01
  learning:
    rate: 0.05
    sigma: 0.1
  metrics: best
  migration:
    size: 1
  mutation:
    deletion: 0.02
    duplication: 0.05
    eta: 20
    longest: 20000
    shortest: 1000
    sigma: 0.25
    stretch: 512
  population: 8
  rescore: 0.25
  selection:
    kind: tournament
    size: 8
  starts: shared
  stop:
    patience: off
    target: off
params:
  speed: 0.02
  steps: 10
time_limit: off
sweep:
  - name: "ga"
    evolution.islands: 2
    evolution.migration.every: 2
    evolution.mutation.kind: adaptive
    evolution.algorithm: ga
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
  - name: "cmaes"
    evolution.algorithm: cmaes
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
    evolution.covariance: auto
  - name: "diagonal"
    evolution.algorithm: cmaes
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
    evolution.covariance: diagonal
  - name: "pgpe"
    evolution.algorithm: pgpe
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
  - name: "random"
    evolution.algorithm: random
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
  - name: "nsga2"
    evolution.mutation.kind: polynomial
    evolution.algorithm: nsga2
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
  - name: "map_elites"
    evolution.mutation.kind: gaussian
    evolution.algorithm: map_elites
    controllers.fox.kind: mlp
    controllers.fox.evolves: false
    controllers.fox.genome: genomes/c0f2b140e592/fox.txt
    controllers.hare.kind: mlp
    controllers.hare.team: clonal
    evolution.opponents: random
    evolution.descriptors.effort.min: 0
    evolution.descriptors.effort.max: 60
    evolution.descriptors.effort.cells: 4
  - name: "coevolution"
    evolution.islands: 1
    evolution.migration.every: 10
    evolution.mutation.kind: gaussian
    evolution.algorithm: ga
    controllers.fox.kind: markov
    controllers.fox.evolves: true
    controllers.fox.genome: off
    controllers.hare.kind: fuzzy
    controllers.hare.team: mixed
    evolution.opponents: hall_of_fame
    controllers.fox.evolution.initial.length: 200
    controllers.hare.rules: 2
