"""These tests take the package as pip has installed it, and compare it with the command that came with it."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    def run(*arguments, status=0):
        program = Path(sys.executable).with_name("shoal")
        done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr if status else done.stdout

    return run


@pytest.fixture
def flock():
    return {
        "model": "flock",
        "params": {"agents": 12, "steps": 15, "radius": 0.3},
        "evolution": {"population": 10, "generations": 6},
    }


@pytest.fixture
def duel():
    """Two species of one agent each, which stand where their one gene says. The fox wants a small gap."""
    folder = Path("duel")
    folder.mkdir()
    (folder / "model.yaml").write_text("""
        space: {boundary: open}
        params: {steps: 2, scale: 1.0}
        world: {clock: int}
        species:
          fox: {count: 1, state: {marks: "vec2[3]"}, outputs: {x: {min: -4, max: 4}}}
          hare: {count: 1, objective: lead, outputs: {x: {min: -4, max: 4}}}
        step:
          - {phase: chase, species: fox, controller: true}
          - {phase: flee, species: hare, controller: true}
          - {phase: judge}
        objectives: {gap: minimise, lead: maximise}
    """)
    (folder / "rules.h").write_text("""
        void chase_act(Fox* me, const FoxOutputs* out) { me->position.x = out->x; me->marks[2] = vec2(5, 6); }
        void flee_act(Hare* me, const HareOutputs* out) { me->position.x = out->x; }
        void judge_update(World* world) {
            world->clock += 1;
            world->lead = (hare_at(0).position.x - fox_at(0).position.x) / world->scale;
            world->gap = abs(world->lead);
        }
    """)
    return {
        "model": folder,
        "controllers": {"fox": {"kind": "vector"}, "hare": {"kind": "vector"}},
        "evolution": {"population": 8, "generations": 3},
    }
