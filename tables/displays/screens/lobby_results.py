"""The winner's screen, and everybody's place."""

from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from tables.displays.selectors import finishes, lobby
from tables.displays.selectors.finishes import Finish
from tables.displays.selectors.listing import Listing
from tables.displays.selectors.lobby import Ending
from tables.live import states
from tables.live.store import Reader
from tournaments.core.filters import day, ordinal
from tournaments.models import Event

MOST_IN_LARGE_TYPE = 4  # names


@dataclass(frozen=True)
class Placed:
    rank: str
    name: str
    result: Finish


@dataclass(frozen=True)
class Winners:
    title: str
    names: tuple[str, ...] = ()  # none if nobody won, or if too many did to name them all in large type
    instead: str = ""  # of names
    won: str = ""
    also: str = ""  # gifts and bounties
    how: str = ""
    has_trophy: bool = True


@dataclass(frozen=True)
class Results:
    winners: Winners
    totals: str
    places: tuple[Placed, ...]


def project(read: Reader, event: Listing) -> Results | None:
    finished, field = read(finishes.finishes, event.pk), read(states.summary, event.pk)
    places = tuple(
        Placed("=" * result.tied + ordinal(result.place), name, result)
        for pk, name in read(lobby.placed, event.pk)
        if (result := finished.get(pk))
    )
    if not places:
        return None
    totals = [day(event.starts_at, event.house), f"{field.entries:,} entr{pluralize(field.entries, 'y,ies')}"]
    totals += [f"{event.house.money(field.pool)} in prizes"] * bool(field.pool)
    return Results(_winners(event, read(lobby.ending, event.pk), places), " · ".join(totals), places)


def _winners(event: Listing, ending: Ending, places: tuple[Placed, ...]) -> Winners:
    if ending.by == Event.Ending.ABANDONED:
        shared = f"The last {ending.in_deal:,} players shared the prizes"
        return Winners("No winner", instead="Play was abandoned", how=shared, has_trophy=False)
    seated = [one for one in places if one.result.seat]
    best = seated or [one for one in places if one.result.place == places[0].result.place]
    are_named = len(best) <= MOST_IN_LARGE_TYPE
    return Winners(
        title=f"Seat winner{pluralize(best)}" if seated else "Joint winners" if len(best) > 1 else "Winner",
        names=tuple(one.name for one in best) if are_named else (),
        instead="" if are_named else f"{len(best):,} players",
        won=_for_all(best, [_won(event, one.result) for one in best], " each"),
        also=_for_all(best, [_also(event, one.result) for one in best]),
        how=_how(ending),
    )


def _for_all(best: list[Placed], theirs: list[str], each: str = "") -> str:
    """Only what is true of every one of them. The list of places has the rest."""
    return theirs[0] + each * (len(best) > 1) if theirs[0] and len(set(theirs)) == 1 else ""


def _won(event: Listing, result: Finish) -> str:
    if result.seat:
        return "A seat" + f" + {event.house.money(result.cash)}" * bool(result.cash)
    return event.house.money(result.cash) if result.cash else ""


def _also(event: Listing, result: Finish) -> str:
    bounties = f"{event.house.money(result.bounties)} in bounties" if result.bounties else ""
    return " + ".join(filter(None, (result.gift[:1].upper() + result.gift[1:], bounties)))


def _how(ending: Ending) -> str:
    if ending.in_deal:
        return f"After a deal between the last {ending.in_deal:,} players"
    return "Decided on chip counts" if ending.by == Event.Ending.TIME else ""
