"""The product's settings, in a process that is killed at the point which KILL_AT names."""

import os
import signal

from django.db.migrations.recorder import MigrationRecorder

from config.settings import *  # noqa: F403

_point, _record = os.environ.get("KILL_AT", ""), MigrationRecorder.record_applied


def _die(*_):
    os.kill(os.getpid(), getattr(signal, os.environ.get("KILL_BY", "SIGKILL")))


def _die_before_recording(recorder, app, name):
    """By now the migration's tables are made."""
    if f"{app}.{name}".startswith(_point):
        _die()
    _record(recorder, app, name)


if _point == "saving":
    os.fsync = _die
elif _point:
    MigrationRecorder.record_applied = _die_before_recording
