"""The Jinja environment, with the filters and functions that each feature offers to templates."""

from collections.abc import Callable
from typing import Any, NoReturn

from django.core.cache import cache
from django.core.cache.utils import make_template_fragment_key
from django.template import defaultfilters
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import ChainableUndefined, Environment

from tables.operations import filters as operations
from tournaments.core import controls
from tournaments.core import filters as core
from tournaments.entries import filters as entries
from tournaments.leagues import filters as leagues
from tournaments.money import filters as money

CACHED_SECONDS = 600


class Absent(ChainableUndefined):
    """A missing value is false and empty, as are its attributes. Printing it is an error."""

    __slots__ = ()

    def __str__(self) -> NoReturn:
        self._fail_with_undefined_error()


def cached(name: str, *values: object, caller: Callable[[], str]) -> str | None:
    """For a `call` block that reads nothing but these values."""
    return cache.get_or_set(make_template_fragment_key(name, values), caller, CACHED_SECONDS)


def environment(**options: Any) -> Environment:
    options["undefined"] = Absent
    jinja = Environment(**options)
    filters = (*core.FILTERS, *entries.FILTERS, *leagues.FILTERS, *money.FILTERS)
    jinja.filters |= {one.__name__: one for one in filters} | {
        "capfirst": defaultfilters.capfirst,
        "date": defaultfilters.date,
        "floatformat": defaultfilters.floatformat,
        "linebreaks": defaultfilters.linebreaks_filter,
        "pluralize": defaultfilters.pluralize,
    }
    functions = (*core.GLOBALS, *controls.GLOBALS, *operations.GLOBALS, cached, htmx_script, static)
    jinja.globals.update({one.__name__: one for one in functions})
    return jinja
