# After Gross and Dorigo 2008 and Chen et al. 2015. Lengths are in metres, and a step is a tenth of a second.
description: E-pucks push a load that is too heavy for one to a beacon, which the load can hide from them
space: {boundary: walled, size: 3}
params:
  agents: {type: int, default: 40, min: 1}
  steps: 500
  haul: {default: 1, min: 0.1, help: from the load's start to the beacon in the middle}
  contact: {default: 0.235, min: 0.05, help: between the centres of the load and of a robot that touches it}
  friction: {default: 2, min: 0, help: how many robots at full power just fail to move the load}
  mobility: {default: 0.1, min: 0, help: the load's speed in a robot's top speeds for each further robot}
  camera: {default: 1.5, min: 0.1, help: how far off a robot sees the load}
  infrared: {default: 0.15, min: 0.07, help: how far off it feels robots and walls}
  slip: {default: 0.05, min: 0, help: the most by which its heading errs in a step}
species:
  robot:
    count: agents
    state: [angle]
    inputs: {load: vec2, nearness: float, beacon: vec2, shadowed: float, obstacles: vec2}
    outputs: [left, right]
  load:
    count: 1
    tallies: [advance, pushers]
setup:
  - {phase: drop, species: load}
  - {phase: place, species: robot}
step:
  - {phase: drive, species: robot, sees: {robot: infrared}, seen: {obstacles: vec2, shove: vec2}, controller: true}
  - {phase: slide, species: load, sees: {robot: contact}, seen: {force: vec2, pushers: int}}
finish:
  - {phase: score, over: load, sums: [advance, pushers, remaining]}
objectives: {progress: maximise}
metrics:
  remaining: The load's distance from the beacon at the end
  pushers: The mean number of robots that touch the load
