description: A fox runs after hares.

space: {dimensions: 2, boundary: periodic, size: 1}

params:
  steps: 10
  speed: 0.02

species:
  fox:
    count: 1
    objective: closeness
    inputs: [x, y]
    outputs: [x, y]
  hare:
    count: 4
    tallies: [gap, effort]
    own_fitness: gap
    inputs: [x, y]
    outputs: [x, y]

setup:
  - {phase: place, species: hare}

step:
  - {phase: chase, species: fox, sees: {hare: all}, seen: {offsets: vec2}, controller: true}
  - {phase: flee, species: hare, sees: {fox: all}, seen: {offset: vec2}, controller: true}

finish:
  - {phase: score, over: hare, sums: [gap, effort]}

objectives: {fitness: maximise, effort: minimise, closeness: maximise}
