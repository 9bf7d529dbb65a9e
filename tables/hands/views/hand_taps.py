"""Action mode's taps. Each reads a POST into what the engine is to do."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.hands import actions, rulings
from rules_engine.hands.actions import Action, Decision
from rules_engine.hands.hand import Hand
from rules_engine.hands.rulings import Ruling
from rules_engine.structure.blinds import MAX_CHIPS
from tables.core.views.common import View
from tables.dealer.views.dealer import any_table_tap, loan_and_ask, read_stacks, table_tap
from tables.floor.services import busts
from tables.hands.services import modes, play, start, take_back
from tables.hands.services.play import Tap
from tables.models import EventTable
from tournaments.core.change import EventChange, Outcome
from tournaments.core.kinds import Kind
from tournaments.core.posted import Posted, whole_number
from tournaments.core.views.taps import respond

MOST_SILENT_CHIPS = 60


@any_table_tap
def mode(change: EventChange, table: EventTable, posted: Posted) -> str:
    if posted.choice("mode", EventTable.Mode) == EventTable.Mode.ACTION:
        return modes.track(change, table, read_stacks(posted))
    return modes.stop_tracking(change, table)


@table_tap
def deal(change: EventChange, table: EventTable, posted: Posted) -> str:
    return start.deal(change, table, posted.number("seen"))


@table_tap
def confirm_busts(change: EventChange, table: EventTable, posted: Posted) -> str:
    play.current(table, posted.number("hand"), posted.number("seen"))
    return busts.confirm(change, table)


@table_tap
def forfeit_pot(change: EventChange, table: EventTable, posted: Posted) -> str:
    return take_back.forfeit_pot(change, table, posted.number("hand"), posted.number("seen"), posted.number("seat"))


def _step_back(change: EventChange, table: EventTable, posted: Posted) -> str:
    return take_back.step_back(change, table, posted.number("hand"), posted.number("seen"))


# The hand may have ended the event, or been the last at a broken table.
step_back = table_tap(_step_back, needs_open=False, kind=Kind.EITHER)


def _hand_tap(choose: Callable[[Hand, Posted], Tap]) -> View:
    @require_POST
    def view(request: HttpRequest, loan_id: int) -> HttpResponse:
        loan, asking = loan_and_ask(request, loan_id)
        posted = Posted(request.POST)
        try:
            hand_id, seen = posted.number("hand"), posted.number("seen")
        except Refusal as refusal:
            return respond(request, Outcome(False, refusal.message))
        return respond(request, play.tap(asking, loan, hand_id, seen, lambda hand: choose(hand, posted)))

    return view


@_hand_tap
def enter(hand: Hand, posted: Posted) -> Tap:
    match posted.text("do"):
        case "fold_to":
            return Tap([actions.FoldTo(posted.number("seat"))])
        case "back":
            return Tap([actions.Back(posted.number("seat"))])
        case "counted_all_in":
            return Tap([actions.AllIn(posted.number("seat"), _amount(posted))])
        case "count":
            return Tap([actions.Count(posted.number("seat"), _amount(posted))])
        case "award":
            if not posted.texts("high"):
                raise Refusal("Tick who wins this pot.")
            return Tap([actions.Award(posted.number("pot"), (*posted.numbers("high"),), (*posted.numbers("low"),))])
        case "cards":
            return Tap(_cards(hand, posted))
    return Tap([_decision(posted)])


@_hand_tap
def rule(hand: Hand, posted: Posted) -> Tap:
    """The dealer says what happened, and the rules say what binds."""
    what = posted.text("what")
    if what not in _RULINGS:
        raise Refusal("Choose what happened.")
    return Tap.of(_RULINGS[what](hand, posted), clock=what == "clock")


def _amount(posted: Posted) -> int:
    return posted.number("amount", 1, MAX_CHIPS)


def _decision(posted: Posted) -> Decision:
    simple: dict[str, Callable[[int], Decision]] = {
        "fold": actions.Fold, "check": actions.Check, "call": actions.Call, "all_in": actions.AllIn,
        "raise": lambda seat: actions.Raise(seat, _amount(posted)),
    }  # fmt: skip
    if posted.text("do") not in simple:
        raise Refusal("Choose what the player did.")
    return simple[posted.text("do")](_seat(posted))


def _seat(posted: Posted) -> int:
    if not posted.text("seat"):
        raise Refusal("Choose the player.")
    return posted.number("seat")


def _cards(hand: Hand, posted: Posted) -> list[Action]:
    mucks = posted.numbers("muck")
    board = tuple(filter(None, posted.texts("board")))
    holes = {seat: tuple(filter(None, posted.texts(f"cards_{seat.number}"))) for seat in hand.live}
    changed = {seat: cards for seat, cards in holes.items() if cards != seat.cards and seat.number not in mucks}
    # What is being replaced is cleared first, so that a card can go from one place to another.
    entered: list[Action] = [actions.Show(seat.number, ()) for seat in changed if seat.cards]
    entered += [actions.Board(board)] * (board != hand.board)
    entered += [actions.Show(seat.number, cards) for seat, cards in changed.items() if cards]
    entered += map(actions.Muck, mucks)
    if not entered:
        raise Refusal("No card has changed. Tap a place, and then its card.")
    return entered


def _chips(posted: Posted) -> list[int]:
    chips = [text for text in posted.text("chips").split("+") if text.strip()]
    if not 1 <= len(chips) <= MOST_SILENT_CHIPS:
        raise Refusal(f"Tap each chip that was put out, up to {MOST_SILENT_CHIPS}.")
    return [whole_number(chip, "a chip", 1, MAX_CHIPS) for chip in chips]


def _motions(posted: Posted) -> list[int]:
    return [_amount(posted), posted.number("second", 1, MAX_CHIPS, "the second amount")]


_RULINGS: dict[str, Callable[[Hand, Posted], Ruling]] = {
    "said_amount": lambda hand, posted: rulings.said_raise(hand, _amount(posted), said_to=posted.flag("said_to")),
    "said_raise": lambda hand, _: rulings.said_raise(hand),
    "said_all_in": lambda hand, _: rulings.said_all_in(hand),
    "call_and_raise": lambda hand, _: rulings.said_call_and_raise(hand),
    "string_bet": lambda hand, posted: rulings.string_bet(hand, called_first=posted.flag("called_first")),
    "chips": lambda hand, posted: rulings.silent_chips(hand, _chips(posted)),
    "out_of_turn": lambda hand, posted: rulings.out_of_turn(
        hand, _decision(posted), dealer_caused=posted.flag("my_fault")
    ),
    "clock": lambda hand, _: rulings.clock_called(hand),
    "time_up": lambda hand, _: rulings.clock_ran_out(hand),
    "dead_hand": lambda hand, posted: rulings.hand_killed(hand, _seat(posted)),
    "two_motions": lambda hand, posted: rulings.raised_in_motions(hand, _motions(posted)),
    "exposed_round": lambda hand, _: rulings.exposed_in_the_deal(hand, first_round=True),
    "exposed_first": lambda hand, _: rulings.exposed_in_the_deal(hand, among_first_two=True),
    "exposed_one": lambda hand, _: rulings.exposed_in_the_deal(hand),
    "exposed_two": lambda hand, _: rulings.exposed_in_the_deal(hand, 2),
    "misdeal": lambda hand, _: rulings.misdealt(hand),
    "early_board": lambda hand, _: rulings.early_board_card(hand),
}
