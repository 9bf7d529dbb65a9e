"""Going out, coming back, and the bounties that follow."""

from rules_engine.errors import Refusal
from rules_engine.room.seating import Spot
from tables.bounties.services import knockouts
from tables.floor.services import busts, comebacks
from tables.hands.selectors import hands
from tables.history.actions import moves
from tables.history.blockers import closing_of
from tables.history.declaration import Alters, Declared, Facts, Undo
from tables.history.phrases import listed
from tables.models import Seat
from tables.seating.services import seats, tables
from tournaments.bounties.selectors import ledger
from tournaments.core.change import EventChange
from tournaments.entries.services import entries
from tournaments.models import Action, ChipChange, Entry, LogEntry
from tournaments.results.services import results

_TAKEN_OUT = {
    ChipChange.Why.FORFEIT: "could not cover the blind",
    ChipChange.Why.PENALTY: "forfeited their last chips",
    ChipChange.Why.LEFT: "left for good",
    ChipChange.Why.GIVEN_UP: "gave up their stack",
    ChipChange.Why.DISQUALIFIED: "was taken out of play",
}
_PUT_BACK = "The floor can undo what came after, or find the player and choose Put back in play."


def _busted(facts: Facts) -> str:
    how = _TAKEN_OUT.get(facts.data.get("why", ""), "busted")
    return f"{facts.who} {how} at table {facts.data['table']}"


def _bounty_cancelled(facts: Facts) -> str:
    hunted = facts.data["on"]
    hunters = listed([name for pk, name in facts.names.items() if pk != hunted])
    return f"The bounty on {facts.names[hunted]} was taken back from {hunters}"


def _put_back_after_a_move(later: LogEntry) -> str:
    return _PUT_BACK if any(later.action == move.action for move in moves.DECLARED) else ""


def _recorded_their_place(step: LogEntry) -> bool:
    """Only a tournament's comeback that recorded where the player had stood can put them back there."""
    return "out_before" in step.data


def _unbust(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    by_id = {entry.pk: entry for entry in concerned}
    # Until the table deals again, the players of a tracked hand go back to waiting for the dealer's word.
    table = tables.numbered(change, step.data["table"])
    last = hands.latest(table)
    hand = last if last and last.number == step.data.get("hand") and not last.final else None
    if hand:
        tables.open_table(change, table, as_it_was=True)
    hunters: list[Entry] = []
    for was in step.data["was"]:
        entry = by_id[was["entry"]]
        voided = entry.log.filter(action=Action.CHIPS_VOIDED, pk__gt=step.pk) if was["chips"] else []
        entry.chips = chips = max(0, was["chips"] - sum(one.data["chips"] for one in voided))
        entries.require_no_later_entry(change, entry)
        try:
            entries.make_room(change, entry, step)
            seat = Seat(
                entry=entry, presence=Seat.Presence.PRESENT, locked=was["locked"], deals=was["deals"], hand=hand
            )
            seat.needs_count = not was.get("tracked", True)
            seats.fill(change, [(seat, Spot(*was["spot"]))], as_it_was=True)
        except Refusal as refusal:
            raise Refusal(f"{refusal.message} {_PUT_BACK}") from refusal
        hunters += ledger.credited(entry) if change.event.bounty else []
        results.remove_bust(change, entry, chips)
        if why := busts.chips_left_play(step, entry):
            ChipChange.objects.create(entry=entry, amount=chips, why=why, at=change.now)
    knockouts.point_out_overpaid(change, hunters)


def _send_out_again(change: EventChange, step: LogEntry, concerned: list[Entry]) -> None:
    comebacks.take_back(change, step, concerned[0])


DECLARED = (
    Declared(Action.BUST_CLAIMED, "The desk asked table {table} whether {who} is out"),
    Declared(Action.BUST_DENIED, "{who} is still in, at table {table}"),
    Declared(
        Action.BUSTED,
        _busted,
        Undo(_unbust, blocked_by=(closing_of(lambda step: {step.data["table"]}),), other_way=_put_back_after_a_move),
        alters=Alters.STANDING,
    ),
    Declared(
        Action.REINSTATED,
        "{who} was put back in play at table {table} seat {seat}",
        Undo(_send_out_again, offered=_recorded_their_place),
        alters=Alters.STANDING,
    ),
    Declared(
        Action.BOUGHT_BACK,
        "{who} came back with a rebuy, at table {table} seat {seat}",
        Undo(_send_out_again, by_desk=True),
        alters=Alters.STANDING,
    ),
    Declared(Action.BUSTS_REORDERED, "{who} went from place {was} to place {place}"),
    Declared(Action.KNOCKOUT_CREDITED, "The knockout of {who} was credited"),
    Declared(Action.BOUNTY_CANCELLED, _bounty_cancelled),
)
