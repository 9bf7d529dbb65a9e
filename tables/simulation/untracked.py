"""Bots at a game that the tablet does not track. Their dealer is in seats mode, and counts after every hand."""

from dataclasses import dataclass, replace
from random import Random

from rules_engine.errors import Refusal
from rules_engine.games import AnteKind
from rules_engine.hands import stand_in
from rules_engine.hands.outcome import Outcome
from rules_engine.hands.setup import Setup
from rules_engine.structure.blinds import Break
from rules_engine.structure.variants import Variant
from tables.dealer.services import seats_mode
from tables.floor.services import busts, stacks
from tables.hands.services import modes
from tables.mixed import selectors as mixed
from tables.models import EventTable
from tables.seating.selectors import at_table
from tournaments.core.change import EventChange


@dataclass(frozen=True)
class UntrackedHand:
    """Nothing stores it but the counts and the busts."""

    table: int
    game: Variant
    setup: Setup
    outcome: Outcome
    entries: dict[int, int]  # by seat


def is_on(change: EventChange, table: EventTable) -> bool:
    """Whether the table's next hand has to be begun in seats mode."""
    if table.in_action_mode:
        return mixed.in_the_way(change.event, table) is not None
    if not change.event.structure.is_mixed:
        return False
    programme, games = mixed.Programme.of(change.event, change.event.announced_stage), table.games
    return not (programme.last_begun(games, games.place).is_tracked and programme.game(games.place).is_tracked)


def next_hand(change: EventChange, table: EventTable, seed: object) -> UntrackedHand | None:
    """Begins a hand and plays it or, if its game is tracked, goes to action mode to deal it."""
    event = change.event
    if isinstance(event.stage, Break) or table.seats.exclude(hand=None).exists():
        raise Refusal("The table is waiting.")
    if table.in_action_mode:
        seats_mode.require_may_deal(change, table)
        modes.stop_tracking(change, table)
    else:
        seats_mode.next_hand(change, table, table.hand_number)
    seats = {seat.number: seat.entry for seat in at_table.seats(table)}
    game, level = mixed.Programme.of(event, event.announced_stage).played(table.games.place)
    if game.is_tracked:
        modes.track(change, table, {entry.pk: entry.chips for entry in seats.values()})
        return None
    if table.positions is None or len(seats) < 2:
        raise Refusal("A hand needs two players at the table.")
    rng, chips = Random(f"{seed} {table.pk} {change.now}"), {number: entry.chips for number, entry in seats.items()}
    setup = stand_in.setup(game, level, AnteKind(event.ante_kind), table.positions, chips, rng)
    setup = replace(setup, smallest_chip=event.structure.smallest_chip(event.announced_stage))
    entries = {player.seat: seats[player.seat].pk for player in setup.players}
    hand = UntrackedHand(table.number, game, setup, stand_in.played(setup, event.rulebook.betting, rng), entries)
    _report(change, table, hand)
    return hand


def _report(change: EventChange, table: EventTable, hand: UntrackedHand) -> None:
    entry, out = hand.entries, hand.outcome.knockouts
    stacks.count(change, table, {entry[seat]: chips for seat, chips in hand.outcome.stacks.items() if chips})
    if out:
        had = {entry[one.seat]: one.starting_stack for one in out}
        apart = {entry[one.seat]: [entry[one.by[0]]] for one in out if one.by != out[0].by}
        busts.bust(change, table, had, [entry[seat] for seat in out[0].by], apart)
