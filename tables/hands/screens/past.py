"""The list of past hands, and the page that steps through one."""

from typing import NamedTuple, TypedDict

from django.core.paginator import Page, Paginator

from rules_engine.hands import hand as engine
from rules_engine.hands.pots import Pot, pots
from rules_engine.structure.variants import Variant
from tables.dealer.screens.parts import Share, shares
from tables.hands.selectors import hand_history, hands
from tables.models import Hand
from tournaments.models import Event

PAGE = 50
_ENDINGS: dict[str, str] = {
    Hand.Status.SETTLED: "The chips are awarded.",
    Hand.Status.MISDEAL: "All chips are back with their players.",
    Hand.Status.DROPPED: "The stacks stay as they were before the deal.",
}


class Listed(NamedTuple):
    hand: Hand
    shares: tuple[Share, ...] = ()  # of the main pot
    is_knockout: bool = False
    why_unsettled: str = ""


class HandsPage(TypedDict):
    page: Page[Hand]
    rows: list[Listed]
    chosen: int | None
    tabs: list[tuple[int, bool]]  # each table's number, and whether it is the chosen one


class Player(NamedTuple):
    seat: engine.Seat
    name: str
    style: str
    has_button: bool
    is_to_act: bool
    stack: int
    out: str  # why they are no longer in the hand
    won: int = 0  # over the whole hand, at its last step; a loss is negative


class Step(NamedTuple):
    words: str
    rule: str
    is_current: bool
    is_ahead: bool


class ReplayPage(TypedDict):
    hand: Hand
    played: engine.Hand  # as it stood after the current step
    game: str  # if the event's structure names games
    is_end: bool
    heading: str
    players: list[Player]
    pots: list[Pot]
    steps: list[Step]
    step_back: int
    step_on: int
    awards: list[tuple[str, tuple[Share, ...]]]  # by pot
    uncalled: list[tuple[str, int]]  # by player
    forfeited: list[tuple[str, int]]


def hands_page(event: Event, chosen: int | None, page_number: str | None) -> HandsPage:
    page = Paginator(hand_history.of_event(event, chosen).reverse(), PAGE).get_page(page_number)
    names = hand_history.entry_names(event)
    numbers = list(event.tables.exclude(hands=None).order_by("number").values_list("number", flat=True))
    return HandsPage(
        page=page,
        rows=[_listed(event, hand, names) for hand in page],
        chosen=chosen,
        tabs=[(number, number == chosen) for number in numbers] if len(numbers) > 1 else [],
    )


def replay_page(hand: Hand, step: int | None) -> ReplayPage:
    """The steps are the deal, each of the dealer's taps, and then the final stacks."""
    names, outcome = hands.names(hand), hand.outcome
    steps = hand_history.steps(hand, names)
    lines = [*((one.words, one.rule) for one in steps), (_ENDINGS[hand.status], "")]
    at = min(step or len(lines), len(lines))
    is_end = at == len(lines)
    played = steps[-1 if is_end else at - 1].hand
    players = [_player(played, seat, names[seat.number]) for seat in played.seats]
    return ReplayPage(
        hand=hand,
        played=played,
        game=Variant.of(played.setup.game, played.setup.limit).name * hand.table.event.structure.is_mixed,
        is_end=is_end,
        heading="Final stacks" if is_end else _heading(played),
        players=_at_the_end(hand, players) if is_end else players,
        pots=[] if is_end else pots(played),
        steps=[Step(words, rule, number == at, number > at) for number, (words, rule) in enumerate(lines, 1)],
        step_back=max(1, at - 1),
        step_on=at + 1,
        awards=[(result.pot.name, shares(result, names)) for result in outcome.pots] if outcome else [],
        uncalled=[(names[seat], chips) for seat, chips in outcome.uncalled.items()] if outcome else [],
        forfeited=[(names[seat], chips) for seat, chips in outcome.forfeited.items()] if outcome else [],
    )


def _listed(event: Event, hand: Hand, names: dict[int, str]) -> Listed:
    if hand.status != Hand.Status.SETTLED or (outcome := hand.outcome) is None:
        return Listed(hand, why_unsettled="Misdeal" if hand.status == Hand.Status.MISDEAL else "Not tracked to the end")
    won = shares(outcome.pots[0], hand_history.by_seat(hand, names)) if outcome.pots else ()
    return Listed(hand, won, is_knockout=bool(outcome.knockouts) and not event.is_cash)


def _heading(played: engine.Hand) -> str:
    if played.skipped:
        return "The result"
    if played.to_act:
        return played.street.label
    return "Showdown" if played.phase == engine.Phase.SHOWDOWN else "Betting is over"


def _player(played: engine.Hand, seat: engine.Seat, name: str) -> Player:
    is_to_act = seat.number == played.to_act
    style = ("break-row" if is_to_act else "") if seat.live else "muted"
    out = "Lost" if _lost_unseen(played, seat) else (seat.out or "").capitalize()
    return Player(seat, name, style, seat.number == played.setup.button_seat, is_to_act, seat.stack, out)


def _lost_unseen(played: engine.Hand, seat: engine.Seat) -> bool:
    """In the betting that was skipped, where nobody said whether they folded or were beaten."""
    left = {move.seat for move in played.moves if move.verb in (engine.Verb.FOLD, engine.Verb.MUCK)}
    is_beaten = seat.number in played.gave_up or any(lost.seat == seat.number for lost in played.losses)
    return played.skipped and is_beaten and seat.number not in left and seat.out not in (None, engine.State.DEAD)


def _at_the_end(hand: Hand, players: list[Player]) -> list[Player]:
    """A count is neither a win nor a loss. In a hand that was dropped it is lost with the bets."""
    if outcome := hand.outcome:
        before, after = {one.seat.number: one.seat.starting_stack for one in players}, outcome.stacks
    else:
        before = after = {one.seat: one.stack for one in hand.setup.players}
    won = {seat: stack - before[seat] for seat, stack in after.items()}
    return [
        one._replace(stack=after[one.seat.number], won=won[one.seat.number], is_to_act=False, style="")
        for one in players
    ]
