"""Phones that sign up over HTTP, and the words on a page."""

import html
import re

from tests.web import Visitor
from tournaments.core.access import PHONE_COOKIE
from tournaments.tokens import new_token


def phone(night, name=None, address="127.0.0.1", **more):
    visitor = Visitor()
    visitor.defaults["REMOTE_ADDR"] = address
    visitor.cookies.load({PHONE_COOKIE: new_token()})
    if name:
        visitor.do("register", night.code, name=name, **more)
    return visitor


def sees(visitor, route, *args):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", visitor.page(route, *args).text)).split())


def entry_of(night, name):
    return night.event.entries.filter(player__name=name).latest("pk")
