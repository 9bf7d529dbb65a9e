"""The list of past hands, and the page that steps through one."""

from typing import NamedTuple, TypedDict

from django.core.paginator import Page, Paginator

from rules_engine.hands import hand as engine
from rules_engine.hands.pots import Pot, pots
from tables.dealer.screens.parts import Share, shares
from tables.hands.selectors import hand_history, hands
from tables.models import Hand
from tournaments.models import Event

PAGE = 50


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


class Step(NamedTuple):
    words: str
    rule: str
    is_current: bool
    is_ahead: bool


class ReplayPage(TypedDict):
    hand: Hand
    played: engine.Hand  # as it stood after the current step
    heading: str
    players: list[Player]
    pots: list[Pot]
    steps: list[Step]
    step_back: int
    step_on: int
    awards: list[tuple[str, tuple[Share, ...]]]  # by pot
    uncalled: list[tuple[str, int]]  # by player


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
    names, outcome = hands.names(hand), hand.outcome
    steps = hand_history.steps(hand, names)
    at = min(step or len(steps), len(steps))
    played = steps[at - 1].hand
    return ReplayPage(
        hand=hand,
        played=played,
        heading=_heading(played),
        players=[_player(played, seat, names[seat.number]) for seat in played.seats],
        pots=pots(played),
        steps=[Step(one.words, one.rule, number == at, number > at) for number, one in enumerate(steps, 1)],
        step_back=max(1, at - 1),
        step_on=at + 1,
        awards=[(result.pot.name, shares(result, names)) for result in outcome.pots] if outcome else [],
        uncalled=[(names[seat], chips) for seat, chips in outcome.uncalled.items()] if outcome else [],
    )


def _listed(event: Event, hand: Hand, names: dict[int, str]) -> Listed:
    if hand.status != Hand.Status.SETTLED or (outcome := hand.outcome) is None:
        return Listed(hand, why_unsettled="Misdeal" if hand.status == Hand.Status.MISDEAL else "Not tracked to the end")
    won = shares(outcome.pots[0], hand_history.by_seat(hand, names)) if outcome.pots else ()
    return Listed(hand, won, is_knockout=bool(outcome.knockouts) and not event.is_cash)


def _heading(played: engine.Hand) -> str:
    if played.to_act:
        return played.street.label
    return "Showdown" if played.phase == engine.Phase.SHOWDOWN else "Betting is over"


def _player(played: engine.Hand, seat: engine.Seat, name: str) -> Player:
    is_to_act = seat.number == played.to_act
    style = ("break-row" if is_to_act else "") if seat.live else "muted"
    return Player(seat, name, style, seat.number == played.setup.button_seat, is_to_act)
