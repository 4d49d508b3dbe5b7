description: Points that align with their neighbours, under noise (Vicsek et al. 1995).

space: {dimensions: 2, boundary: periodic, size: size}

params:
  agents: {type: int, default: 400, help: Number of points.}
  steps: {type: int, default: 3000, help: All steps.}
  burn_in: {type: int, default: 1000, min: 0, help: Steps left out of the averages.}
  size: {default: 10, help: Side of the square.}
  radius: {default: 1, help: How far a point sees.}
  noise: {default: 2, min: 0, help: Width of the uniform noise in radians.}
  speed: {default: 0.03, min: 0, help: Distance in a step.}

world: [order]

species:
  point:
    count: agents
    state: {heading: vec2}

setup:
  - {phase: place, species: point}

step:
  - {phase: align, species: point, sees: {point: radius}, seen: {headings: vec2}}
  - {phase: measure, over: point, sums: {headings: vec2}}

objectives: {fitness: maximise}

metrics:
  polarisation: Length of the mean heading, averaged over the steps. It is also the fitness.
  polarisation_squared: The average of its square.
