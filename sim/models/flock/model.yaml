description: Birds that are rewarded for flying aligned in large groups without touching.

space: {dimensions: 2, boundary: periodic, size: 1}

params:
  agents: {type: int, default: 128, min: 1, help: Number of birds.}
  steps: {type: int, default: 300, min: 1, help: Length of an episode.}
  radius: {default: 0.15, min: 0.000001, max: 1, help: How far a bird sees.}
  touch: {default: 0.01, min: 0, max: 1, help: A bird is penalised for a neighbour closer than this.}

species:
  bird:
    count: agents
    state: {heading: vec2}
    tallies: [reward, neighbours]
    own_fitness: reward
    inputs:
      centre_ahead: float
      centre_left: float
      heading_ahead: float
      heading_left: float
      nearest_ahead: float
      nearest_left: float
      crowd: {min: 0, max: 1}
      gap: {min: 0, max: 1}
    outputs: [turn, speed]

setup:
  - {phase: place, species: bird}

step:
  - phase: fly
    species: bird
    sees: {bird: radius}
    seen: {count: float, offsets: vec2, headings: vec2, nearest: vec2, nearest_squared: float}
    controller: true
  - phase: measure
    over: bird
    sums: {heading: vec2}

finish:
  - phase: score
    over: bird
    sums: [reward, neighbours]

objectives: {fitness: maximise}

metrics:
  polarisation: Length of the mean heading, averaged over the steps.
  neighbours: Birds that a bird sees, averaged over birds and steps.
