# After Berdahl et al. 2013 and Hein et al. 2015. Lengths are in body lengths, and speeds are per step.
description: Fish that sense only the light where they are track a drifting shade as a school
space: {dimensions: 2, boundary: periodic, size: size}

params:
  agents: {type: int, default: 100, min: 1}
  steps: {type: int, default: 400, min: 1}
  size: {default: 60, min: 1}
  sight: {default: 6, min: 0.1}
  spacing: {default: 1, min: 0, help: A neighbour nearer than this crowds a fish}
  crowding_cost: {default: 0.1, help: For each such neighbour}
  noise: {default: 0.1, min: 0, help: The largest random turn of a fish or the shade in a step}
  shade_width: {default: 10, min: 0.1, help: The standard deviation of its Gaussian profile}
  shade_speed: 0.1

species:
  shade:
    count: 1
    state: {heading: vec2}
  fish:
    count: agents
    state: {heading: vec2, speed: float}
    tallies: [shelter, crowders]
    inputs: {darkness: float, speed: float, company: float, centre: vec2, flow: vec2, crowd: vec2}
    outputs:
      turn: {min: -0.4, max: 0.4}
      speed: {min: 0.05, max: 0.55}

setup:
  - {phase: cast, species: shade}
  - {phase: release, species: fish}

step:
  - phase: swim
    species: fish
    sees: {fish: sight}
    seen: {darkness: float, count: float, offsets: vec2, velocities: vec2, crowd: vec2, crowders: float}
    controller: true
  - {phase: drift, species: shade}

finish:
  - {phase: score, over: fish, sums: [shelter, crowders]}

objectives: {payoff: maximise}
metrics:
  darkness: The mean darkness at a fish, from 0 to 1
  crowding: The mean number of neighbours within the spacing
