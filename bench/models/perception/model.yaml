# After Valentini et al. 2016 and Almansoori et al. 2021. Lengths are in metres, and a step is a tenth of a second.
description: Robots that each see one spot of a tiled floor agree on whether most of it is black or white
space: {dimensions: 2, boundary: walled, size: 2}

params:
  agents: {type: int, default: 20, min: 1}
  steps: {type: int, default: 1000, min: 1}
  majority: {default: 0.6, min: 0.5, max: 1, help: The chance that a tile has the commoner colour}
  misreading: {default: 0.05, min: 0, max: 0.5, help: The chance that the ground sensor gives the wrong colour}
  radio: {default: 0.5, min: 0.15, help: The range within which robots hear each other's opinions}
  openness: {default: 0.05, min: 0, max: 1, help: The most that a belief changes in a step}

world: [favoured, truth]

species:
  tile:
    grid: [20, 20]
    state: [colour] # -1 for black and 1 for white
  robot:
    count: agents
    state: [angle, belief] # its opinion, which it broadcasts, is the sign of its belief
    tallies: [votes]
    inputs: {ground: float, belief: float, poll: float, obstacle: vec2}
    outputs: [left, right, persuasion]

setup:
  - {phase: choose}
  - {phase: paint, species: tile}
  - {phase: place, species: robot}

step:
  - phase: explore
    species: robot
    sees: {robot: radio}
    seen: {count: float, opinions: float, obstacle: vec2, push: vec2}
    controller: true

finish:
  - {phase: survey, over: tile, sums: [colour]}
  - {phase: score, over: robot, sums: [votes, opinions]}

objectives: {accuracy: maximise}
metrics:
  correct: The share of robots that are right at the end
  agreement: The margin of the final vote, from 0 to 1
