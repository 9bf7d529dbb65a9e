"""Floorcall as a stranger installs it: outside the checkout, from a wheel or from a git URL."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import ROOT, Server
from tests.remote import Remote

pytestmark = pytest.mark.installs
UV = Path(sys.executable).with_name("uv")


def uv(folder, *arguments):
    env = os.environ | {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    done = subprocess.run(
        [UV, *arguments, "--python", sys.executable], cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def wheel(folder):
    uv(folder, "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("floorcall-*.whl"))


def git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_runs_an_event(source, tmp_path):
    uv(tmp_path, "tool", "install", source(tmp_path))
    with Server(command=(tmp_path / "bin" / "floorcall", "serve"), cwd=tmp_path) as server:
        director = Remote(server)
        code = director.new_event(director.set_up(server.first_run_link), capacity=9)
        for name in ("Sample Ann", "Sample Bo", "Sample Cy"):
            director.tap(f"/desk/{code}/add/", name=name, paid=1)
        director.tap(f"/floor/{code}/draw/", everyone=1)
        director.tap(f"/floor/{code}/clock/start/")
        pages = [director.page(path) for path in (f"/floor/{code}/", f"/lobby/{code}/", f"/play/{code}/", "/dealer/1/")]
        pages.append(director.page("/api/v1/docs"))
        assert "The key has been used" in pages[-1]  # which is read from the source
        for path in set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', "".join(pages))) | {"/static/js/socket.js"}:
            assert director.page(path)
        for entry in (1, 2):
            director.tap("/table/1/bust/", entry=entry)
        assert "Sample Cy wins" in director.tap(f"/floor/{code}/finish/")["message"]
        assert re.search(r"1,Sample Cy,.*\b60", director.page(f"/money/{code}/export/?what=results"))
    assert "Traceback" not in server.output
