"""Runs manage.py in a fork of a process that has loaded the libraries, which is most of the work of a start.

The fork reads its own settings and loads the application itself, so it shares no state with another.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["tests.preloaded"])


class Fork:
    """Has the methods of Popen that the tests use. `stdout` and `stderr` are the paths of files to add to."""

    def __init__(self, command, *, env, cwd, stdout, stderr):
        _python, *self.args = command
        self._process = _context.Process(target=_run, args=(self.args, env, cwd, stdout, stderr), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)


def _run(arguments, env, cwd, stdout, stderr):
    os.setsid()
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for stream, path in ((sys.stdout, stdout), (sys.stderr, stderr)):
        with open(path, "a") as file:
            os.dup2(file.fileno(), stream.fileno())
        stream.reconfigure(line_buffering=True)
    sys.argv = arguments
    runpy.run_path(arguments[0], run_name="__main__")
