"""What anybody may know of an event."""

from datetime import datetime
from typing import Any, Self

from tables.api.answers import clock
from tables.api.answers.base import Shape
from tables.api.answers.clock import Clock
from tables.cash.selectors import lists
from tables.displays.screens.clock import ANNOUNCED_FOR
from tables.displays.selectors import days, line, lobby
from tables.displays.selectors.days import Plan
from tables.displays.selectors.listing import Listing, listing
from tables.live import rows, states
from tables.live.store import Reader
from tournaments import models
from tournaments.core import sources


class Named(Shape):
    code: str
    name: str


class TournamentDay(Shape):
    """An event's part in a tournament of several flights or days."""

    tournament: str
    """The name that its days share."""
    label: str
    """Such as `1A` or `2`."""
    number: int
    is_flight: bool
    entries_in_all: int
    """On all the days, with those who have registered for a flight that is to come."""
    next_day: str | None
    """The code of the event in which this day's bags play."""


class ListedEvent(Shape):
    """An event as a schedule has it. Money is in cents of its `currency`."""

    code: str
    name: str
    kind: str
    """`tournament` or `cash`."""
    venue: str
    """The venue's code."""
    time_zone: str
    """The venue's, such as `Europe/London`."""
    currency: str
    game: str
    status: str
    """`sign_up`, `drawn`, `running`, `bagged`, `finished` or `cancelled`."""
    starts_at: datetime
    price: int | None
    """To enter, with fees and any bounty. Null in a cash game, as are the next two."""
    prize_pool: int | None
    """As it stands, and of all the flights together."""
    guarantee: int | None
    """Null if there is none."""
    entry_open: bool
    entry_opens_at: datetime | None
    """Null unless sign-up has yet to open."""
    waitlist_open: bool
    """Whether somebody who finds it full can join the waitlist."""
    registered: int
    """How many hold a place, seated or not. This and the next two are 0 once it is over."""
    waiting: int
    places_free: int
    entries: int
    """How many have had chips, with re-entries. In a cash game, how many are playing."""
    players_left: int
    """Of a day that is bagged, how many bagged."""
    league: Named | None
    """The league that it counts towards."""
    day: TournamentDay | None
    """Null in an event of one day."""


class Event(ListedEvent):
    """What the lobby shows. Money is in cents of its `currency`."""

    average_stack: int | None
    """Null unless a tournament is being played, as is the next."""
    chips_in_play: int | None
    announcement: str | None
    """The floor's, for as long as the lobby shows it."""
    clock: Clock

    def at(self, now: datetime) -> Self:
        timed = self.clock.at(now)
        return self if timed is self.clock else self.model_copy(update={"clock": timed})


def project(read: Reader, event_id: int) -> Event:
    row = rows.clocked(read, event_id)
    field = read(states.summary, event_id) if row.is_running and not row.is_cash else None
    return Event(
        **dict(listed(read, event_id)),
        average_stack=field.average_stack if field else None,
        chips_in_play=field.chips if field else None,
        announcement=_announcement(read, row),
        clock=clock.project(read, event_id),
    )


def listed(read: Reader, event_id: int) -> ListedEvent:
    event, is_cash, plan = read(listing, event_id), rows.terms(read, event_id).is_cash, read(days.plan, event_id)
    is_open = event.entry_open and not event.is_over
    figures = _of_cash_game(read, event) if is_cash else _of_tournament(read, event, plan)
    if event.is_over:
        figures |= {"registered": 0, "waiting": 0, "places_free": 0}
    return ListedEvent(
        code=event.code,
        name=event.name,
        kind="cash" if is_cash else "tournament",
        venue=event.house.code,
        time_zone=event.house.zone.key,
        currency=event.house.currency,
        game=event.game_name,
        status=event.status,
        starts_at=event.starts_at,
        entry_open=is_open,
        entry_opens_at=event.opens_later,
        waitlist_open=is_open and event.waitlist_open,
        league=read(_league, event_id),
        day=_day(read, plan) if plan else None,
        **figures,
    )


def _of_tournament(read: Reader, event: Listing, plan: Plan | None) -> dict[str, Any]:
    field = read(states.summary, event.pk)
    entries, left = field.entries, field.left
    if plan and event.is_bagged:  # a later day may have taken its entries
        tally = read(days.tally, event.pk)
        entries = tally.bought.get(event.pk, 0) if plan.today.number == 1 else tally.entries
        left = tally.bags.get(event.pk, 0)
    return {
        "price": event.price,
        "prize_pool": field.pool,
        "guarantee": read(lobby.stakes, event.pk).guarantee or None,
        "registered": field.holding,
        "waiting": field.waiting if field.waiting and read(line.moves, event.pk) else 0,
        "places_free": field.places_free,
        "entries": entries,
        "players_left": left,
    }


def _of_cash_game(read: Reader, event: Listing) -> dict[str, Any]:
    game = read(lists.game, event.pk)
    return {
        **dict.fromkeys(("price", "prize_pool", "guarantee")),
        "registered": game.playing + len(game.called),
        "waiting": len(game.waiting),
        "places_free": game.open_seats,
        "entries": game.playing,
        "players_left": game.playing,
    }


def _day(read: Reader, plan: Plan) -> TournamentDay:
    today, following = plan.today, plan.next_day
    return TournamentDay(
        tournament=plan.name,
        label=today.label,
        number=today.number,
        is_flight=today.is_flight,
        entries_in_all=read(days.tally, today.pk).entries,
        next_day=following.code if following else None,
    )


def _league(read: Reader, event_id: int) -> Named | None:
    league_id = rows.terms(read, event_id).league_id
    return read(_named_league, league_id) if league_id else None


def _named_league(read: Reader, league_id: int) -> Named | None:
    read.watch(sources.league(league_id))
    found = models.League.objects.filter(pk=league_id).values("code", "name").first()
    return Named(**found) if found else None


def _announcement(read: Reader, event: models.Event) -> str | None:
    until = event.announced_at and event.announced_at + ANNOUNCED_FOR
    if not (event.announcement and until and read.now < until):
        return None
    read.changes_at(until)
    return event.announcement
