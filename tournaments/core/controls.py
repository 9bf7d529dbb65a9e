"""The addresses and attributes that templates give to links and buttons."""

from functools import lru_cache
from typing import Any
from urllib.parse import quote_plus

from django.http import HttpRequest
from django.urls import reverse
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape


@lru_cache(maxsize=8192)
def url(route: str, *args: object) -> Markup:
    """Cached, because a live screen has the same few dozen buttons at every render."""
    return escape(reverse(route, args=args))


def querystring(request: HttpRequest, **values: object) -> str:
    """The request's own query, with these values in place of any that it has."""
    query = request.GET.copy()
    for name, value in values.items():
        query[name] = str(value)
    return f"?{query.urlencode()}"


def tap(route: str, *args: object, **values: object) -> Markup:
    """The attributes that make a button POST these values to a route."""
    pairs = ((name, one) for name, value in values.items() for one in (value if isinstance(value, list) else [value]))
    query = "&amp;".join(f"{name}={one if isinstance(one, int) else quote_plus(str(one))}" for name, one in pairs)
    return Markup(f'type="button" data-tap="{url(route, *args)}" data-values="{query}"')


def hand_tap(table: Any, hand: Any, route: str = "enter", **values: object) -> Markup:
    """A tap in a hand names the hand as it was shown."""
    return tap(route, table.pk, hand=hand.pk, seen=hand.version, **values)


def sheet(route: str, *args: object) -> Markup:
    """The attributes that make a button open a route in the page's dialog."""
    return Markup(f'type="button" data-sheet="{url(route, *args)}"')


@pass_context
def tab(context: Context, label: str, route: str, *args: object, also: str = "") -> Markup:
    """A link that is marked as current on its own page, and on the routes that `also` names."""
    current = context["request"].resolver_match.url_name in (route, *also.split())
    marked = Markup(' aria-current="page"') if current else ""
    return Markup('<a href="{}"{}>{}</a>').format(url(route, *args), marked, label)


GLOBALS = (url, querystring, tap, hand_tap, sheet, tab)
