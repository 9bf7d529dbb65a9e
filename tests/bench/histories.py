"""The hands of a PHH file, each as a table would deal and play it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from math import gcd

from rules_engine.errors import Refusal
from rules_engine.games import Game, Limit
from rules_engine.hands.actions import Award, Show
from rules_engine.hands.hand import Hand, Phase
from rules_engine.hands.next_deal import Stakes, setup_for
from rules_engine.hands.outcome import outcome
from rules_engine.hands.phh.fields import read_actions, read_rules, read_setup, read_winners
from rules_engine.hands.phh.files import MOST_BYTES, read_records
from rules_engine.hands.phh.notation import Replay, carry_out
from rules_engine.hands.play import act, play
from rules_engine.hands.winnings import undecided
from rules_engine.room.button import Positions, next_hand
from rules_engine.rules.rulebook import preset
from rules_engine.structure.blinds import CHIP_VALUES, MAX_CHIPS, Level

MOST_SEATS = 10
MOST_GUESSES = 5_000
RULINGS = {"_absent", "_penalised", "_posts", "_dead_hands", "_left_in", "_forfeited", "_misdeal"}


class LeftOut(Exception):
    """Why a hand is not one to enter."""


@dataclass(frozen=True)
class History:
    """Player pN sits in seat N."""

    name: str
    stakes: Stakes
    before: Positions  # from which the table moves on to this hand's
    played: Hand
    finishing_stacks: list


@dataclass
class File:
    hands: list = field(default_factory=list)
    left_out: dict = field(default_factory=lambda: defaultdict(list))  # the hands' names, by why
    faults: list = field(default_factory=list)

    @property
    def why_left_out(self):
        return "; ".join(f"{why}: {', '.join(names)}" for why, names in self.left_out.items())


def read(path):
    """Refuses a file that has no hand to enter."""
    try:
        with path.open("rb") as opened:
            records = read_records(opened.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None
    found = File()
    for record in records:
        try:
            if isinstance(record.fields, Refusal):
                raise record.fields
            found.hands.append(_history(record.name, record.fields))
        except LeftOut as why:
            found.left_out[str(why)].append(record.name)
        except Refusal as refusal:
            found.faults.append(f"Hand {record.name} cannot be replayed: {refusal.message}")
    if not found.hands:
        raise Refusal(f"has no hand to enter. {found.faults[0] if found.faults else f'Left out, {found.why_left_out}'}")
    return found


def agree(stacks, recorded):
    """Some histories split an odd chip in halves, and a table gives it to one player."""
    return all(abs(ours - theirs) < 1 for ours, theirs in zip(stacks, recorded, strict=True))


def _history(name, fields):
    if fields.get("variant", "NT") != "NT":
        raise LeftOut("not no-limit Hold'em")
    setup, rules = read_setup(fields), read_rules(fields, lambda name: preset(name).rulebook.betting)
    _require_a_usual_deal(setup, fields)
    recorded = _recorded_stacks(fields, len(setup.players))
    try:
        written = _replay(setup, rules, fields, recorded)
    except Refusal:
        if recorded:
            raise
        raise LeftOut("against the rules, and with no result") from None
    if outcome(written) is None:
        raise LeftOut("not played to a result")
    stakes, before, played = _at_a_table(written, fields, recorded)
    return History(name, stakes, before, played, recorded or _stacks(written))


def _require_a_usual_deal(setup, fields):
    if (setup.game, setup.limit) != (Game.HOLDEM, Limit.NO_LIMIT):
        raise LeftOut("not no-limit Hold'em")
    if setup.straddles:
        raise LeftOut("straddled")
    if len(setup.players) > MOST_SEATS:
        raise LeftOut(f"more than {MOST_SEATS} players")
    if any(fields.get(name) for name in RULINGS):
        raise LeftOut("with an absence, a post or a ruling")
    if max(setup.big_blind, setup.ante, *(player.stack for player in setup.players)) > MAX_CHIPS:
        raise LeftOut("more chips than a table holds")


def _recorded_stacks(fields, players):
    stacks = fields.get("finishing_stacks")
    are_numbers = isinstance(stacks, list) and all(type(stack) in (int, float) for stack in stacks)
    if stacks is not None and not (are_numbers and len(stacks) == players):
        raise Refusal(f"finishing_stacks must list {players} numbers")
    return stacks


def _stacks(hand):
    return (result := outcome(hand)) and [result.stacks[seat] for seat in sorted(result.stacks)]


def _replay(setup, rules, fields, recorded):
    replay = Replay(play(setup, [], rules, label="p{}"))
    for line in read_actions(fields):
        replay = carry_out(replay, line)
    if replay.hand.phase is not Phase.SHOWDOWN or not replay.all_dealt_in:
        return replay.hand
    shows = [Show(seat.number, replay.holes[seat.number]) for seat in replay.hand.live]
    hand = _after(replay.hand, [*shows, *read_winners(fields)])
    return _with_winners(hand, recorded) if recorded and undecided(hand) else hand


def _with_winners(hand, recorded):
    """The cards are not all known, so the stacks have to say who won."""
    choices = [
        [Award(pot.index, seats) for ways in range(1, MOST_SEATS + 1) for seats in combinations(pot.claimants, ways)]
        for pot in undecided(hand)
    ]
    for awards in islice(product(*choices), MOST_GUESSES):
        with suppress(Refusal):
            if agree(_stacks(awarded := _after(hand, awards)), recorded):
                return awarded
    raise Refusal("neither its cards nor its finishing_stacks say who won")


def _after(hand, actions):
    for action in actions:
        hand = act(hand, action)
    return hand


def _at_a_table(written, fields, recorded):
    """A table has one ante, its own least bet and the usual chips. They have to give the same result."""
    setup = written.setup
    stacks, last = {player.seat: player.stack for player in setup.players}, len(setup.players)
    # A dead small blind falls on the empty seat after the button.
    before = Positions(last, 1, 2, dealt=False) if setup.small_blind_seat else Positions(last - 1, last, last + 1)
    small_blind = min(max(setup.small_blind, 1), setup.big_blind)
    level = Level(small_blind=small_blind, big_blind=setup.big_blind, ante=setup.ante, minutes=600)
    for chip in _chips(written, level, fields):
        stakes = Stakes(setup.game, setup.limit, setup.ante_kind, level, 0, chip)
        with suppress(Refusal):
            dealt = setup_for(stakes, next_hand(before, stacks), stacks, (), two_left=last == 2)
            if _stacks(played := _replay(dealt, written.rules, fields, recorded)) == _stacks(written):
                return stakes, before, played
    raise LeftOut("blinds, antes or chips that no table has")


def _chips(written, level, fields):
    """What the smallest chip may be: the file's own, or else the largest that makes every amount in the hand."""
    blinds = gcd(level.small_blind, level.big_blind, level.ante)
    unit = gcd(blinds, *(move.to for move in written.moves), *(seat.starting_stack for seat in written.seats))
    stated = [chip for chip in CHIP_VALUES if chip == fields.get("_smallest_chip") and blinds % chip == 0]
    return stated + [chip for chip in reversed(CHIP_VALUES) if unit % chip == 0]
