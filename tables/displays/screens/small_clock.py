"""One event in a half or a quarter of a television. It says what the lobby does, but has no room for lists."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.text import Truncator

from tables.displays.screens import lobby_days, lobby_notices, lobby_play, lobby_results, money_words, words
from tables.displays.selectors import days, listing, lobby
from tables.displays.selectors.listing import Listing
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import day, hour
from tournaments.entries.selectors.field import Field
from tournaments.models import Event

LONGEST_NAME = 36  # characters
Figures = tuple[tuple[str, str], ...]


class Card(NamedTuple):
    """In place of the clock, before and after play."""

    label: str
    lines: tuple[str, ...]
    gold: str = ""
    note: str = ""


@dataclass(frozen=True)
class SmallClock:
    name: str
    aside: str = ""
    card: Card | None = None
    paused: str = ""
    halts: tuple[str, ...] = ()
    figures: Figures = ()
    sponsors: str = ""  # their topic, if they take the place of the figures in a break


def project(read: Reader, event_id: int) -> SmallClock:
    event = read(listing.listing, event_id)
    shown = SmallClock(event.name)
    if event.status == Event.Status.CANCELLED:
        refunds = "If you have paid, please see the desk" if event.price else ""
        return replace(shown, card=Card("", ("Cancelled",), note=refunds))
    field = read(states.summary, event_id)
    pool = (("Prize pool", event.house.money(field.pool)),) if field.pool else ()
    if (event.is_bagged or event.awaits_bags) and (plan := read(days.plan, event_id)):
        night = lobby_days.overnight(read, event, plan, field)
        card = Card(night.title, (night.headline,), f"{night.resumes} {night.when}")
        return replace(shown, card=card, figures=(("Entries", f"{read(days.tally, event_id).entries:,}"), *pool))
    if event.is_over:
        return replace(shown, card=_result(read, event), figures=(("Entries", f"{field.entries:,}"), *pool))
    if not event.is_running:
        figures = (("Registered", f"{field.holding:,}"), ("To play", words.price(event)), *pool)
        return replace(shown, aside="Seats are drawn" * event.has_seats, card=_to_come(event, field), figures=figures)
    bubble, day_end = money_words.of_bubble(read, event_id), lobby_days.end_of_day(read, event, field)
    stage = (
        f"Day ends: {day_end.headline.lower()}" if day_end else "Final table" * read(lobby.tables, event_id).is_final
    )
    return replace(
        shown,
        aside=bubble.headline if bubble else stage,
        paused=lobby_play.paused(read, event_id),
        sponsors=lobby_play.sponsors_topic(read, event.house.pk),
        halts=lobby_notices.halts(read, event_id),
        figures=(("Players", f"{field.left:,} / {field.entries:,}"), ("Average", f"{field.average_stack:,}"), *pool),
    )


def _to_come(event: Listing, field: Field) -> Card:
    starts = f"Starts {day(event.starts_at, event.house, year=False)}"
    return Card(starts, (hour(event.starts_at, event.house),), words.availability(event, field), event.game_name)


def _result(read: Reader, event: Listing) -> Card:
    if (results := lobby_results.project(read, event)) is None:
        return Card("", ("Finished",))
    won = results.winners
    names = tuple(Truncator(name).chars(LONGEST_NAME) for name in won.names)
    return Card(won.title, names or (won.instead,), won.won or won.also, won.how)
