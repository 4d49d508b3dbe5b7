description: A few dogs drive a flock of sheep across a walled field to a pen
space: {dimensions: 2, boundary: walled, size: field}

params:
  agents: {type: int, default: 100, min: 1, help: Sheep}
  dogs: {type: int, default: 4, min: 1}
  steps: {type: int, default: 400}
  field: {default: 150, help: The side of the field}
  pen: {default: 25, help: "The pen's radius; it touches two walls"}
  spacing: {default: 2, help: Sheep closer than this push apart}
  sheep_sight: {default: 15, help: A frightened sheep makes for the centre of those within this}
  fright: {default: 25, help: Sheep run from dogs within this}
  dog_sight: 60
  sheep_speed: 1
  grazing_speed: 0.05
  dog_speed: {default: 1.5, help: The most that a dog moves in a step}
  noise: {default: 0.3, help: The weight of a random direction in a sheep's heading}

species:
  dog:
    count: dogs
    inputs: {flock: vec2, straggler: vec2, pen: vec2, pack: vec2}
    outputs: [east, north]
  sheep:
    count: agents
    state: {heading: vec2}

setup:
  - {phase: release, species: dog}
  - {phase: scatter, species: sheep}

step:
  - phase: herd
    species: dog
    sees: {sheep: dog_sight, dog: dog_sight}
    seen: {count: int, offsets: vec2, farthest: float, straggler: vec2, pack: vec2}
    controller: true
  - phase: graze
    species: sheep
    sees: {sheep: sheep_sight, dog: fright}
    seen: {push: vec2, pull: vec2, escape: vec2, dogs: int}
  - {phase: measure, over: sheep, sums: [distance, inside]}

objectives: {closeness: maximise}
metrics:
  penned: The share of sheep in the pen at the end
