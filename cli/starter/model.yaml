# What exists. rules.h says what happens, and docs/models.md is the reference for both.
description: Fish that learn to swim near a light without crowding each other.

space: {dimensions: 2, boundary: walled, size: 1}

# An experiment can set or sweep any of these. Every model has `steps`.
params:
  agents: {type: int, default: 24, help: Number of fish.}
  steps: {type: int, default: 150, help: Length of an episode.}
  radius: {default: 0.05, min: 0.001, max: 1, help: A neighbour closer than this is a crowd.}

# State of the world as a whole.
world: {light: vec2}

species:
  fish:
    count: agents
    state: {heading: vec2}   # beside `position` and `id`, which every agent has
    tallies: [reward]        # state that is left out of trajectory files
    inputs: {light: vec2, crowd: vec2}
    outputs: [turn, speed]   # each from -1 to 1

# Phases run in order. One with a species is for its agents, and one without is for the world.
setup:
  - {phase: shine}
  - {phase: place, species: fish}

step:
  - phase: swim
    species: fish
    sees: {fish: radius}
    seen: {count: float, offsets: vec2}
    controller: true

finish:
  - {phase: score, over: fish, sums: [reward, gap]}

objectives: {fitness: maximise}

metrics:
  gap: Mean distance to the light at the end.
