"""The processes that are measured, and what they use."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import cache

import psutil
from django.conf import settings
from django.core.management import call_command

from tests.bench import bare_view
from tests.databases import default_database
from tests.faults.stack import Stack
from tests.processes import PostgreSQL, Redis, Server, wait_for


@contextmanager
def embedded(report, env=None):
    server = Server(env=env)
    shutil.copy(_empty_database(), server.data_dir)
    with server:
        yield server
        _count_tracebacks(report, server)
        server.kill()  # closing thousands of sockets in good order takes seconds


def start_together(running, report, count, env):
    """Embedded servers, which last as long as the ExitStack `running`."""
    _empty_database()
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(running.enter_context, [embedded(report, env) for _ in range(count)]))


@contextmanager
def services(report):
    """Yields the two web servers, and every process of the stack."""
    with ExitStack() as running:
        postgresql, redis = running.enter_context(PostgreSQL(durable=True)), running.enter_context(Redis())
        stack = Stack(postgresql.new_database(), redis.url)
        webs = [running.enter_context(stack.web(bare_view.SETTINGS)) for _ in range(2)]
        celery = [running.enter_context(stack.beside(webs[0], name)) for name in ("worker", "beat")]
        wait_for(lambda: stack.is_healthy(webs[0], "worker"), "the worker")
        yield webs, [postgresql, redis, *webs, *celery]
        report.error("A process of the stack ended.", sum(not process.running for process in celery))
        for process in (*webs, *celery):
            _count_tracebacks(report, process)


def megabytes(processes):
    """Resident memory. Where the system can say so, a page that processes share counts once between them."""
    if len(family := _with_children(processes)) == 1:
        return family[0].memory_info().rss / 1e6
    return sum(_each(family, _proportional_memory)) / 1e6


def cpu_seconds(processes):
    return sum(_each(_with_children(processes), lambda process: sum(process.cpu_times()[:4])))


@cache
def _empty_database():
    """Migrated once, where each server would take seconds over it."""
    path = settings.DATA_DIR / "floorcall.sqlite3"
    with default_database(sqlite=path):
        call_command("migrate", verbosity=0)
    return path


def _proportional_memory(process):
    with suppress(psutil.AccessDenied, AttributeError):
        return process.memory_full_info().pss
    return process.memory_info().rss


def _with_children(processes):
    parents = [psutil.Process(process.pid) for process in processes]
    return [one for parent in parents for one in (parent, *parent.children(recursive=True))]


def _each(processes, read):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            yield read(process)


def _count_tracebacks(report, process):
    for last_line in re.findall(r"Traceback \(most recent call last\):\n(?: .*\n)*(.*)", process.output):
        report.error(f"A server logged {last_line}")
