import re
import shlex
import unittest

from commands import InFolder


class Help(InFolder):
    def commands(self):
        listed = self.output("shoal", "--help").split("Subcommands:")[1].split("\n\n")[0]
        return re.findall(r"^  (\w+)", listed, re.MULTILINE)

    def completions(self, *words):
        script = f"""
            source <(shoal completion bash)
            compopt() {{ echo "$2"; }}
            COMP_WORDS=(shoal {shlex.join(words)})
            COMP_CWORD={len(words)}
            _shoal shoal "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            echo "${{COMPREPLY[@]}}"
        """
        return self.output("bash", "-c", script).split()

    def test_every_command_has_examples_that_run(self):
        first = ["new", "run"]  # they make what the others take
        for command in first + [name for name in self.commands() if name not in first]:
            examples = re.findall(rf"^  (shoal {command}\b.*)", self.output("shoal", command, "--help"), re.MULTILINE)
            self.assertTrue(examples, f"cli/help.cpp has no example of {command}")
            for example in examples:
                self.output("bash", "-c", example)

    def test_bash_completes_every_command_and_option(self):
        self.assertEqual(self.completions(""), [*self.commands(), "--help", "--version"])
        for command in self.commands():
            listed = re.findall(r"^  (?:-h,)?(--[\w-]+)", self.output("shoal", command, "--help"), re.MULTILINE)
            self.assertEqual(self.completions(command, "--"), listed)

    def test_bash_completes_values_by_their_kind(self):
        self.assertEqual(self.completions("run", "--device", "open"), ["openmp", "opencl"])
        self.assertEqual(self.completions("models", "fl"), ["flock"])
        self.assertEqual(self.completions("completion", "z"), ["zsh"])
        self.assertEqual(self.completions("run", ""), ["default"])
        self.assertEqual(self.completions("run", "--out", ""), ["dirnames"])
        self.assertEqual(self.completions("run", "--threads", ""), [])


if __name__ == "__main__":
    unittest.main()
