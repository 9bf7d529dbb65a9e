"""One line of a schedule: an event or a day, with its terms, how it stands, and where it leads."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rules_engine.structure.blinds import Level
from rules_engine.structure.stakes import full_title
from tables.displays.screens import clock, day_words, words
from tables.displays.selectors import days, listing, lobby
from tables.displays.selectors.days import Plan
from tables.displays.selectors.listing import Listing
from tables.live import rows, states
from tables.live.store import Reader
from tournaments.core import sources
from tournaments.core.filters import hour
from tournaments.entries.selectors.field import Field
from tournaments.models import Event
from tournaments.tickets.selectors import satellites


class Link(NamedTuple):
    label: str
    route: str
    code: str
    is_primary: bool = False


class Format(NamedTuple):
    tags: tuple[str, ...]
    shortest_level: int  # in minutes
    longest_level: int


@dataclass(frozen=True)
class Fixture:
    code: str
    hour: str
    name: str
    about: tuple[str, ...]
    tags: tuple[str, ...] = ()
    terms: tuple[tuple[str, str], ...] = ()
    status: str = ""
    style: str = ""
    timeline: str = ""  # only while it is being played
    counts: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()


def fixture(read: Reader, event_id: int) -> Fixture:
    event, plan = read(listing.listing, event_id), read(days.plan, event_id)
    about = (read(_games, event_id), day_words.plays_to(plan.today) if plan else "", read(_seats_in, event_id))
    line = Fixture(event.code, hour(event.starts_at, event.house), event.name, tuple(filter(None, about)))
    if event.status == Event.Status.CANCELLED:
        return replace(line, status="Cancelled", style="cancelled")
    return replace(
        line,
        tags=read(_format, event_id).tags,
        terms=_terms(read, event, plan),
        status=_status(event, plan),
        style="playing" if event.is_running else "over" if event.is_over else "",
        timeline=read(clock.state, event_id).timeline if event.is_running else "",
        counts=tuple(filter(None, _counts(read, event, plan))),
        links=(*_ways_in(read, event), *_links(read, event, plan), Link("Structure and payouts", "terms", event.code)),
    )


def _games(read: Reader, event_id: int) -> str:
    event = rows.terms(read, event_id)
    return full_title(event.structure, event.usual_game)


def _format(read: Reader, event_id: int) -> Format:
    event = rows.staged(read, event_id)
    minutes = [stage.minutes for stage in event.structure.stages if isinstance(stage, Level)]
    tags = ["Satellite"] * satellites.gives_seats(event)
    if event.bounty:
        terms = event.bounty_terms
        tags.append(
            "Mystery bounty" if terms.is_mystery else "Progressive bounty" if terms.is_progressive else "Bounty"
        )
    return Format(tuple(tags), min(minutes), max(minutes))


def _seats_in(read: Reader, event_id: int) -> str:
    event = rows.terms(read, event_id)
    if not satellites.gives_seats(event):
        return ""
    read.watch(sources.venue(event.venue_id))
    satellite = satellites.of_event(event)
    named = satellites.in_words(satellites.targets(satellite)) if satellite else ""
    return named and f"For seats in {named}"


def _terms(read: Reader, event: Listing, plan: Plan | None) -> tuple[tuple[str, str], ...]:
    if plan and plan.today.number > 1 and not event.entry_open:
        return ()
    stakes, (_, shortest, longest) = read(lobby.stakes, event.pk), read(_format, event.pk)
    terms = {
        "Entry": words.price(event),
        "Guarantee": event.house.money(stakes.guarantee) if stakes.guarantee else "",
        "Stack": f"{stakes.stack:,}",
        "Levels": f"{shortest} min" if shortest == longest else f"{shortest}\N{EN DASH}{longest} min",
    }
    return tuple((label, value) for label, value in terms.items() if value)


def _status(event: Listing, plan: Plan | None) -> str:
    if event.is_running or event.is_over:
        return str(event.status.label)
    return "Seats drawn" if event.has_seats or (plan and plan.today.is_drawn) else ""


def _counts(read: Reader, event: Listing, plan: Plan | None) -> list[str]:
    if event.is_bagged:
        tally = read(days.tally, event.pk)
        entries = words.counted(tally.bought.get(event.pk, 0), "entry", "entries")
        return [entries if plan and plan.today.number == 1 else "", words.counted(tally.bags.get(event.pk, 0), "bag")]
    field = read(states.summary, event.pk)
    pool = f"{event.house.money(field.pool)} prize pool" if field.pool else ""
    if plan and event.awaits_bags:
        return _before_its_opening(read, event, plan, field, pool)
    if event.is_running:
        is_open = words.availability(event, field) if event.entry_open else ""
        in_all = read(days.tally, event.pk).entries if event.is_flight else 0
        all_flights = f"{in_all:,} in all flights" * (in_all > field.entries)
        return [f"{field.left:,} of {field.entries:,} left", all_flights, pool, is_open]
    if event.is_over:
        return [words.counted(field.entries, "entry", "entries"), pool]
    return [f"{field.holding:,} registered" if field.holding else "", words.availability(event, field)]


def _before_its_opening(read: Reader, event: Listing, plan: Plan, field: Field, pool: str) -> list[str]:
    tally = read(days.tally, event.pk)
    if not (bags := sum(tally.bags.get(one.pk, 0) for one in plan.feeding)):
        is_open = words.availability(event, field) if event.entry_open else ""
        return [f"For those who bag chips on day {plan.today.number - 1}", is_open]
    so_far = "" if all(one.is_bagged for one in plan.feeding) else " so far"
    return [f"{words.counted(bags, 'bag')} from {words.counted(tally.entries, 'entry', 'entries')}{so_far}", pool]


def _ways_in(read: Reader, event: Listing) -> list[Link]:
    if event.is_over:
        return []
    field = read(states.summary, event.pk)
    if event.entry_open and (field.places_free or event.waitlist_open):
        return [Link("Register" if field.places_free else "Join the waitlist", "play", event.code, is_primary=True)]
    return [Link("Follow live", "play", event.code)] if event.is_running else []


def _links(read: Reader, event: Listing, plan: Plan | None) -> list[Link]:
    if event.status == Event.Status.FINISHED:
        return [Link("Results", "public-results", event.code)]
    if event.has_seats:
        return [Link("Find a seat", "public-seats", event.code)]
    if plan and plan.today.is_drawn and plan.today.awaits_bags:
        return [Link("Seat draw", "public-draw", event.code, is_primary=True)]
    if plan and plan.today.is_bagged and plan.next_day and not plan.has_moved_on:
        so_far = [Link("Results so far", "public-results", event.code)] * (not event.is_flight)
        return [Link("Who is through", "public-draw", plan.next_day.code), *so_far]
    if plan and plan.today.awaits_bags and any(read(days.tally, event.pk).bags.get(one.pk) for one in plan.feeding):
        return [Link("Who is through", "public-draw", event.code)]
    return []
