description: EvoJAX's flocking task, in which boids steer by their five nearest.

space: {dimensions: 2, boundary: periodic, size: 1}

params:
  agents: {type: int, default: 30, min: 5, help: Number of boids.}
  steps: {type: int, default: 150, help: Length of an episode.}
  speed: {default: 0.024, min: 0, help: Distance in a step.}
  turn: {default: 0.2, min: 0, help: The most radians turned in a step.}
  alignment_radius: {default: 0.15, min: 0.000001, help: Reach of the alignment cost.}
  alignment_weight: {default: 0.1, help: Its weight.}
  separation_radius: {default: 0.12, min: 0.000001, help: Reach of the separation cost.}
  separation_weight: {default: 0.05, help: Its weight.}
  cohesion_radius: {default: 0.3, min: 0, help: Reach of the cohesion cost.}
  cohesion_weight: {default: 0.15, help: Its weight.}
  cohesion_view: {default: 120, min: 0, max: 360, help: Its whole angle of view in degrees.}

species:
  boid:
    count: agents
    state: {angle: float}
    tallies: {heading: vec2, alignment: float, separation: float, cohesion: float}
    inputs: {nearest: "vec3[5]"}  # x, y and angle; the first is the boid itself
    outputs: [turn]

setup:
  - {phase: place, species: boid}

step:
  - {phase: aim, species: boid}
  - phase: fly
    species: boid
    sees: {boid: all}
    seen: {squares: "float[4]", ids: "int[4]", limit: float, alignment: float, separation: float, ahead: vec2}
    controller: true

finish:
  - {phase: score, over: boid, sums: [alignment, separation, cohesion]}

objectives: {fitness: maximise}

metrics:
  alignment: The cost of poor alignment, summed over the episode. The fitness is minus the sum of the three costs.
  separation: The cost of crowding, including each boid's with itself.
  cohesion: The cost of straying from the neighbours.
