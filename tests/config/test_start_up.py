import os
import subprocess
import sys
from pathlib import Path

LARGE_AND_RARELY_USED = {"celery", "openpyxl", "pokerkit", "psycopg", "redis"}


def test_a_laptops_server_starts_without_the_large_libraries_that_a_night_does_not_need(tmp_path):
    program = "import sys, config.asgi, config.urls; print(*sys.modules)"
    ours = ("FLOORCALL_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    ran = subprocess.run(
        [sys.executable, "-c", program],
        env={**environment, "FLOORCALL_DATA_DIR": str(tmp_path)},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = set(ran.stdout.split())
    assert "tournaments.imports.loading" in loaded
    assert loaded & LARGE_AND_RARELY_USED == set()
