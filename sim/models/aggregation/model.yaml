description: Two-wheeled robots that gather with one binary sensor and no memory (Gauci et al. 2014).

space: {dimensions: 2, boundary: open}

params:
  agents: {type: int, default: 10, help: Number of robots.}
  steps: {type: int, default: 1800, help: Length of an episode.}
  start_size: {default: 200, min: 0, help: Side in cm of the square in which they start.}
  diameter: {default: 7.4, min: 0.001, help: Of a robot in cm.}
  axle: {default: 5.1, min: 0.001, help: Distance between the wheels in cm.}
  top_speed: {default: 12.8, min: 0, help: Of a wheel in cm/s.}
  time_step: {default: 0.1, min: 0, help: Seconds in a step.}
  link: {default: 14.8, help: Robots closer than this are in one group.}

world: {centre: vec2, dispersion: float}

species:
  robot:
    count: agents
    state: {angle: float}
    tallies: {group: int}
    # Wheel speeds as fractions of the top speed. The defaults are the published controller.
    outputs:
      blind_left: {default: -0.7}
      blind_right: {default: -1}
      sighted_left: {default: 1}
      sighted_right: {default: -1}

setup:
  - {phase: place, species: robot, serial: true}

step:
  - {phase: drive, species: robot, sees: {robot: all}, seen: {heading: vec2, robot: int}, controller: true}
  - {phase: push, species: robot, sees: {robot: diameter}, seen: {shift: vec2}}
  - {phase: locate, over: robot, sums: {positions: vec2}}
  - {phase: measure, over: robot, sums: [squares]}

finish:
  - {phase: join, species: robot, sees: {robot: link}, seen: {group: int}, until_stable: true}
  - {phase: score, over: robot, sums: {groups: int}}

objectives: {fitness: minimise}

metrics:
  cost: The spread, averaged with each step weighted by its number. It is also the fitness.
  spread: At the end, the sum of squared distances to the centre, in diameters.
  groups: The number of clusters at the end.
