from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.browser.room import Room, violations

# Left alone, Chromium calls its maker's servers at every start.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def launch_browser():
    program = programs.chromium()
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=program, args=QUIET)


@pytest.fixture
def room(launch_browser, server):
    violations.clear()
    opened = Room(launch_browser(), server)
    yield opened
    opened.close()
    assert opened.script_errors == []
    assert not violations, "\n".join(violations)
    assert "Traceback" not in server.output
