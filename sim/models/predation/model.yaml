description: A predator with a choice of tactics hunts a confusing school (after Demšar et al. 2015).

space: {dimensions: 2, boundary: open}

params:
  agents: {type: int, default: 100, help: Number of prey.}
  steps: {type: int, default: 600, help: Length of an episode.}
  tactic:
    choices: [nearest, central, peripheral, dispersing, mixed]
    default: nearest
    help: How the predator picks a target. With `mixed` it draws a tactic for each pick, by its genes.
  confusion_radius: {default: 25, help: A strike succeeds one time in the number of prey this close. 0 is no confusion.}
  rest: {type: int, default: 30, min: 0, help: Steps after a strike.}
  strike_distance: {default: 4, min: 0, help: The predator strikes a target closer than this.}
  hunting_radius: {default: 400, help: How far the predator sees.}
  switch_distance: {default: 20, min: 0, help: A dispersing predator changes target this close to its first.}
  periphery_radius: {default: 100, help: Of the neighbourhood that makes a prey central or peripheral.}
  predator_start: {default: 200, help: Distance behind the school.}
  predator_acceleration: {default: 2.5, min: 0, help: Towards the target.}
  predator_cruise: {default: 3, min: 0, help: Its least speed.}
  predator_top_speed: {default: 6, min: 0, help: Its greatest.}
  start_size: {default: 100, min: 0, help: Side of the square in which the prey start.}
  start_scatter: {default: 0.05, min: 0, help: Their headings start within this many radians of +y.}
  view: {default: 300, min: 0, max: 360, help: A prey's whole angle of view in degrees.}
  separation_radius: {default: 5, min: 0.001, help: Outer edge of the separation zone.}
  alignment_radius: {default: 25, min: 0, help: Of the alignment zone.}
  cohesion_radius: {default: 100, help: "Of the cohesion zone, and of all that a prey sees of others."}
  escape_radius: {default: 100, min: 0.001, help: A prey flees a predator closer than this.}
  separation_weight: {default: 5, help: Weight of separation.}
  alignment_weight: {default: 0.3, help: Weight of alignment.}
  cohesion_weight: {default: 0.01, help: Weight of cohesion.}
  escape_weight: {default: 5, help: Weight of escape.}
  prey_acceleration: {default: 2, min: 0, help: The most in a step.}
  prey_cruise: {default: 2, min: 0, help: A prey's least speed.}
  prey_top_speed: {default: 4, min: 0, help: Its greatest.}

species:
  predator:
    count: 1
    state: {velocity: vec2, target: int, tactic: int, may_strike: int, rest: int}
    tallies: {picking: int, switching: int, victim: int, catches: int}
    # The odds of each tactic, when `tactic` is `mixed`.
    outputs:
      nearest: &odds {min: 0, max: 1}
      central: *odds
      peripheral: *odds
      dispersing: *odds
  prey:
    count: agents
    mortal: true
    objective: survivors
    state: {velocity: vec2}
    tallies: [peripherality]
    own_fitness: alive
    # Factors on the four weights.
    outputs:
      separation: &factor {min: 0, max: 4, default: 1}
      alignment: *factor
      cohesion: *factor
      escape: *factor

setup:
  - {phase: lurk, species: predator}
  - {phase: place, species: prey}

step:
  # The predator decides on the state that the prey are about to see, and moves after they have.
  - {phase: review, species: predator, controller: true}
  - {phase: rate, species: prey, sees: {prey: periphery_radius}, seen: {count: float, towards: vec2}}
  - {phase: pick, species: predator, sees: {prey: hunting_radius}, seen: {least: float, id: int}}
  - {phase: divert, species: predator, sees: {prey: periphery_radius}, seen: {most: float, id: int}}
  - {phase: steer, species: predator}
  - phase: school
    species: prey
    sees: {prey: cohesion_radius, predator: escape_radius}
    seen: {heading: vec2, limit: float, counts: vec3, separation: vec2, alignment: vec2, cohesion: vec2, escape: vec2}
    controller: true
  - {phase: advance, species: predator}
  - {phase: strike, species: predator, sees: {prey: confusion_radius}, seen: [others]}
  - {phase: die, species: prey}

finish:
  - {phase: score}

objectives: {fitness: maximise, survivors: maximise}

metrics:
  catches: Prey caught. It is also the predator's fitness.
