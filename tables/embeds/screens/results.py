"""An event's places, prizes and points, as far as they are known."""

from dataclasses import dataclass

from django.urls import reverse

from tables.displays.screens import event_list, words
from tables.displays.screens.event_list import Message
from tables.displays.selectors import finishes, league, listing
from tables.displays.selectors.finishes import Finish
from tables.displays.selectors.listing import Listing
from tables.embeds import selectors
from tables.embeds.inputs import Options
from tables.embeds.screens.frame import Frame
from tables.embeds.selectors import Entrant
from tables.live import states
from tables.live.states import House
from tables.live.store import Reader
from tournaments.core.filters import day, ordinal
from tournaments.leagues.filters import points
from tournaments.models import Event


@dataclass(frozen=True)
class Row:
    place: str
    entrant: Entrant
    result: Finish
    points: str


@dataclass(frozen=True)
class Results:
    frame: Frame
    house: House
    rows: tuple[Row, ...] = ()

    @property
    def has_prizes(self) -> bool:
        return any(one.prize or one.is_hidden or one.bounties or one.gift for one in (row.result for row in self.rows))

    @property
    def has_points(self) -> bool:
        return any(row.points for row in self.rows)


def of_event(read: Reader, code: str, options: Options) -> Results:
    return _results(read, selectors.event_named(read, code), options.most_rows)


def of_venue(read: Reader, code: str, options: Options) -> Results:
    house = read(states.house, selectors.venue_named(code))
    if event_id := selectors.last_finished(read, house.pk):
        return _results(read, event_id, options.most_rows)
    message = Message("No recent results", "They appear when a tournament has finished.")
    return Results(Frame(house.name, "Results", reverse("events", args=[code]), "All events", message), house)


def _results(read: Reader, event_id: int, most: int) -> Results:
    event, field = read(listing.listing, event_id), read(states.summary, event_id)
    house, about = event.house, [day(event.starts_at, event.house)]
    if message := _why_none(read, event):
        return Results(Frame(event.name, about[0], reverse("play", args=[event.code]), "Event page", message), house)
    about = ["Results" if event.is_over else "Results so far", *about, words.counted(field.entries, "entry", "entries")]
    about += [f"{house.money(field.pool)} in prizes"] * bool(field.pool)
    frame = Frame(event.name, " · ".join(about), reverse("public-results", args=[event.code]), "Full results")
    return Results(frame, house, _rows(read, event_id, most))


def _why_none(read: Reader, event: Listing) -> Message | None:
    if event.status == Event.Status.CANCELLED:
        return Message("This event was cancelled")
    if event.is_bagged:
        return event_list.ending(read, event)
    if not event.has_started or event.awaits_bags:
        return Message("No results yet", f"Play starts {words.start(event)}.")
    if event.is_flight:
        return Message("No results yet", "Places are given once the flights have come together.")
    return None if read(finishes.finishes, event.pk) else Message("Nobody is out yet")


def _rows(read: Reader, event_id: int, most: int) -> tuple[Row, ...]:
    finished, scored = read(finishes.finishes, event_id), read(league.points, event_id)
    won = scored.by_entry if scored else {}
    rows = [
        Row("=" * result.tied + ordinal(result.place), entrant, result, points(won[pk]) if pk in won else "")
        for pk, entrant in read(selectors.entrants, event_id).items()
        if (result := finished.get(pk))
    ]
    return tuple(sorted(rows, key=lambda row: row.result.place)[:most])
