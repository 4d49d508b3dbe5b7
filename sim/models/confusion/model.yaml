description: Prey and a predator with retinas, where a crowd may confuse the attacker (Olson et al. 2013).

space: {dimensions: 2, boundary: walled, size: size}

params:
  agents: {type: int, default: 50, help: Number of prey.}
  steps: {type: int, default: 2000, help: Length of an episode.}
  condition:
    choices: [confusion, control]
    default: confusion
    help: Whether an attack succeeds one time in the size of the target's crowd, or always.
  size: {default: 500, help: Side of the arena.}
  start_size: {default: 256, min: 0, help: Side of the central square in which all start.}
  start_gap: {default: 30, min: 0, help: "Prey start this far apart, where that can be done."}
  start_tries: {type: int, default: 1000, min: 0, max: 100000, help: Redraws for each before giving that up.}
  prey_speed: {default: 0.75, min: 0, help: Distance in a step.}
  prey_turn: {type: int, default: 8, min: 0, max: 180, help: Degrees in a step.}
  prey_sight: {default: 100, min: 0, help: How far a prey sees.}
  prey_view: {default: 180, min: 1, max: 360, help: Its whole angle of view in degrees.}
  predator_speed: {default: 2.25, min: 0, help: Distance in a step.}
  predator_turn: {type: int, default: 6, min: 0, max: 180, help: Degrees in a step.}
  predator_sight: {default: 200, help: How far the predator sees.}
  predator_view: {default: 180, min: 1, max: 360, help: Its whole angle of view in degrees.}
  attack_range: {default: 5, help: The predator attacks a visible prey closer than this.}
  crowd_radius: {default: 30, min: 0, help: Prey this close to one are its crowd.}
  cool_down: {type: int, default: 10, min: 0, help: Steps after an attack.}
  spared: {type: int, default: 2, min: 0, help: The predator stops when this many are left.}

world: {dead: int, crowding: float, prey_retina: "float[12]", predator_retina: "float[12]"}

species:
  prey:
    count: agents
    mortal: true
    state: {angle: int}
    tallies: [crowd, age]
    own_fitness: age
    inputs: {prey: &retina {type: "float[12]", min: 0}, predator: *retina}
    outputs: [left, right]  # one alone turns and advances, both advance, and neither stands still
  predator:
    count: 1
    objective: predator_fitness
    state: {angle: int, cool_down: int}
    tallies: {heading: vec2, ready: int, target: int, victim: int}
    inputs: {prey: *retina}
    outputs: [left, right]

setup:
  - {phase: shape}
  - {phase: lurk, species: predator}
  - {phase: place, species: prey, serial: true}

step:
  - {phase: hunt, species: predator, sees: {prey: predator_sight}, seen: {heading: vec2, prey: int}, controller: true}
  - {phase: aim, species: predator, sees: {prey: attack_range}, seen: {target: int}}
  - {phase: attack, species: predator, sees: {prey: predator_sight}, seen: {target: vec2, others: float}}
  - {phase: die, species: prey}
  - phase: swarm
    species: prey
    sees: {prey: all, predator: prey_sight}
    seen: {heading: vec2, prey: int, predator: int, crowd: float}
    controller: true
  - {phase: measure, over: prey, sums: {living: int, crowd: float}}

objectives: {fitness: maximise, predator_fitness: maximise}

metrics:
  density: Other prey in a living prey's crowd, averaged over prey and then steps.
  survivors: Prey alive at the end. The prey's fitness is the living summed over the steps.
