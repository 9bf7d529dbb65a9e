"""An event's whole log, a page at a time."""

from typing import TypedDict

from django.core.paginator import Page, Paginator

from tables.history.selectors import log
from tournaments.models import Event, LogEntry

PAGE = 100


class LogPage(TypedDict):
    page: Page[LogEntry]
    log: list[log.Line]


def log_page(event: Event, page_number: str | None) -> LogPage:
    page = Paginator(log.newest_first(event), PAGE).get_page(page_number)
    return LogPage(page=page, log=log.lines(page, event))
