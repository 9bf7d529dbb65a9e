"""A tablet at one of a `Night`'s tables, which sends its taps as facts on the night's virtual clock."""

from datetime import timedelta
from itertools import count

from tables.dealer.selectors import dealer
from tables.facts.inputs import Reported
from tables.facts.kinds import BUTTONS, IN_HAND
from tables.facts.screens.keypad import shown
from tables.facts.selectors import unentered
from tables.facts.services import intake
from tables.facts.views.facts import works

_names = count(1)


class Tablet:
    def __init__(self, night, number=1):
        self.night, self.number, self.name = night, number, f"sample-tablet-{next(_names):06}"
        self.place, self.waiting, self.online, self.outcomes = 0, [], True, {}
        self.look()

    def look(self):
        table = self.night.table(self.number)
        self.sitters = dict(table.seats.values_list("number", "entry"))
        self.shown = shown(table.hand_number, table.positions)

    def tell(self, kind, /, **values):
        """Returns the fact's key. A tablet that is online sends it at once."""
        self.night.wait(seconds=2)
        if self.online:
            self.look()
        if kind in IN_HAND | BUTTONS:
            values |= {"shown": self.shown, "sits": list(self.sitters), "sitter": list(self.sitters.values())}
        self.place += 1
        key = f"{self.name}-{self.place}"
        lists = {name: list(map(str, one if isinstance(one, list) else [one])) for name, one in values.items()}
        self.waiting.append({"key": key, "place": self.place, "at": self.night.now, "kind": kind, "values": lists})
        if self.online:
            self.send()
        return key

    def says(self, lines):
        """As on a number pad, with ">" for the next street: "700+3 5 > /5"."""
        return [self.tell(kind, **values) for kind, values in map(self._read, lines.split())]

    def _read(self, line):
        if line in (">", "/", "-"):
            return {">": "street", "/": "all-fold", "-": "take-back"}[line], {}
        if line.startswith("/"):
            high, _, low = line.lstrip("/").partition("-")
            values = {"high": high.split("+"), "low": low.split("+") if low else []}
            return "side-pot" if line.startswith("//") else "won", values
        if line.startswith("."):
            return "bust", {"entry": self.sitters[int(line[1:])]}
        for sign, kind in (("+", "bet"), ("*", "all-in"), ("-", "lost")):
            amount, found, seat = line.partition(sign)
            if found:
                return kind, {"seat": seat, "amount": amount}
        return "called", {"seat": line}

    def send(self, most=None, *, is_answered=True):
        batch, now = self.waiting[:most], self.night.now
        reports = [Reported(**fact, age=(now - fact["at"]) // timedelta(milliseconds=1)) for fact in batch]
        ask = self.night.ask(staff=None, device=f"tablet {self.number}", sure=False)
        table = dealer.with_venue(self.night.table(self.number).pk)
        self.outcomes |= intake.receive(ask, table, self.name, reports, works())
        if is_answered:
            del self.waiting[: len(batch)]

    def cut_off(self):
        self.look()
        self.online = False
        return self

    def come_back(self):
        self.night.wait(seconds=30)
        self.online = True
        self.send()

    @property
    def listed(self):
        return unentered.at_table(self.night.table(self.number))
