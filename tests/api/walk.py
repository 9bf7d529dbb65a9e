"""A valid request for every operation of the API, a house to send it to, and each kind of program to send it."""

import json
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import NamedTuple
from uuid import uuid4

from django.test import Client
from django.utils import timezone

from rules_engine.room.seating import Spot
from rules_engine.rules.rulebook import preset
from tables.seating.services import seats
from tests.api.program import token_for
from tests.factories import Night, OrganisationFactory, VenueFactory
from tests.leagues.club import league_around
from tests.web import Visitor
from tournaments.events.services import clock
from tournaments.models import ApiToken, Role, Satellite, Ticket
from tournaments.models.api_token import TOKEN_ROLES
from tournaments.tokens import digest, new_token


class Row(NamedTuple):
    """Stands for the id of one of a `House`'s rows."""

    name: str


SEATED, BESIDE, OUT, UNPAID, UNSEATED = map(Row, ("seated", "beside", "out", "unpaid", "unseated"))
SHARED_BY_VENUES = tuple(map(Row, ("player", "ticket", "holder", "holder's ticket", "rulebook")))
PLAYER, TICKET, HOLDER, HOLDERS_TICKET, RULEBOOK = SHARED_BY_VENUES
_IN_PATHS = {
    "entry_id": SEATED,
    "player_id": PLAYER,
    "payment_id": Row("payment"),
    "line": Row("line"),
    "number": 1,
    "day": "2027-03-05",
}
_WHY = {"reason": "Sample reason"}
_STACKS = {"stacks": [{"entry": SEATED, "chips": 5_000}]}
_NEXT_WEEK = f"{datetime.now(UTC) + timedelta(days=7):%Y-%m-%dT%H:%M:00Z}"
# What is sent, where nothing would not do. Each value goes in the path, the query or the body, as the document says.
SENT = {
    "create_event": [{"name": "Sample turbo", "starts_at": _NEXT_WEEK, "rulebook": RULEBOOK, "league": Row("league")}],
    "edit_event": [{"name": "Sample turbo"}],
    "add_player": [{"name": "Ada Quill"}],
    "edit_player": [{"member": True}],
    "find_names": [{"q": "player"}],
    "list_entries": [{"player": Row("entrant")}],
    "add_entry": [{"name": "Ada Quill"}, {"player": PLAYER}, {"player": HOLDER, "ticket": HOLDERS_TICKET}],
    "check_in": [{"entry_id": UNPAID, "ticket": TICKET}],
    "cancel_entry": [{"entry_id": UNSEATED}],
    "rename_entry": [{"name": "Ada Quill"}],
    "take_payment": [{"entry_id": UNPAID, "ticket": TICKET}],
    "sell_chips": [{"kind": "rebuy"}],
    "pay_out": [{"seen": 0}],
    "announce": [{"text": "Sample announcement"}],
    "finish_by_chips": [{"stacks": [{"entry": Row(f"left {n}"), "chips": 5_000 + n} for n in range(8)]}],
    "add_time": [{"minutes": 1}],
    "take_time": [{"minutes": 1}],
    "jump_clock": [{"level": 2}],
    "record_bust": [{"out": [{"entry": SEATED}], "by": [BESIDE]}, {"out": [{"entry": SEATED, "by": [BESIDE]}]}],
    "credit_knockout": [{"entry_id": OUT, "by": [BESIDE]}],
    "reinstate_entry": [{"entry_id": OUT, "chips": 5_000, **_WHY}],
    "count_chips": [_STACKS],
    "correct_stacks": [_STACKS | _WHY],
    "accept_suggestion": [{"moves": [{"entry": SEATED, "table": 2, "seat": 5}]}],
    "set_button": [{"seat": 1}],
    "move_entry": [{"to": {"table": 2, "seat": 5}}],
    "seat_entry": [{"entry_id": UNSEATED}],
}


@cache
def document():
    return Client().get("/api/v1/openapi.json").json()


class Operation(NamedTuple):
    method: str
    path: str
    described: dict

    @property
    def requests(self):
        in_path = {name: _IN_PATHS[name] for name in self._named("path") - {"code"}}
        return [in_path | sent for sent in SENT.get(self.described["operationId"], [{}])]

    def send(self, client, house, values):
        """`values` has no `Row` left in it."""
        path = self.path.format(code=house.codes[self.path.split("/")[3]], **values)
        query = {name: values[name] for name in self._named("query") & values.keys()}
        body = {name: values[name] for name in values.keys() - self._named("path") - query.keys()}
        sent = json.dumps(body) if "requestBody" in self.described else ""
        headers = {"Idempotency-Key": str(uuid4())}
        return client.generic(self.method, path, sent, "application/json", headers=headers, query_params=query)

    def _named(self, where):
        return {one["name"] for one in self.described["parameters"] if one["in"] == where}


def operations():
    return {
        described["operationId"]: Operation(method.upper(), path, described)
        for path, methods in document()["paths"].items()
        for method, described in methods.items()
    }


def rows_in(value, at=()):
    """Each `Row` in a request, with the keys that lead to it."""
    if isinstance(value, Row):
        yield at, value
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from rows_in(inner, (*at, key))


class House:
    """A venue's night in play, with uneven tables, and a row of each kind that a request can name."""

    def __init__(self, venue, *, first_ticket=1):
        self.venue, organisation = venue, venue.organisation
        self.night = night = Night(venue=venue, now=None, table_size=6, capacity=12)
        unseated, unpaid = self._seat_the_field()
        earlier = Night(venue=venue, now=None, name="Sample satellite")
        regular, holder = earlier.add("Cleo Marl"), earlier.add("Dev Fenwick")
        seated, beside, out = (night.at(1, seat) for seat in (1, 2, 3))
        night.set_button(1, 4)
        night.set_button(2, 1)
        night.bust(out)
        line = night.do(clock.pause).logged
        satellite = Satellite.objects.create(event=earlier.event)
        satellite.enters.add(night.event_id)
        won = {"organisation": organisation, "satellite": satellite, "value": 2_000, "at": timezone.now()}
        Ticket.objects.create(number=first_ticket, entry=regular, holder=unpaid.player, **won)
        Ticket.objects.create(number=first_ticket + 1, entry=holder, holder=holder.player, **won)
        festival, league = venue.festivals.create(name="Sample festival"), league_around(night)
        festival.events.add(night.event_id)
        self.codes = {
            "events": night.code, "venues": venue.code, "leagues": league.code, "festivals": festival.code, "token": ""
        }  # fmt: skip
        entries = {"seated": seated, "beside": beside, "out": out, "unpaid": unpaid, "unseated": unseated}
        entries |= {f"left {n}": entry for n, entry in enumerate(night.seated())}
        self.ids = {name: entry.pk for name, entry in entries.items()} | {
            "line": line.pk,
            "payment": unseated.payments.get().pk,
            "player": regular.player_id,
            "entrant": seated.player_id,
            "holder": holder.player_id,
            "ticket": first_ticket,
            "holder's ticket": first_ticket + 1,
            "league": league.code,
            "rulebook": str(organisation.rulebooks.create(data=preset("standard").model_dump(mode="json")).pk),
        }

    def _seat_the_field(self):
        """Returns two entries that were not in the draw: one that has paid, and one that has not."""
        night, spots = self.night, [*(Spot(1, seat) for seat in range(1, 7)), Spot(2, 1), Spot(2, 2), Spot(2, 3)]
        typed = dict(zip(night.add_crowd(len(spots)), spots, strict=True))
        unseated, unpaid = night.sign_up(f"Esme Okoro {night.code}"), night.sign_up(f"Felix Vale {night.code}")
        Visitor(night.director).do("pay", night.code, entry=unseated.pk, absent=1)
        night.do(lambda change: seats.draw(change, everyone=False, typed=typed))
        night.do(clock.start)
        return unseated, unpaid

    def filled(self, value, instead=None, at=()):
        """With this house's ids, but for those that `instead` gives by their keys."""
        if isinstance(value, Row):
            return (instead or {}).get(at, self.ids[value.name])
        if isinstance(value, dict):
            return {key: self.filled(inner, instead, (*at, key)) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.filled(inner, instead, (*at, index)) for index, inner in enumerate(value)]
        return value


def clients(house, next_door, rival):
    """One for each kind of program in `tests/who_may/api.py`."""
    here, sample = house.venue, VenueFactory(organisation=OrganisationFactory(is_sample=True))
    tokens = {role: token_for(here, role=Role(role)) for role in TOKEN_ROLES} | {
        "floor here and next door": token_for(next_door, here, role=Role.FLOOR),
        "director next door": token_for(next_door),
        "host next door": token_for(next_door, role=Role.HOST),
        "rival director": token_for(rival),
        "sample director": token_for(sample),
        "revoked director": token_for(here),
        "garbage": f"fc_{new_token()}",
    }
    tokens["stored digest"] = digest(tokens["director"])
    director = Visitor(house.night.director)
    revoked = ApiToken.objects.get(token_digest=digest(tokens["revoked director"]))
    director.do("revoke-api-token", here.code, token=revoked.pk)
    bearers = {who: Client(headers={"Authorization": f"Bearer {token}"}) for who, token in tokens.items()}
    return bearers | {"stranger": Client(), "director's cookies": director}
