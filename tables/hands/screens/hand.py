"""A tracked hand on its tablet. Every bet draws this, from states that are already kept."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from markupsafe import Markup

from rules_engine.games import AnteKind, Game, Limit
from rules_engine.hands import hand as engine
from rules_engine.hands.options import Options, options
from rules_engine.hands.pots import Pot, uncalled
from rules_engine.hands.setup import Setup
from rules_engine.hands.showdown import all_turned_up, showing_order
from rules_engine.hands.winnings import PotResult, pot_results
from rules_engine.room.button import Positions
from tables.dealer.screens import parts
from tables.dealer.screens.parts import Button, PotLine, Pots, opens
from tables.dealer.selectors import table
from tables.dealer.selectors.state import Loan, Serving, Sitter
from tables.hands.screens import betting
from tables.hands.selectors.state import LiveHand, live_hand
from tables.live.store import Reader
from tables.seating.selectors import layout
from tournaments.core.controls import sheet

MOST_POTS_SHOWN = 3
HANDS_WITH_A_HINT = 3
_STATES = {
    engine.State.ALL_IN: "All-in",
    engine.State.FOLDED: "Folded",
    engine.State.DEAD: "Dead hand",
    engine.State.MUCKED: "Mucked",
}
_HIGH, _HIGH_AND_LOW = (("high", ""),), (("high", "High"), ("low", "Low, if there is one"))
_NOTHING = Markup('type="button" aria-disabled="true"')


class Place(NamedTuple):
    """A chair during a hand. Its player is the one who was dealt in, whoever has the seat now."""

    number: int
    x: int
    y: int
    has_button: bool
    blind: str
    style: str
    does: Markup
    name: str
    state: str = ""
    stack: int | None = None
    bet: int = 0
    cards: tuple[str, ...] = ()
    penalty: Serving | None = None
    moves_after: bool = False


class Countdown(NamedTuple):
    seat: int
    ends: datetime
    time_up: Button


class Split(NamedTuple):
    pot: Pot
    claimants: tuple[tuple[int, str], ...]
    halves: tuple[tuple[str, str], ...]  # the name of each field, and its legend


@dataclass(frozen=True)
class Hand:
    loan_id: int
    pk: int
    version: int
    places: tuple[Place, ...]
    street: str
    about: str
    board: tuple[str, ...]
    pots: Pots
    all_pots: Pots | None  # if the felt has no room for them
    countdown: Countdown | None
    hint: str
    last: str
    corners: tuple[Button, Button]
    bar: tuple[Button, ...]
    raising: betting.Raising | None
    split: Split | None


def project(read: Reader, table_id: int) -> Hand | None:
    hand = read(live_hand, table_id)
    loan = read(table.state, table_id).loan if hand else None
    if hand is None or loan is None or loan.pk != hand.loan_id:
        return None
    played, results = hand.played, pot_results(hand.played)
    offer, halves = options(played), _HIGH_AND_LOW if played.setup.game is Game.OMAHA_HI_LO else _HIGH
    # Side pots are awarded first.
    pot = None if offer else next((result.pot for result in reversed(results) if not result.shares), None)
    pots, is_crowded = _pots(hand, results, pot), len(results) > MOST_POTS_SHOWN
    current = next((line for line in pots.lines if line.is_current), None)
    countdown, last = _countdown(hand, offer), hand.says or (hand.last_step if hand.has_taps else "")
    return Hand(
        loan_id=loan.pk,
        pk=hand.pk,
        version=hand.version,
        places=_places(loan, hand, offer, pot),
        street=played.street.label if offer else "Showdown",
        about=f"hand {hand.number} · {_stakes(played.setup)}",
        board=tuple(played.board),
        pots=pots._replace(lines=(current or pots.lines[-1],)) if is_crowded else pots,
        all_pots=pots if is_crowded else None,
        countdown=countdown,
        hint=_hint(hand, pot, len(results), has_last=bool(last)),
        last="" if pot else last,
        corners=(parts.call_button(loan), parts.to_seats_mode(loan)),
        bar=betting.bar(hand, offer),
        raising=betting.raising(hand, offer),
        split=Split(pot, tuple((seat, hand.names[seat]) for seat in sorted(pot.claimants)), halves) if pot else None,
    )


def _stakes(setup: Setup) -> str:
    if setup.limit is Limit.FIXED_LIMIT:
        bets = f"bets {setup.least_bet:,} and {setup.late_bet:,}"
    else:
        bets = f"{setup.small_blind:,} / {setup.big_blind:,}"
    return bets + f", {'BB ' * (setup.ante_kind is AnteKind.BIG_BLIND)}ante {setup.ante:,}" * bool(setup.ante)


def _countdown(hand: LiveHand, offer: Options | None) -> Countdown | None:
    if offer is None or hand.clock_called_at is None:
        return None
    ends = hand.clock_called_at + timedelta(seconds=hand.played.rules.clock_seconds)
    return Countdown(offer.seat, ends, Button("Time is up", betting.enters(hand, "rule", what="time_up")))


def _hint(hand: LiveHand, pot: Pot | None, pots: int, *, has_last: bool) -> str:
    if pot is None:
        return "Tap a player to fold everybody before them." * (not has_last and hand.number <= HANDS_WITH_A_HINT)
    first = None if all_turned_up(hand.played) else next(iter(showing_order(hand.played)), None)
    which = "the pot" if pots == 1 else pot.name.lower() if pot.index else "the main pot"
    return f"{f'Seat {first} shows first.' if first else 'All hands face up.'} Tap who wins {which}."


def _pots(hand: LiveHand, results: list[PotResult], awarding: Pot | None) -> Pots:
    def line(result: PotResult) -> PotLine:
        pot, names_seats = result.pot, not result.shares and (len(results) > 1 or awarding is not None)
        seats = f"seat{'s' * (len(pot.claimants) != 1)} {', '.join(map(str, sorted(pot.claimants)))}"
        name = "Pot" if len(results) == 1 else f"{pot.name}:"
        return PotLine(name, pot.amount, parts.shares(result, hand.names), seats * names_seats, pot == awarding)

    return Pots(tuple(map(line, results)), tuple(uncalled(hand.played).items()))


def _places(loan: Loan, hand: LiveHand, offer: Options | None, pot: Pot | None) -> tuple[Place, ...]:
    setup = hand.played.setup
    positions = Positions(setup.button_seat, setup.small_blind_seat or 0, setup.big_blind_seat)
    return tuple(
        _dealt_in(chair, hand, offer, pot) if chair.number in hand.entries else _not_dealt_in(chair, loan)
        for chair in layout.chairs(loan, loan.sitters, positions)
    )


def _not_dealt_in(chair: layout.Chair[Sitter], loan: Loan) -> Place:
    does = sheet("cash-seat", loan.pk, chair.number) if loan.terms.stake else _NOTHING
    where = chair.number, chair.x, chair.y, chair.button, chair.blind
    if chair.seat is None:
        return Place(*where, "empty", does, "Blocked" if chair.blocked else "Open")
    return Place(*where, "folded", does, chair.seat.name, "Not dealt in", penalty=chair.seat.penalty)


def _dealt_in(chair: layout.Chair[Sitter], hand: LiveHand, offer: Options | None, pot: Pot | None) -> Place:
    number, played = chair.number, hand.played
    player, to_act = played.seat(number), offer is not None and offer.seat == number
    stayed = chair.seat if chair.seat and chair.seat.entry_id == hand.entries[number] else None
    claims = pot is not None and number in pot.claimants
    does = _NOTHING
    if offer and player.live and not to_act:
        does = betting.enters(hand, do="fold_to", seat=number)
    elif pot and claims:
        has_low = played.setup.game is Game.OMAHA_HI_LO
        does = opens("split", number) if has_low else betting.enters(hand, do="award", pot=pot.index, high=number)
    return Place(
        number=number,
        x=chair.x,
        y=chair.y,
        has_button=chair.button,
        blind=chair.blind,
        style="folded" if not player.live else "to-act" if to_act else "claims" if claims else "",
        does=does,
        name=hand.names[number],
        state="To act" if to_act else _state(played, player),
        stack=player.stack,
        bet=player.bet,
        cards=() if to_act else tuple(player.cards or ()),
        penalty=stayed.penalty if stayed and not to_act else None,
        moves_after=stayed is None,
    )


def _state(played: engine.Hand, player: engine.Seat) -> str:
    if player.live and player.number in played.away:
        return "Away"
    acted_early = any(decision.seat == player.number for decision in played.held)
    return "Acted early" if acted_early else _STATES.get(player.state, "")
