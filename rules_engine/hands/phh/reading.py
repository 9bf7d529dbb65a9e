"""Replaying the hands in a PHH file, and saying where each one stands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules_engine.errors import Refusal
from rules_engine.hands.actions import Kill, Misdeal, Show
from rules_engine.hands.betting import leave_in
from rules_engine.hands.hand import Phase
from rules_engine.hands.options import options
from rules_engine.hands.outcome import outcome
from rules_engine.hands.phh.fields import (
    RulesByName,
    flag,
    read_actions,
    read_dead_hands,
    read_forfeits,
    read_left_in,
    read_rules,
    read_setup,
    read_skip,
    read_winners,
)
from rules_engine.hands.phh.files import Fields, Record, read_records
from rules_engine.hands.phh.notation import Replay, carry_out
from rules_engine.hands.play import play
from rules_engine.hands.results import check_loss, skip_to_result
from rules_engine.rules.toml_text import quoted

Answer = dict[str, Any]


@dataclass(frozen=True)
class Replayed:
    name: str
    answer: Answer  # `stacks`, or `to_act` with that player's options, or `error`


def replay_file(data: bytes, rules_by_name: RulesByName) -> Iterator[Replayed]:
    """Refuses a file that cannot be read at all. A bad hand is answered with its error."""
    return (Replayed(record.name, _answer_or_error(record, rules_by_name)) for record in read_records(data))


def replay_hand(fields: Fields, rules_by_name: RulesByName, name: str = "1") -> Answer:
    where = f"hand {name}"
    try:
        replay = Replay(play(read_setup(fields), [], read_rules(fields, rules_by_name), label="p{}"))
        lines = read_actions(fields)
        dead_hands, left_in = read_dead_hands(fields, len(lines)), read_left_in(fields, len(lines))
        for done, line in enumerate(lines):
            where = f"hand {name}, action {done + 1}: {quoted(line)}"
            replay = carry_out(_kill(_leave_in(replay, left_in, done), dead_hands, done), line)
        where = f"hand {name}"
        replay = _kill(_leave_in(replay, left_in, len(lines)), dead_hands, len(lines))
        return _standing(_conclude(replay, fields))
    except Refusal as refusal:
        return _error(refusal, where)


def _answer_or_error(record: Record, rules_by_name: RulesByName) -> Answer:
    if isinstance(record.fields, Refusal):
        return _error(record.fields, f"hand {record.name}")
    return replay_hand(record.fields, rules_by_name, record.name)


def _error(refusal: Refusal, where: str) -> Answer:
    return {"error": f"{refusal.message} ({where})", **({"rule": refusal.rule} if refusal.rule else {})}


def _leave_in(replay: Replay, left_in: list[tuple[int, int, int]], done: int) -> Replay:
    for before, seat, total in left_in:
        if before == done:
            replay = replace(replay, hand=leave_in(replay.hand, seat, total))
    return replay


def _kill(replay: Replay, dead_hands: list[tuple[int, int]], done: int) -> Replay:
    for before, seat in dead_hands:
        if before == done:
            replay = replay.after(Kill(seat))
    return replay


def _skip(replay: Replay, fields: Fields) -> Replay:
    losses, winners = read_skip(fields)
    if not winners:
        return replay
    for lost in losses:
        check_loss(replay.hand, lost)
    live = {replay.hand.live_seat(number).number for number in winners}
    return replace(replay, hand=skip_to_result(replay.hand, losses, live))


def _conclude(replay: Replay, fields: Fields) -> Replay:
    if flag(fields, "_misdeal"):
        return replay.after(Misdeal())
    replay = _skip(replay, fields)
    if replay.hand.phase is Phase.SHOWDOWN and replay.all_dealt_in:
        for seat in replay.hand.live:
            replay = replay.after(Show(seat.number, replay.holes[seat.number]))
    for award in read_winners(fields):
        replay = replay.after(award)
    for forfeit in read_forfeits(fields):
        replay = replay.after(forfeit)
    return replay


def _standing(replay: Replay) -> Answer:
    if replay.all_dealt_in and (result := outcome(replay.hand)):
        return {"stacks": list(result.stacks.values())}
    offer = options(replay.hand)
    if offer is None or replay.awaits_cards:
        return {"to_act": None}
    return {"to_act": offer.seat, "call_to": offer.call_to, "min_to": offer.min_to, "max_to": offer.max_to}
