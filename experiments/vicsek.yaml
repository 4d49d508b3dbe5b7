# Order against noise. There is nothing to evolve: shoal simulate experiments/vicsek.yaml
model: vicsek
seeds: 4
sweep:
  params.noise: [0.5, 1, 2, 3, 4, 5]
