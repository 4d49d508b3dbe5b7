description: Whatever can be NaN or infinite is.
space: {boundary: open}
params: {steps: 1, bad: 0}
species: {dot: {count: 1, state: [score], outputs: [y]}}
step: [{phase: bet, species: dot, controller: true}]
finish: [{phase: score}]
objectives: {fitness: minimise}
metrics: {toString: Never a number.}
