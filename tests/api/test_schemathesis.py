"""Schemathesis, with all its checks and a fixed seed, tries a real server against the OpenAPI document."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
import tomlkit

from tables.api.reference.guide import TAGS
from tests.api.sample import still_demo
from tests.processes import PATIENCE, Server

SCHEMATHESIS = Path(sys.executable).with_name("schemathesis")
SEED = 1
WITH_OPERATIONS = [tag for tag in TAGS if tag not in ("Live state", "Webhooks")]


@pytest.fixture(scope="module")
def server():
    with Server() as running, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "*")
        yield running
    assert "Traceback" not in running.output


class Sample:
    """A running event of its own, and the codes and ids that take a request past the 404."""

    def __init__(self, server, rulebook):
        demo = still_demo(server, rulebook)
        self.url, self.headers = server.url, {"Authorization": f"Bearer {demo.token}"}
        event, [venue] = demo.event, self.get("/token")["venues"]
        self.codes = {"events": event, "venues": venue["code"], "festivals": demo.festival}
        if venue["leagues"]:
            self.codes["leagues"] = venue["leagues"][0]["code"]
        entries, lines = (self.get(f"/events/{event}/{what}")["items"] for what in ("entries", "log"))
        self.values = {
            "entry_id": [entry["id"] for entry in entries],
            "player_id": [entry["player"] for entry in entries],
            "line": [line["id"] for line in lines],
            "payment_id": [1, 2, 3],
            "number": [1, 2, 3],
            "name": ["Sample guest", "Sample visitor"],
        }

    def get(self, path):
        return requests.get(f"{self.url}/api/v1{path}", headers=self.headers, timeout=PATIENCE).json()

    def settings(self, with_keys):
        """The keys that it makes up recur, and a request with a used key never reaches its service."""
        places = {f"path.{name}": name for name in ("entry_id", "player_id", "payment_id", "line", "number")}
        places |= {"body.out[*].entry": "entry_id", "body.stacks[*].entry": "entry_id", "body.name": "name"}
        parameters = {place: {"dictionary": name, "probability": 0.8} for place, name in places.items()}
        return {
            "headers": self.headers | ({} if with_keys else {"Idempotency-Key": ""}),
            "dictionaries": {name: {"values": values} for name, values in self.values.items()},
            "parameters": parameters,
            "operations": [
                {"include-path-regex": f"^/api/v1/{kind}/", "parameters": {"path.code": code}}
                for kind, code in self.codes.items()
            ],
        }

    def try_out(self, folder, *options, with_keys=False):
        """Returns the ids of the operations that gave an answer or a service's refusal."""
        (folder / "schemathesis.toml").write_text(tomlkit.dumps(self.settings(with_keys)))
        command = [SCHEMATHESIS, "run", f"{self.url}/api/v1/openapi.json", "--checks=all", f"--seed={SEED}"]
        command += ["--report=har", "--report-har-path=sent.har", "--generation-database=none", "--no-color"]
        command += ["--suppress-health-check=too_slow", "--rate-limit=auto", *options]
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=1_200, check=False)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        sent = json.loads((folder / "sent.har").read_bytes())["log"]["entries"]
        got_in = [one for one in sent if one["response"]["status"] in (200, 201, 409)]
        reached = {f"{one['request']['method']} {urlsplit(one['request']['url']).path}" for one in got_in}
        return {name for name, (_, form) in self.operations().items() if any(map(form.fullmatch, reached))}

    def operations(self):
        return {
            operation["operationId"]: (operation["tags"][0], re.compile(f"{method.upper()} {_any_value(path)}"))
            for path, methods in self.get("/openapi.json")["paths"].items()
            for method, operation in methods.items()
        }


def _any_value(path):
    return re.sub(r"{\w+}", "[^/]+", path)


@pytest.mark.slow
def test_a_few_requests_of_each_kind_find_no_fault(server, tmp_path):
    reached = Sample(server, "pub-league").try_out(tmp_path, "--phases=fuzzing", "--max-examples=3", with_keys=True)
    assert len(reached) > 40


@pytest.mark.soak
@pytest.mark.parametrize("tag", WITH_OPERATIONS)
def test_every_phase_finds_no_fault_and_reaches_every_operation(server, tmp_path, tag):
    sample = Sample(server, "pub-league" if tag == "Public" else "casino-weekly")
    reached = sample.try_out(tmp_path, f"--include-tag={tag}", "--max-examples=25")
    assert reached == {name for name, (its_tag, _) in sample.operations().items() if its_tag == tag}


@pytest.mark.soak
def test_a_cash_game_gives_no_fault(server, tmp_path):
    reached = Sample(server, "card-room").try_out(tmp_path, "--phases=fuzzing", "--max-examples=10", with_keys=True)
    assert {"get_event", "list_entries", "add_entry"} <= reached
