description: Two streams of walkers pass each other in a corridor under a social force

# In metres and seconds. The rules keep walkers below `width`, so only the length wraps.
space: {dimensions: 2, boundary: periodic, size: [corridor, 20]}

params:
  agents: {type: int, default: 200, min: 2}
  steps: {type: int, default: 300}
  corridor: {default: 40, help: Its length}
  width: {default: 8, min: 1, max: 15}
  sight: {default: 3, max: 5}
  body: {default: 0.5, help: A walker's diameter}
  strength: {default: 5, help: The acceleration between two walkers who just touch}
  falloff: {default: 0.3, help: The distance over which it falls by a factor of e}
  behind: {default: 0.3, min: 0, max: 1, help: "The weight of someone behind, beside 1 for someone ahead"}
  relaxation: {default: 0.5, help: The time in which a walker nears the velocity it wants}
  top_speed: 2
  dt: 0.1
  penalty: {default: 1, help: "What a contact costs, in metres a second"}

species:
  walker:
    count: agents
    state: {velocity: vec2, way: float}
    tallies: {progress: float, touches: int}
    inputs: {oncoming: vec2, fellows: vec2, velocity: vec2, side: float}
    outputs:
      pace: {min: 0.8, max: 1.8}
      sidestep: {min: -0.8, max: 0.8}

setup:
  - {phase: enter, species: walker}

step:
  - phase: walk
    species: walker
    sees: {walker: sight}
    seen: {force: vec2, oncoming: vec2, fellows: vec2, touches: int}
    controller: true

finish:
  - {phase: score, over: walker, sums: [progress, touches]}

objectives: {comfort: maximise}
metrics:
  speed: The mean velocity along a walker's own way
  contacts: How many others a walker touches, on average
