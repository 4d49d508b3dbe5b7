"""Models written from the docs alone and never tuned for speed, at their defaults."""

from command import HERE, Workload
from workloads import weights

NEW_MODELS: dict[str, Workload] = {
    "shepherding": Workload(str(HERE / "models" / "shepherding"), genomes={"dog": weights(178, 0.5)}),
    "pedestrians": Workload(str(HERE / "models" / "pedestrians"), genomes={"walker": weights(162, 0.5)}),
}
