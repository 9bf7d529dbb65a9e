import subprocess
import sys
from importlib import import_module
from pathlib import Path

from rules_engine.moved import MOVED

RELEASED = Path(__file__).with_name("released_modules.txt").read_text().split()


def test_every_module_of_a_release_can_be_imported_without_the_application():
    program = "; ".join(
        [*(f"import {name}; {name}" for name in RELEASED), "import sys", "print('django' in sys.modules)"]
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (ran.stderr, ran.stdout) == ("", "False\n")


def test_an_old_path_gives_the_same_module_as_the_new_one():
    for old, new in MOVED.items():
        module = import_module(f"rules_engine.{old}")
        assert module is import_module(f"rules_engine.{new}")
        assert module.__spec__.name == f"rules_engine.{new}"
