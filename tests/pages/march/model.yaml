description: Walkers go right in rows, a tenth at a step. The middle one dies at step 40, and the floor warms.
space: {dimensions: 2, boundary: walled, size: 10}
params: {steps: 80}
world: [front]
species:
  walker: {count: 3, mortal: true}
  statue: {count: 1}
  floor: {grid: [5, 5], state: [heat]}
setup:
  - {phase: place, species: walker}
  - {phase: stand, species: statue}
step:
  - {phase: walk, species: walker}
  - {phase: warm, species: floor}
  - {phase: measure}
finish:
  - {phase: score}
objectives: {fitness: maximise}
metrics: {height: The mean over the steps of twice the step's number.}
