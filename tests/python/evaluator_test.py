import copy
import io
import json
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import shoal


def random_genomes(count, evaluator):
    return np.random.default_rng(0).normal(size=(count, evaluator.genes))


@pytest.mark.parametrize("bird", [{}, {"kind": "markov"}, {"team": "mixed"}])
def test_a_champion_scores_its_heldout(flock, bird):
    flock |= {"seeds": [3, 4], "controllers": {"bird": bird}}
    results = shoal.run(flock)
    evaluator = shoal.Evaluator(flock)
    genomes = [champion.genes for champion in results.champions]
    assert evaluator(genomes, stage="test")[0] == results.champions[0].heldout
    assert evaluator(genomes, stage="test", seed=4)[1] == results.champions[1].heldout


def test_scores_are_those_that_the_command_prints(flock, command):
    Path("flock.yaml").write_text(json.dumps(flock))
    evaluator = shoal.Evaluator("flock.yaml")
    genomes = random_genomes(3, evaluator)
    np.savetxt("genes.txt", genomes[2].astype(np.float32))
    printed = pd.read_csv(io.StringIO(command("simulate", "flock.yaml", "--genome=genes.txt", "--episodes=16")))
    scores = evaluator.scores(genomes, stage="test")
    assert list(scores) == list(printed.columns[1:])
    assert [column[2] for column in scores.values()] == list(np.float32(printed.iloc[0, 1:]))


def test_any_layout_of_the_same_numbers_gives_the_same_bits(flock):
    evaluator = shoal.Evaluator(flock)
    genomes = random_genomes(6, evaluator)
    expected = evaluator(genomes.astype(np.float32))
    assert expected.dtype == np.float32 and len(set(expected)) == 6
    strided = np.repeat(genomes, 2, axis=1).astype(np.float32)[:, ::2]
    for same in [genomes, np.asfortranarray(genomes), strided, genomes.tolist(), genomes.astype(">f8")]:
        assert evaluator(same).tobytes() == expected.tobytes()
    assert list(evaluator(genomes[::-2])) == list(expected[::-2])
    assert evaluator(genomes[:0]).shape == (0,)
    assert list(evaluator(np.ones((1, evaluator.genes), int))) == list(evaluator(np.ones((1, evaluator.genes))))


def test_each_generation_seed_and_stage_has_its_own_episodes(flock):
    evaluator = shoal.Evaluator(flock)
    trials = [{}, {"generation": np.int64(1)}, {"seed": 1}, {"stage": "validation"}, {"stage": "test"}, {}]
    fitness = [evaluator(random_genomes(1, evaluator), **trial)[0] for trial in trials]
    assert len(set(fitness)) == 5 and fitness[0] == fitness[-1]


def test_wrong_genomes_and_arguments_are_refused(flock):
    evaluator = shoal.Evaluator(flock)
    for shape in [(), (178,), (2, 177), (178, 2), (0, 3), (1, 2, 178)]:
        with pytest.raises(shoal.InputError, match=r"expected the shape \(n, 178\)"):
            evaluator(np.zeros(shape))
    genomes = np.zeros((2, 178))
    for bad in [np.nan, 1e300]:
        genomes[1, 5] = bad
        with pytest.raises(shoal.InputError, match=r"genome 1: gene 5: .* a finite number"):
            evaluator(genomes)
    with pytest.raises(TypeError):
        evaluator(np.zeros((1, 178), complex))
    for trial in [{"stage": "tests"}, {"seed": -1}, {"generation": 2**32}, {"generation": 1, "stage": "test"}]:
        with pytest.raises(shoal.InputError, match=f"^{next(iter(trial))}: "):
            evaluator(genomes[:1], **trial)
    with pytest.raises(shoal.InputError, match="256 is not a byte"):
        shoal.Evaluator(flock, overrides={"controllers.bird.kind": "markov"})([[1, 2], [256]])


def test_each_species_is_scored_by_its_own_objective_against_given_opponents(duel):
    foxes, hares = shoal.Evaluator(duel, species="fox"), shoal.Evaluator(duel, species="hare")
    assert (foxes.maximises, hares.maximises, foxes.bounds.tolist()) == (False, True, [[-4], [4]])
    assert list(foxes([[1], [3]], opponents={"hare": [2.5]})) == [1.5, 0.5]
    assert list(hares([[1], [3]], opponents={"fox": [2.5]})) == [-1.5, 0.5]
    assert list(hares([[1]], opponents={"fox": [[2], [4]]}, stage="test")) == [-2]
    assert list(hares([[1]])) == [1]
    with pytest.raises(shoal.InputError, match="x: 5 is out of range"):
        foxes([[5]])
    with pytest.raises(shoal.InputError, match="fox is the species being scored"):
        foxes([[1]], opponents={"fox": [1]})
    with pytest.raises(shoal.InputError, match="fox or hare"):
        shoal.Evaluator(duel)


def test_a_sweep_needs_its_setting_chosen(duel):
    duel |= {"sweep": {"params.scale": [1, 4]}, "controllers.fox.evolves": False}
    assert list(shoal.Evaluator(duel, setting=1)([[1]])) == [0.25]
    for setting in [None, 2]:
        with pytest.raises(shoal.InputError, match="from 0 to 1"):
            shoal.Evaluator(duel, setting=setting)


def test_threads_share_an_evaluator(flock):
    evaluator = shoal.Evaluator(flock)
    batches = np.split(random_genomes(400, evaluator), 40)
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(list(pool.map(evaluator, batches)), list(map(evaluator, batches)))


def test_an_evaluator_can_be_copied_and_pickled(flock):
    evaluator = shoal.Evaluator(flock, overrides={"params.steps": np.int64(9)})
    flock["params"]["agents"] = 5
    genomes = random_genomes(2, evaluator)
    for other in [copy.deepcopy(evaluator), pickle.loads(pickle.dumps(evaluator))]:
        assert list(other(genomes)) == list(evaluator(genomes))


def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_work(flock):
    evaluator = shoal.Evaluator(flock, overrides={"params.steps": 20_000, "champion.test_episodes": 100_000})
    genomes = random_genomes(10, evaluator)
    expected = evaluator(genomes[:1])
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        evaluator(genomes, stage="test")  # would take hours
    assert evaluator(genomes[:1]) == expected
