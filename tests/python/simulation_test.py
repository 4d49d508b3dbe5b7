import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import shoal


def test_a_trajectory_has_the_numbers_of_the_command_s_files(flock, command):
    Path("flock.yaml").write_text(json.dumps(flock))
    genes = np.random.default_rng(0).normal(size=178).astype(np.float32)
    np.savetxt("genes.txt", genes)
    printed = command("simulate", "flock.yaml", "--set=seeds=[5]", "--genome=genes.txt", "--trajectory=steps.csv")
    steps = pd.read_csv("steps.csv")

    trajectory = shoal.simulate(flock, genes, seed=5)
    birds = trajectory.agents["bird"]
    assert np.array_equal(birds["position"], np.float32(steps[["x", "y"]]).reshape(16, 12, 2))
    assert np.array_equal(birds["heading"], np.float32(steps[["heading_x", "heading_y"]]).reshape(16, 12, 2))
    assert trajectory.scores == dict(pd.read_csv(io.StringIO(printed)).iloc[0, 1:].astype(np.float32))

    assert shoal.simulate(flock, genes, seed=5, episode=1).scores != trajectory.scores
    assert shoal.simulate(flock, genes, seed=6, start="steps.csv").scores == trajectory.scores


def test_fields_keep_their_types_and_shapes(duel):
    trajectory = shoal.simulate(duel, {"fox": [1], "hare": np.array([3.5])})
    assert trajectory.scores == {"fitness": 2.5, "lead": 2.5}
    assert trajectory.world["clock"].dtype == np.int32 and list(trajectory.world["clock"]) == [0, 1, 2]
    assert trajectory.agents["hare"]["position"].tolist() == [[[0, 0]], [[3.5, 0]], [[3.5, 0]]]
    assert trajectory.agents["fox"]["marks"][-1].tolist() == [[[0, 0], [0, 0], [5, 6]]]


@pytest.mark.parametrize(
    ("genomes", "message"),
    [
        ([1], "fox or hare"),
        ({"fx": [1]}, "did you mean 'fox'"),
        ({"fox": [1, 2]}, "genome 0 of fox: it has 2 genes"),
        ({"fox": []}, "fox is given no genomes"),
        ({"fox": [[[1]]]}, "expected a row of genes"),
    ],
)
def test_wrong_genomes_are_refused(duel, genomes, message):
    with pytest.raises(shoal.InputError, match=message):
        shoal.simulate(duel, genomes)


def test_a_trajectory_too_large_for_memory_is_refused(flock):
    with pytest.raises(shoal.InputError, match="the trajectory needs"):
        shoal.simulate(flock, overrides={"params": {"agents": 100_000, "steps": 10**8}})
