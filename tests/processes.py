"""Real processes for tests. Each listens on loopback only, keeps its files in a throw-away folder, and is a
context manager that starts and stops it."""

import atexit
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg
import redis

from tests import programs
from tests.forks import Fork

ROOT = Path(__file__).resolve().parent.parent
HOST = "127.0.0.1"
SERVE = (sys.executable, "manage.py", "serve")
PATIENCE = 60  # seconds; it bounds a test that has failed, and is no measure of speed


def wait_for(check, what, explain=str, seconds=PATIENCE):
    """Returns the first true value that `check` gives."""
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}.\n{explain()}"
        time.sleep(0.02)
    return found


def free_port():
    with socket.create_server((HOST, 0)) as trial:
        return trial.getsockname()[1]


def _scratch_folder():
    folder = Path(tempfile.mkdtemp(prefix="floorcall-process-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


class Process:
    stop_signal = signal.SIGTERM

    def __init__(self, command, *, ready_when="", **options):
        """`ready_when` is something that it prints once it is up. `options` go to Popen."""
        self.command, self.options, self.ready_when = [str(word) for word in command], options, ready_when
        self._log = _scratch_folder() / "output"
        self._process = None
        atexit.register(self.stop)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        """All that it has printed since it last started, on both streams."""
        return self._log.read_text(errors="replace")

    @property
    def running(self):
        return self._process is not None and self._process.poll() is None

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        assert not self.running, "It is already running."
        self._log.write_text("")
        self._process = self._launch(self.command, self._log, self._log)
        try:
            wait_for(lambda: not self.running or self._ready(), " ".join(self.command), lambda: self.output)
            assert self.running, f"{' '.join(self.command)} ended early:\n{self.output}"
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self, how=None):
        """Asks it to end, and returns its exit status."""
        if self.running:
            self._process.send_signal(how or self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(PATIENCE)
        return self.kill()

    def kill(self):
        """Ends it and its children without warning, as a power cut would."""
        if self.running:
            os.killpg(self._process.pid, signal.SIGKILL)
        return self._process and self._process.wait()

    def restart(self):
        self.stop()
        return self.start()

    @contextmanager
    def frozen(self):
        """It keeps its connections open and answers none of them."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    def _launch(self, command, stdout, stderr):
        with stdout.open("a") as out, stderr.open("a") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
            return subprocess.Popen(command, start_new_session=True, **streams, **self.options)

    def _ready(self):
        return self.ready_when in self.output


class Server(Process):
    """`manage.py serve` on a free port, with data of its own that lasts across restarts."""

    forked = False  # pytest turns it on. The benchmark measures processes that start as a user's do.

    def __init__(self, *arguments, env=None, data_dir=None, command=None, cwd=ROOT):
        """A `command`, even `SERVE`, is never forked."""
        self.forked = self.forked and command is None
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.data_dir = Path(data_dir or _scratch_folder())
        self.env = environment(self.data_dir) | (env or {})
        command = [*(command or SERVE), "--host", HOST, "--port", self.port, *arguments]
        super().__init__(command, ready_when="Floorcall is running", env=self.env, cwd=cwd)

    @property
    def first_run_link(self):
        found = re.search(r"\S+/first-run/\S+", self.output)
        return found and found[0]

    def manage(self, *arguments, check=True):
        """Runs a manage.py command on the same data, and returns its CompletedProcess."""
        command = [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]
        streams = [_scratch_folder() / "output" for _ in range(2)]
        process = self._launch(command, *streams)
        try:
            status = process.wait(2 * PATIENCE)
        finally:
            process.send_signal(signal.SIGKILL)
        done = subprocess.CompletedProcess(command, status, *(stream.read_text() for stream in streams))
        assert not check or done.returncode == 0, done.stderr
        return done

    def demo(self, *options):
        """Adds a running sample event, and returns the path of each of its screens, its code and an API token."""
        return json.loads(self.manage("demo", "--json", *options).stdout)

    def status(self, path, **headers):
        """The status of a GET, or None while nothing listens."""
        try:
            with closing(http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE)) as connection:
                connection.request("GET", path, headers=headers)
                return connection.getresponse().status
        except OSError:
            return None

    def health(self):
        with closing(http.client.HTTPConnection(HOST, self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/healthz")
            return json.load(connection.getresponse())

    def _launch(self, command, stdout, stderr):
        if self.forked:
            return Fork(command, stdout=stdout, stderr=stderr, **self.options)
        return super()._launch(command, stdout, stderr)

    def _ready(self):
        return super()._ready() and self.status("/healthz") == 200


def environment(data_dir):
    """This process's environment, with nothing in it that leads to the user's own data or services."""
    ours = ("FLOORCALL_", "DATABASE_URL", "REDIS_URL", "DJANGO_", "CELERY_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {"FLOORCALL_DATA_DIR": str(data_dir), "PYTHONUNBUFFERED": "1"}


class PostgreSQL(Process):
    stop_signal = signal.SIGINT  # its fast shutdown, which does not wait for clients

    def __init__(self, *, durable=False):
        """Unless it is `durable` it does not wait for the disk."""
        tools, folder = programs.postgresql(), _scratch_folder()
        self.port, self._names = free_port(), count(1)
        options = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        initdb = [tools / "initdb", "-D", "data", "-U", "floorcall", "-A", "trust", "-E", "UTF8", "--no-sync"]
        made = subprocess.run(initdb, capture_output=True, text=True, **options)
        assert made.returncode == 0, made.stderr
        command = [tools / "postgres", "-D", "data", "-h", HOST, "-p", self.port, "-k", "", *["-F"] * (not durable)]
        super().__init__(command, ready_when="ready to accept connections", **options)

    def url(self, database="postgres"):
        return f"postgres://floorcall@{HOST}:{self.port}/{database}"

    def new_database(self):
        """Returns the URL of an empty database."""
        name = f"floorcall_{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Process):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://{HOST}:{self.port}/0"
        super().__init__([programs.redis(), "--bind", HOST, "--port", self.port, "--save", ""], cwd=_scratch_folder())

    def _ready(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()
        return False
