# Pulse-coupled oscillators (Mirollo and Strogatz 1990) that fly in a glade (Sarfati et al. 2020), with an evolved
# response to light. Lengths are in metres, and a step is a twentieth of a second.
description: Fireflies with unequal clocks see only nearby flashes, and must flash together at little cost in flight
space: {dimensions: 3, boundary: walled, size: [20, 20, 4]}
params:
  agents: {type: int, default: 150, min: 2}
  steps: 500
  sight: {default: 5, min: 0.1, help: how far off a flash is seen}
  period: {default: 20, min: 4, help: steps between the flashes of an average clock}
  spread: {default: 0.1, min: 0, max: 0.5, help: the most by which a clock's own rate differs from the average}
  jitter: {default: 0.1, min: 0, max: 0.4, help: the most by which a clock's rate errs in a step}
  duty: {default: 0.2, min: 0, max: 1, help: the share of a cycle for which the lantern is lit}
  speed: {default: 0.025, min: 0, help: the longest flight in a step}
  flight_cost: {default: 0.1, min: 0, help: the fitness lost by always flying at top speed}
species:
  firefly:
    count: agents
    state: [phase, rate]
    tallies: [effort]
    inputs: {clock: vec2, light: float, source: vec3}
    outputs: {haste: {min: -0.5, max: 0.5}, flight: vec3}
setup:
  - {phase: place, species: firefly}
step:
  - {phase: measure, over: firefly, sums: {clocks: vec2}}
  - {phase: fly, species: firefly, sees: {firefly: sight}, seen: {light: float, source: vec3}, controller: true}
finish:
  - {phase: score, over: firefly, sums: [effort]}
objectives: {display: maximise}
metrics:
  synchrony: Kuramoto's order parameter, averaged over the steps
  effort: The mean square of speed over top speed
