"""What the tablet shows in action mode: the hand as it stands, or the table between hands."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from rules_engine.games import Game
from rules_engine.hands import hand as engine
from rules_engine.hands.history import history
from rules_engine.hands.options import options
from rules_engine.hands.pots import uncalled
from rules_engine.hands.showdown import all_turned_up, showing_order
from rules_engine.hands.sizes import preset_sizes
from rules_engine.hands.winnings import pot_results
from rules_engine.room import button
from rules_engine.structure import short_blinds
from tables.hands.selectors import hands
from tables.models import EventTable, Hand, Seat
from tables.seating.selectors import layout, room
from tournaments.models import Event

_STATES = {
    engine.State.ALL_IN: "All-in",
    engine.State.FOLDED: "Folded",
    engine.State.DEAD: "Dead hand",
    engine.State.MUCKED: "Mucked",
}


@dataclass(frozen=True)
class Place:
    """A chair during a hand. Its player is the one who was dealt in, whoever has the seat now."""

    chair: layout.Chair
    name: str
    player: engine.Seat | None
    state: str
    leaving: bool


def between_hands(event: Event, table: EventTable, hand: Hand | None, seats: list[Seat]) -> dict[str, Any]:
    coming = {seat.number: seat for seat in seats if seat.can_be_dealt and seat.entry.chips}
    positions, short = None, []
    if table.positions and len(coming) > 1:
        stacks = {number: seat.entry.chips for number, seat in coming.items()}
        newcomers = [number for number, seat in coming.items() if seat.from_waitlist]
        forfeits = short_blinds.before_the_deal(table.positions, stacks, room.level(event), event.rulebook, newcomers)
        positions, short = forfeits.positions, [coming[number] for number in forfeits.chips]
    seen: dict[str, Any] = {
        "chairs": layout.chairs(table, seats, positions),
        "short": short,
        "uncounted": [seat for seat in seats if seat.needs_count],
    }
    return seen | last_award(table, hand, seats)


def last_award(table: EventTable, hand: Hand | None, seats: list[Seat]) -> dict[str, Any]:
    """Until play goes on. It names the seats that the hand was played in, which is where the chips are pushed."""
    if hand is None or hand.final or (result := hand.outcome) is None:
        return {}
    won: Counter[int] = Counter()
    stayed = {seat.number for seat in seats if hand.entries.get(seat.number) == seat.entry_id}
    for share in (share for pot in result.pots for share in pot.shares if share.seat in stayed):
        won[share.seat] += share.amount
    return {
        "hand": hand,
        "awards": result.pots,
        "back": result.uncalled,
        "forfeited": result.forfeited,
        "names": hands.names(hand, seats),
        "won": {seat: chips for seat, chips in won.items() if seat not in result.forfeited},
        "out": hands.unconfirmed(table) if result.knockouts else [],
    }


def live(table: EventTable, hand: Hand, seats: list[Seat]) -> dict[str, Any]:
    played, names = hand.played(), hands.names(hand, seats)
    results, last = pot_results(played), hand.taps[-1] if hand.taps else {}
    seen = {
        "played": played,
        "names": names,
        "places": places(table, hand, played, names, seats),
        "pots": results,
        "back": uncalled(played),
        "last": last.get("says") or (history(played)[-1].words if last else ""),
    }
    if offer := options(played):
        holder = played.price.bettor or (played.setup.big_blind_seat if played.price.bet else None)
        can_fold_round = holder and holder != offer.seat and played.seat(holder).live and offer.to_call
        seen |= {
            "offer": offer,
            "calls_all_in": offer.call_to == played.seat(offer.seat).reach,
            "sizes": preset_sizes(played),
            "fold_round_to": holder if can_fold_round else None,
        }
        if last.get("clock"):
            seen["clock_ends"] = datetime.fromisoformat(last["at"]) + timedelta(seconds=played.rules.clock_seconds)
        return seen
    # Side pots are awarded first.
    return seen | {
        "pot": next((result.pot for result in reversed(results) if not result.shares), None),
        "shows_first": None if all_turned_up(played) else next(iter(showing_order(played)), None),
        "has_low": played.setup.game is Game.OMAHA_HI_LO,
    }


def places(table: EventTable, hand: Hand, played: engine.Hand, names: dict[int, str], seats: list[Seat]) -> list[Place]:
    setup, entries = played.setup, hand.entries
    positions = button.Positions(setup.button_seat, setup.small_blind_seat or 0, setup.big_blind_seat)
    held = {decision.seat for decision in played.held}
    found = []
    for chair in layout.chairs(table, seats, positions):
        if chair.number not in entries:
            name = chair.seat.entry.name if chair.seat else ""
            found.append(Place(chair, name, None, "Not dealt in" if name else "", leaving=False))
            continue
        player = played.seat(chair.number)
        state = "Acted early" if chair.number in held else _STATES.get(player.state, "")
        state = "Away" if player.live and chair.number in played.away else state
        stays = chair.seat is not None and chair.seat.entry_id == entries[chair.number]
        found.append(Place(chair, names[chair.number], player, state, leaving=not stays))
    return found
