"""Entering a fact that is not about a hand, through the work of the route that it is named after."""

from collections.abc import Callable, Mapping

from rules_engine.errors import Refusal
from tables.facts import kinds
from tables.facts.selectors import as_it_was
from tables.facts.services import dealing, listing, overtaken
from tables.history.phrases import listed
from tables.mixed import services as mixed
from tables.mixed import stale_stacks
from tables.models import EventTable, Fact, Seat
from tournaments.core.change import EventChange
from tournaments.core.inputs.sources import Data
from tournaments.models import Entry

Kind = Fact.Kind
Works = Mapping[str, Callable[[EventChange, EventTable, Data], str]]
# These follow their player, so they hold at a table that has broken since.
_ABOUT_A_PLAYER = {Kind.BUST, Kind.UNDO_BUST, Kind.BUY, Kind.LEAVE, Kind.GIVE_UP, Kind.PENALISE, Kind.COUNT, Kind.BAG}
_SPENT_WITH_THE_TABLE = {Kind.NEXT_HAND, Kind.BUTTON, Kind.PRESENCE, Kind.STILL_IN, Kind.MODE, Kind.GAME, Kind.END_CALL}


def enter(change: EventChange, table: EventTable, fact: Fact, waiting: list[Fact], works: Works) -> str:
    if fact.kind in kinds.BUTTONS and table.in_action_mode and as_it_was.has_lost_its_button(table, fact):
        return dealing.place_old_button(table, fact)
    if (said := _needs_nothing(change, table, fact)) is not None:
        return said
    if not table.is_open and fact.kind not in _ABOUT_A_PLAYER:
        raise Refusal(f"Table {table.number} is not in play.")
    if fact.kind in kinds.PLAY:
        overtaken.question_deal(change, table, fact)
    stale_stacks.as_it_was(change, table)
    before, form = table.positions_data, fact.as_form
    form["seen"] = table.hand_number  # a fact names no screen
    if fact.kind == Kind.BAG:
        form.setlist("bag", [*form.getlist("bag"), *map(str, as_it_was.own_bags(table, fact))])
    said = works[fact.kind](change, table, form)
    fact.done = {"log": change.first_logged and change.first_logged.pk, "from": before, "to": table.positions_data}
    if table.positions_data != before:
        fact.done["turn"] = table.hand_number
    if fact.kind == Kind.MODE:
        _let_go(change, table, waiting[: waiting.index(fact)])
    return said


def _needs_nothing(change: EventChange, table: EventTable, fact: Fact) -> str | None:
    """What to say of a fact that is already so, or that something newer has overtaken."""
    if not table.is_open and fact.is_late and fact.kind in _SPENT_WITH_THE_TABLE:
        return ""
    named = fact.numbers("entry")
    match fact.kind:
        case Kind.NEXT_HAND | Kind.BUTTON if fact.is_late and not table.in_action_mode:
            newer = as_it_was.others_since(table, fact, *as_it_was.NEW_BUTTON).filter(data__table=table.number)
            if not newer.exists():
                return None
            if fact.kind == Kind.NEXT_HAND and change.event.structure.rotation:
                mixed.next_hand(change, table, table.seats.count())  # the hand was played all the same
            return "The floor has placed the button since."
        case Kind.MODE if fact.value("mode") == table.mode and not named:
            return ""
        case Kind.BUST if named:
            found = list(change.event.entries.filter(pk__in=named).select_related("player"))
            if found and all(entry.status == Entry.Status.BUSTED for entry in found):
                return f"{listed([entry.name for entry in found])} {'is' if len(found) == 1 else 'are'} already out."
        case Kind.PRESENCE if named:
            seat = table.seats.filter(entry=named[0]).first()
            if seat is None:
                return "" if fact.is_late else None
            is_here, is_away = seat.is_present and seat.away_from is None, seat.presence == Seat.Presence.AWAY
            return "" if (is_here if fact.value("here") == "1" else is_away) else None
    return None


def _let_go(change: EventChange, table: EventTable, earlier: list[Fact]) -> None:
    """What could not be entered before a change of mode stays listed, but holds nothing up."""
    if not earlier:
        return
    for fact in earlier:
        fact.holds = False
    Fact.objects.filter(pk__in=[fact.pk for fact in earlier]).update(holds=False)
    held = [fact for fact in earlier if fact.kind in kinds.IN_HAND and fact.status == Fact.Status.WAITING]
    listing.mark(held, Fact.Status.REFUSED, "The table changed mode before this could be entered.")
    listing.show(change, table)
