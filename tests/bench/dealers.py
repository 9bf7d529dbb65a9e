"""A dealer who knows only what the tablet shows, and taps its buttons."""

import re
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from urllib.parse import parse_qsl

_BUTTON = re.compile(r"<button\s[^>]*>")
_NAME = re.compile(r'\sid="([^"]*)"')
_PATH = re.compile(r'data-tap="([^"]*)"')
_VALUES = re.compile(r'data-values="([^"]*)"')
_DOES = re.compile(r'data-values="(?:[^"]*[;&])?do=(\w+)')


@dataclass(frozen=True)
class Button:
    """Most buttons are never tapped, so each part is read only when it is wanted."""

    tag: str

    @property
    def name(self):
        return self._find(_NAME)

    @property
    def does(self):
        return self._find(_DOES)

    @property
    def path(self):
        return self._find(_PATH)

    @cached_property
    def values(self):
        return dict(parse_qsl(unescape(self._find(_VALUES))))

    def _find(self, pattern):
        found = pattern.search(self.tag)
        return found[1] if found else ""


def buttons(html):
    return [Button(tag) for tag in _BUTTON.findall(html) if "data-tap=" in tag]


def progress(html):
    """Differs after each of the dealer's taps, and after nothing else that redraws the table."""
    return [tag for tag in _BUTTON.findall(html) if 'id="undo"' in tag], 'id="confirm-busts"' in html


def moves_on_from(html_before):
    """A check that a tablet has the whole result of a tap. With only some of its topics it has two Undos, or none."""
    before = progress(html_before)

    def has_moved_on(html):
        undos, _ = now = progress(html)
        return len(undos) == 1 and now != before

    return has_moved_on


def is_between_hands(html):
    return 'class="oval in-hand"' not in html


def next_in_play(html, rng):
    """Deals, bets and awards, for hands of about fifteen taps. Nobody goes all-in, so nobody is out."""
    shown = buttons(html)
    named = {button.name: button for button in shown}
    doing = {button.does: button for button in reversed(shown)}
    if "deal" in named:
        return named["deal"]
    if "award" in doing:
        return doing["award"]
    odds = {"check": 55, "raise": 45} if "check" in doing else {"fold": 70, "call": 22, "raise": 8}
    choice = rng.choices(list(odds), list(odds.values()))[0]
    return doing.get(choice, named["call"])


def next_at_a_bust(html):
    """Confirms the bust and takes it back, by turns, so that the room keeps its size."""
    named = {button.name: button for button in buttons(html)}
    return named.get("confirm-busts", named["undo"])


def kind_of(button, html_after):
    if button.name in ("deal", "undo", "confirm-busts"):
        return button.name
    return "end" if is_between_hands(html_after) else "bet"
