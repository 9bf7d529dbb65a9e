"""The services of docker-compose.yml as local processes, with the commands and health checks of that file."""

import os
import subprocess
import sys
from pathlib import Path

import redis
import yaml

from tests.processes import PATIENCE, ROOT, Process, Server, wait_for

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
NO_SWEEP = {"DJANGO_SETTINGS_MODULE": "tests.faults.no_sweep"}


class Stack:
    def __init__(self, database_url, redis_url):
        self.database_url, self.redis_url = database_url, redis_url

    def web(self, env=None):
        ours = {
            "DATABASE_URL": self.database_url,
            "PGPASSWORD": "sample",
            "REDIS_URL": self.redis_url,
            "FLOORCALL_SECRET_KEY": "sample",
            "FLOORCALL_PUBLIC_URL": "http://localhost",
            "FLOORCALL_PROXIES": "1",
            "FLOORCALL_SMTP_URL": "",
            "FLOORCALL_MAIL_FROM": "",
            "FLOORCALL_PUSH_SERVICES": "",
            "FLOORCALL_WEBHOOK_NETWORKS": "",
            "FLOORCALL_BACKUP_MINUTES": "",
        }
        assert ours.keys() == SERVICES["web"]["environment"].keys()
        path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
        return Server(command=SERVICES["web"]["command"], env=ours | path | (env or {}))

    def beside(self, web, name):
        """The worker or beat, which shares the web service's settings and volume."""
        assert all(SERVICES[name][key] == SERVICES["web"][key] for key in ("environment", "volumes"))
        return Process(SERVICES[name]["command"], env=web.env, cwd=ROOT)

    def is_healthy(self, web, name):
        kind, *words = SERVICES[name]["healthcheck"]["test"]
        words = [word.replace("$$", "$").replace(":8000", f":{web.port}") for word in words]
        command = ["sh", "-c", *words] if kind == "CMD-SHELL" else words
        return subprocess.run(command, env=web.env, cwd=ROOT, capture_output=True, timeout=PATIENCE).returncode == 0

    def wait_for_subscriber(self):
        with redis.Redis.from_url(self.redis_url) as client:
            wait_for(lambda: client.pubsub_channels("*__group__live"), "the web process to subscribe")
