"""The scripts' set-up, against a stand-in for Python that records how it is called and installs nothing."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.processes import ROOT

PYTHON = """#!/bin/sh
[ "$1" != --version ] || exec echo "Python 3.9.2"
case "$*" in
    *version_info*) [ "$BROKEN" != version ] ;;
    *ensurepip*) [ "$BROKEN" != venv ] ;;
    "-m venv"*) echo venv; mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; touch "$4/bin/pip" ;;
    "-m pip"*) for last; do :; done; echo "pip ${last##*/}"; [ "$BROKEN" != pip ] ;;
    *manage.py*) shift; echo "$*" ;;
    *) echo "$*"; [ "$BROKEN" != "${3%%=*}" ] ;;
esac >>"$CALLS"
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "a clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    for name in ("requirements.txt", "requirements-dev.txt"):
        shutil.copy(ROOT / name, clone)
    (clone / "python").write_text(PYTHON)
    (clone / "python").chmod(0o755)
    return clone


def run(clone, script, *arguments, broken="nothing"):
    """Returns the finished script, and its calls of Python."""
    calls = clone / "calls"
    calls.write_text("")
    env = os.environ | {"PYTHON": str(clone / "python"), "CALLS": str(calls), "BROKEN": broken}
    done = subprocess.run([clone / "scripts" / script, *arguments], env=env, cwd="/", capture_output=True, text=True)
    return done, calls.read_text().splitlines()


def test_run_installs_the_first_time_and_after_that_only_when_the_pins_change(clone):
    assert run(clone, "run", "--port", "9")[1] == ["venv", "pip requirements.txt", "serve --port 9"]
    assert run(clone, "run")[1] == ["serve"]
    (clone / "requirements.txt").write_text("segno==1.6.1\n")
    assert run(clone, "run")[1] == ["pip requirements.txt", "serve"]


def test_test_passes_its_arguments_on_and_installs_what_run_needs_too(clone):
    assert run(clone, "test", "-k", "clock")[1] == ["venv", "pip requirements-dev.txt", "-m pytest -k clock"]
    assert run(clone, "run")[1] == ["serve"]


@pytest.mark.parametrize(("broken", "status"), [("nothing", 0), ("--numprocesses", 1), ("tests/browser", 1)])
def test_test_runs_the_browser_tests_apart_and_fails_if_either_part_does(clone, broken, status):
    done, calls = run(clone, "test", broken=broken)
    assert calls[-2].endswith("--ignore=tests/browser")
    browser = "-m pytest tests/browser --numprocesses=2 --dist=worksteal -m not slow and not soak and not installs"
    assert (calls[-1], done.returncode) == (browser, status)


def test_both_parts_leave_out_the_slow_tests_unless_asked_for_them(clone):
    assert ["not slow" in call for call in run(clone, "test")[1][-2:]] == [True, True]
    assert ["slow" in call for call in run(clone, "test", "--with-slow")[1]] == [False, False]


def test_a_failed_install_is_tried_again(clone):
    done, calls = run(clone, "run", broken="pip")
    assert (done.returncode, calls[-1]) == (1, "pip requirements.txt")
    assert run(clone, "run")[1] == ["pip requirements.txt", "serve"]


@pytest.mark.parametrize(
    ("broken", "advice"), [("version", "3.11 or newer, and found Python 3.9.2"), ("venv", "-venv")]
)
def test_an_unfit_python_gets_one_line_of_advice(clone, broken, advice):
    done, _ = run(clone, "run", broken=broken)
    [line] = done.stderr.splitlines()
    assert advice in line
    assert done.returncode == 1
    assert not (clone / ".venv").exists()


@pytest.mark.parametrize("source", ["def test_it(): pytest.skip('no')", "pytest.skip('no', allow_module_level=True)"])
def test_with_the_switch_that_ci_sets_a_skip_fails_the_run(tmp_path, source):
    (tmp_path / "test_sample.py").write_text(f"import pytest\n{source}\n")
    (tmp_path / "test_other.py").write_text("def test_it(): assert True\n")

    def passes(switch):
        env = os.environ | {"FLOORCALL_TEST_NO_SKIPS": switch, "PYTHONPATH": str(ROOT)}
        command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "tests.no_skips"]
        return subprocess.run(command, env=env, cwd=tmp_path, capture_output=True).returncode == 0

    assert (passes(""), passes("1")) == (True, False)
