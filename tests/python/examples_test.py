import re
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).parents[2]


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, check=True).stdout


def test_pycma_evolves_a_flock():
    said = python(Path(sys.prefix) / "share/shoal/examples/python/pycma_flock.py")
    before, after, polarisation = (float(line.split(": ")[1]) for line in said.splitlines())
    assert after > before + 0.2
    assert polarisation > 0.9


def test_the_manual_s_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/python.md").read_text(), re.DOTALL)
    assert "(101, 32, 2)" in python("-c", "".join(blocks))


def test_the_stub_of_the_bindings_names_all_that_they_have():
    from shoal import _native

    stub = Path(_native.__file__).with_name("_native.pyi").read_text()
    named = set(re.findall(r"^(?:class |def )?([A-Za-z]\w+)[:(]", stub, re.MULTILINE))
    assert named == {name for name in vars(_native) if not name.startswith("_")}
