description: Ants carry food from piles to their nest, and may mark the way with a scent that spreads and fades.

space: {dimensions: 2, boundary: walled, size: size}

params:
  agents: {type: int, default: 64, help: Number of ants.}
  steps: {type: int, default: 300, help: Length of an episode.}
  size: {default: 32, help: Side of the arena. The nest is at its centre.}
  cells: {type: int, default: 32, help: Patches along each side.}
  nest_radius: {default: 2, min: 0, help: An ant this close to the centre delivers its load.}
  pile_distance: {default: 11, min: 0, help: From the nest to each of two piles.}
  pile_radius: {default: 2, min: 0, help: Of a pile.}
  portions: {type: int, default: 25, min: 0, help: Of food in each patch of a pile.}
  speed: {default: 0.6, min: 0, help: The most distance in a step.}
  turn: {default: 0.7, min: 0, help: The most radians turned in a step.}
  wobble: {default: 0.3, min: 0, help: The most radians of random turn in a step.}
  antenna: {default: 1.5, min: 0, help: How far ahead an ant smells.}
  evaporation: {default: 0.03, min: 0, max: 1, help: Share of the scent lost in a step.}
  diffusion: {default: 0.1, min: 0, max: 1, help: Share that a patch exchanges with its four neighbours.}

world: {piles: "vec2[2]"}

species:
  ant:
    count: agents
    state: {heading: vec2, loaded: int}
    tallies: [delivered]
    own_fitness: delivered
    inputs:
      scent: {type: "float[3]", min: 0}
      food: {type: "float[3]", min: 0}
      nest: vec2
      loaded: {min: 0}
    outputs: {turn: float, speed: {min: 0, max: 1}, mark: float}
  patch:
    grid: [cells, cells]
    state: {scent: float, food: int, taker: int}
    receives: {scent: sum, taker: lowest}

setup:
  - {phase: choose}
  - {phase: stock, species: patch}
  - {phase: hatch, species: ant}

step:
  - {phase: walk, species: ant, controller: true}
  - {phase: take, species: ant}
  - {phase: weather, species: patch}

finish:
  - {phase: count, over: ant, sums: [delivered, loaded]}
  - {phase: survey, over: patch, sums: [food, scent]}

objectives: {fitness: maximise}

metrics:
  delivered: Portions brought to the nest. The fitness is that for each ant.
  carried: Portions on their way at the end.
  remaining: Portions left in the piles.
  scent: All the scent at the end.
