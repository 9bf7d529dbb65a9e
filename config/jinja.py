"""The Jinja environment, with the filters and functions that each feature offers to templates."""

from typing import Any

from django.template import defaultfilters
from django.templatetags.static import static
from django_htmx.jinja import htmx_script
from jinja2 import Environment, StrictUndefined

from tables.alerts import filters as alerts
from tables.floor import filters as floor
from tables.leagues import filters as league_nights
from tables.live.edition import edition
from tables.webhooks import filters as webhooks
from tournaments.core import controls
from tournaments.core import filters as core
from tournaments.days import filters as days
from tournaments.entries import filters as entries
from tournaments.events import filters as events
from tournaments.leagues import filters as leagues
from tournaments.looks import filters as looks
from tournaments.money import filters as money
from tournaments.players import filters as players


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    jinja = Environment(**options)
    features = (core, days, entries, events, floor, leagues, money)
    jinja.filters |= {one.__name__: one for feature in features for one in feature.FILTERS} | {
        "capfirst": defaultfilters.capfirst,
        "date": defaultfilters.date,
        "floatformat": defaultfilters.floatformat,
        "linebreaks": defaultfilters.linebreaks_filter,
        "pluralize": defaultfilters.pluralize,
    }
    offered = (*core.GLOBALS, *controls.GLOBALS, *days.GLOBALS, *looks.GLOBALS, *money.GLOBALS, *players.GLOBALS)
    functions = (*offered, *alerts.GLOBALS, *league_nights.GLOBALS, *webhooks.GLOBALS, edition, htmx_script, static)
    jinja.globals.update({one.__name__: one for one in functions})
    return jinja
