import logging

import pytest
from django.db import OperationalError

from config.logs import Redacting
from tables.operations import health


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        (f"Error: /phone/{'0123456789abcdef' * 2}/", "Error: /phone/[hidden]/"),
        ("Cannot reach redis://:pa$$@word@cache:6379/0", "Cannot reach redis://[hidden]@cache:6379/0"),
        ("Refused ada.quill+poker@example.org today", "Refused [hidden] today"),
        ("The key is sample-(secret).", "The key is [hidden]."),
        ("Could not advance event 12 at /floor/abcdef23/", "Could not advance event 12 at /floor/abcdef23/"),
    ],
)
def test_secrets_are_hidden_in_a_line_and_in_its_traceback(line, logged):
    record = logging.makeLogRecord({"msg": "%s", "args": (line,), "exc_info": (ValueError, ValueError(line), None)})
    assert Redacting(["sample-(secret)", ""]).format(record).count(logged) == 2


@pytest.mark.parametrize(
    ("error", "status", "loggers"),
    [(OperationalError, 503, ["config.middleware"]), (ValueError, 500, ["django.request"])],
)
def test_a_request_that_fails_is_logged_once(error, status, loggers, client, caplog, monkeypatch):
    def report():
        raise error

    monkeypatch.setattr(health, "report", report)
    client.raise_request_exception = False
    assert client.get("/healthz").status_code == status
    assert [record.name for record in caplog.records] == loggers


def test_asking_after_a_database_that_is_down_logs_nothing(client, caplog, monkeypatch):
    monkeypatch.setattr(health, "report", lambda: {"database": health.DOWN})
    assert client.get("/healthz").status_code == 503
    assert caplog.records == []
