import json
import os
import pickle
import signal
import threading
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import shoal


def results_in(folder):
    paths = [*Path(folder).glob("*.csv"), *Path(folder).glob("champions/*")]
    assert len(paths) >= 3
    return {path.name: path.read_bytes() for path in paths}


def test_a_dict_a_file_and_the_command_write_the_same_bytes(flock, command):
    Path("study.yaml").write_text(json.dumps(flock))
    command("run", "study.yaml", "--out=cli", "--set=seeds=[1, 2]", "--set=sweep.params.radius=[0.1, 0.00001]")
    more = {"seeds": range(1, 3), "sweep.params.radius": np.array([0.1, 1e-5], np.float32)}
    assert shoal.run("study.yaml", overrides=more, threads=1).folder == Path("results/study").absolute()
    assert shoal.run(flock | more, Path("dict")).is_complete
    assert results_in("results/study") == results_in("dict") == results_in("cli")
    assert Path("dict/report.html").stat().st_size > 0


def test_the_package_and_the_command_have_one_version(command):
    assert command("--version").split() == ["shoal", shoal.__version__] == ["shoal", version("shoal")]


def test_load_gives_the_tables_and_the_champions(flock):
    shoal.run(flock | {"seeds": 2, "sweep": {"params.steps": [5, 15], "params.radius": [0.3]}}, "out")
    results = shoal.load("out")
    for name in ["runs", "generations"]:
        expected = pd.read_csv(f"out/{name}.csv", engine="python")
        pd.testing.assert_frame_equal(getattr(results, name), expected, check_exact=True)
    assert results.pareto.empty and results.elites.empty
    assert [(one.setting, one.seed) for one in results.champions] == [(0, 0), (0, 1), (1, 0), (1, 1)]
    best = pickle.loads(pickle.dumps(results)).best()
    assert best.run == results.runs.run[results.runs.heldout.idxmax()]
    saved = json.loads(Path(f"out/champions/{best.run}-bird.json").read_text())
    assert best.genes.tobytes() == np.float32(saved["genes"]).tobytes()


def test_labels_stay_text(flock):
    names = ["NA", "007", "=1+1", 'a, "b"', "'quoted'", "魚 🐟"]
    cases = [{"name": name, "params.steps": steps} for steps, name in enumerate(names, 1)]
    assert list(shoal.run(flock | {"sweep": cases}).runs["case"]) == names


def test_a_front_has_a_table(flock):
    aims = {"fitness": "maximise", "neighbours": "minimise"}
    results = shoal.run(flock, overrides={"evolution": {"algorithm": "nsga2", "objectives": aims}})
    assert list(results.pareto.member) == list(range(len(pd.read_csv(results.folder / "pareto.csv"))))


def test_the_best_champion_is_by_species_and_aim(duel):
    results = shoal.run(duel | {"seeds": 4})
    heldout = results.runs.groupby("species").heldout
    assert results.best("fox").heldout == np.float32(heldout.min()["fox"])
    assert results.best("hare").heldout == np.float32(heldout.max()["hare"])
    with pytest.raises(shoal.InputError, match="fox or hare"):
        results.best()


@pytest.mark.parametrize("text", ["model: flok", "model: flock\nparams: {agents: 0}", "model: vicsek", "["])
def test_mistakes_raise_the_command_s_messages(text, command):
    Path("bad.yaml").write_text(text)
    with pytest.raises(ValueError) as raised:
        shoal.run("bad.yaml")
    assert command("run", "bad.yaml", status=2) == f"shoal: {raised.value}\n"
    assert not Path("results").exists()


def test_bad_arguments_are_refused(flock):
    with pytest.raises(shoal.InputError, match="did you mean 'cuda'"):
        shoal.run(flock, device="cude")
    with pytest.raises(shoal.InputError, match="threads: -1 is out of range"):
        shoal.run(flock, threads=-1)
    with pytest.raises(TypeError, match="cannot hold a set"):
        shoal.run(flock | {"seeds": {1, 2}})


def test_a_damaged_folder_is_refused_by_its_file(flock):
    champion = shoal.run(flock, "out").best()
    Path(f"out/champions/{champion.run}-bird.json").unlink()
    with pytest.raises(shoal.InputError, match=champion.run):
        shoal.load("out")
    with pytest.raises(shoal.InputError, match=r"manifest\.json"):
        shoal.load("nowhere")


def test_a_failed_run_raises_once_the_others_are_saved(duel):
    with pytest.raises(RuntimeError, match=r"scale=0\) failed: every fitness in generation 0 is NaN"):
        shoal.run(duel | {"sweep": {"params.scale": [0, 1]}}, "out")
    assert list(shoal.load("out").runs.status) == ["failed", "failed", "generations", "generations"]


def test_ctrl_c_checkpoints_and_the_same_call_goes_on(flock):
    seen = []

    def press_ctrl_c(progress):
        seen.append(progress.generation)
        threading.Thread(target=os.kill, args=[os.getpid(), signal.SIGINT]).start()

    flock["params"] |= {"steps": 20_000}
    with pytest.raises(KeyboardInterrupt):
        shoal.run(flock, "split", overrides={"evolution.generations": 10**6}, progress=press_ctrl_c)
    stopped = shoal.load("split")
    assert not stopped.is_complete and not stopped.champions
    assert stopped.runs.generations[0] >= seen[0]
    enough = {"evolution.generations": stopped.runs.generations[0] + 1}
    shoal.run(flock, "split", overrides=enough)
    shoal.run(flock, "whole", overrides=enough)
    assert results_in("split") == results_in("whole")


def test_the_time_limit_is_a_warning(flock):
    with pytest.warns(UserWarning, match="time limit") as warnings:
        assert not shoal.run(flock | {"time_limit": 0.1}, overrides={"evolution.generations": 10**6}).is_complete
    assert warnings[0].filename == __file__
