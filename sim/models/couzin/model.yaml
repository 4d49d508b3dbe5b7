description: Fish with zones of repulsion, orientation and attraction, in three dimensions (Couzin et al. 2002).

space: {dimensions: 3, boundary: open}

params:
  agents: {type: int, default: 100, help: Number of fish.}
  steps: {type: int, default: 5000, help: All steps.}
  burn_in: {type: int, default: 4000, min: 0, help: Steps left out of the averages.}
  start_radius: {default: 5, min: 0, help: Of the ball in which they start.}
  repulsion_radius: {default: 1, min: 0, help: "Repulsion acts all round, within this."}
  orientation_radius: {default: 2, min: 0, help: Outer edge of the orientation zone.}
  attraction_width: {default: 14, min: 0, help: Of the zone beyond that.}
  view: {default: 270, min: 0, max: 360, help: The whole angle of view in degrees.}
  noise: {default: 0.05, min: 0, help: Standard deviation in radians of the tilt to the goal.}
  turn: {default: 4, min: 0, max: 180, help: The most degrees turned in a step.}
  speed: {default: 0.3, min: 0, help: Distance in a step.}
  ramp_levels: {type: int, default: 0, min: 0, help: The orientation radius rises this many times and then falls back.}
  ramp_rise: {default: 0.25, help: By this much each time.}
  ramp_hold: {type: int, default: 2000, min: 1, help: Steps at each level.}

world: {radius: float, centre: vec3, order: float, rotation: float}

species:
  fish:
    count: agents
    state: {heading: vec3}

setup:
  - {phase: place, species: fish}

step:
  - {phase: ramp}
  - phase: swim
    species: fish
    sees: {fish: all}
    seen: {limit: float, crowd: float, repulsion: vec3, orientation: vec3, attraction: vec3}
  - {phase: locate, over: fish, sums: {positions: vec3, headings: vec3}}
  - {phase: measure, over: fish, sums: {spins: vec3}}

objectives: {fitness: maximise}

metrics:
  polarisation: Length of the mean heading, averaged over the steps. It is also the fitness.
  milling: Length of the mean spin about the centre, averaged over the steps.
