import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SHOAL = Path(os.environ["SHOAL"])


class InFolder(unittest.TestCase):
    """Runs commands in a folder of its own, with the program under test first on the PATH."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="shoal test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *command):
        path = f"{SHOAL.parent}:{os.environ['PATH']}"
        done = subprocess.run(command, cwd=self.folder, env=os.environ | {"PATH": path}, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout
