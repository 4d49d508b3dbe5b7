import os
import unittest

from commands import SHOAL, InFolder

CMAKE = os.environ["CMAKE"]


class Installation(InFolder):
    def setUp(self):
        super().setUp()
        self.output(CMAKE, "--install", SHOAL.parent, "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        self.share = self.prefix / "share/shoal"

    def test_the_program_finds_and_runs_its_examples(self):
        shoal = self.prefix / "bin/shoal"
        self.assertIn(str(self.share), self.output(shoal, "--help"))
        self.output(
            *[shoal, "run", self.share / "experiments/flock.yaml", "--set", "params={agents: 32, steps: 20}"],
            *["--set", f"model={self.share}/models/flock", "--set", "evolution.generations=2"],
        )
        self.assertEqual(len(list(self.folder.glob("results/flock/champions/*.json"))), 3)
        completion = self.prefix / "share/bash-completion/completions/shoal"
        self.assertEqual(completion.read_text(), self.output(shoal, "completion", "bash"))

    def test_the_example_project_builds_and_evolves(self):
        self.output(CMAKE, "-G", "Ninja", self.share / "examples/cpp", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.output(CMAKE, "--build", ".")
        said = dict(line.split(": ") for line in self.output("./example").splitlines())
        experiment = "results/example/experiment.yaml"
        unevolved = float(self.output("shoal", "simulate", experiment, "--episodes=16").splitlines()[1].split(",")[1])
        self.assertGreater(float(said["study"]), unevolved + 0.1)
        self.assertGreater(float(said["by hand"]), unevolved + 0.1)
        for coordinate in said["minimum"].split():
            self.assertAlmostEqual(float(coordinate), 1, places=3)


if __name__ == "__main__":
    unittest.main()
