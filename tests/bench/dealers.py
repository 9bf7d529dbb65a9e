"""Dealers who know only what the tablet shows, and send the facts that its script would."""

import json
import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from html import unescape
from urllib.parse import parse_qs

OPENING_BET = 1_000  # a legal raise at the first level, and small beside the stacks
SKIPPED = 0.2  # the share of hands that go straight to the result

_PATH = re.compile(r'data-facts="([^"]*)"')
_TAKEN = re.compile(r'<button id="chair-(\d+)"[^>]*data-entry="(\d+)"(.*?)</button>', re.DOTALL)
_FIGURE = re.compile(r'class="figure[^>]*>\s*([\d,]+)\s*<')
_BUTTON = re.compile(r'id="spot-(\d+)"\s+class="spot has-button"')
_CONFIRM = re.compile(r'<button\s[^>]*id="confirm-busts"[^>]*>')
_NEXT_HAND = re.compile(r'<button\s[^>]*id="next-hand"[^>]*>')


@dataclass(frozen=True)
class Tap:
    """One fact, though it may have taken several keys."""

    does: str  # "deal", "bet", "end", "bust", "undo" or "next-hand"
    path: str
    form: dict[str, str]
    has_shown: Callable[[str], bool]  # whether a tablet's HTML has the whole of its result


class Dealer:
    def __init__(self):
        self.tablet, self.place = secrets.token_hex(16), 0

    def _tap(self, html, does, kind, values, has_shown):
        self.place += 1
        lists = {name: list(map(str, one if isinstance(one, list) else [one])) for name, one in values.items()}
        fact = {"key": secrets.token_hex(16), "place": self.place, "age": 0, "kind": kind, "values": lists}
        return Tap(does, _PATH.search(html)[1], {"tablet": self.tablet, "facts": json.dumps([fact])}, has_shown)


class InActionMode(Dealer):
    """Nobody goes all-in, so nobody is out. A hand's first fact deals it."""

    def __init__(self, rng):
        super().__init__()
        self.rng, self.to_come = rng, []

    def next_tap(self, html):
        does = "bet" if self.to_come else "deal"
        if not self.to_come:
            taken = _TAKEN.findall(html)
            self.sitters = {"sits": [seat for seat, _, _ in taken], "sitter": [entry for _, entry, _ in taken]}
            self.stacks = _stacks(html)
            after = next(index for index, (_, _, shown) in enumerate(taken) if 'blind">BB<' in shown) + 1
            self.to_come = list(_hand(self.sitters["sits"][after:] + self.sitters["sits"][:after], self.rng))
        (kind, values), stacks = self.to_come.pop(0), self.stacks
        if not self.to_come:
            return self._tap(html, "end", kind, values | self.sitters, lambda now: _is_settled(now, stacks))
        through = f'data-through="{self.tablet}:{self.place + 1}"'
        return self._tap(html, does, kind, values | self.sitters, lambda now: through in now)


class InSeatsMode(Dealer):
    def next_tap(self, html):
        before, values = _BUTTON.findall(html), _values(_NEXT_HAND.search(html))
        return self._tap(html, "next-hand", "next-hand", values, lambda now: _BUTTON.findall(now) != before)


class AtABust(Dealer):
    """Confirms the bust and takes it back, by turns, so that the room keeps its size."""

    def next_tap(self, html):
        if confirm := _CONFIRM.search(html):
            return self._tap(html, "bust", "bust", _values(confirm), lambda now: 'id="confirm-busts"' not in now)
        return self._tap(html, "undo", "take-back", {}, lambda now: 'id="confirm-busts"' in now)


def _hand(seats, rng):
    """About five facts, as real hands have. `seats` are in the order that they act before the flop."""
    raiser, caller = sorted(rng.sample(seats[:-2], 2), key=seats.index)
    if rng.random() < SKIPPED:
        yield "lost", {"seat": caller, "amount": OPENING_BET}
        yield "won", {"high": raiser}
        return
    for street in range(4):
        yield from [("street", {})] * bool(street)
        yield "bet", {"seat": raiser, "amount": OPENING_BET * (street + 1)}
        if rng.random() < 0.45:
            yield "all-fold", {}
            return
        yield "called", {"seat": caller}
    yield "won", {"high": rng.choice((raiser, caller))}


def _stacks(html):
    return [_FIGURE.findall(shown) for _, _, shown in _TAKEN.findall(html)]


def _is_settled(html, stacks_before):
    return 'class="oval in-hand"' not in html and _stacks(html) != stacks_before


def _values(button):
    return parse_qs(unescape(re.search(r'data-values="([^"]*)"', button[0])[1]))
