"""Action mode's taps. Each turns its input into what the engine is to do."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules_engine.errors import Refusal
from rules_engine.hands import actions, rulings
from rules_engine.hands.actions import Decision
from rules_engine.hands.hand import Hand
from rules_engine.hands.rulings import Ruling
from tables.core.inputs import Seen
from tables.core.views.common import View
from tables.dealer.views.dealer import any_table_tap, loan_and_ask, table_tap
from tables.floor.services import busts
from tables.hands import card_entry, inputs
from tables.hands.services import modes, play, start, take_back
from tables.hands.services.play import Tap
from tables.models import EventTable
from tournaments.core.change import EventChange, Outcome
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import Sent, input_of, reads
from tournaments.core.views.taps import respond


@any_table_tap
def mode(change: EventChange, table: EventTable, sent: inputs.Mode) -> str:
    if sent.mode == EventTable.Mode.ACTION:
        return modes.track(change, table, sent.counted(change))
    return modes.stop_tracking(change, table)


@table_tap
def deal(change: EventChange, table: EventTable, sent: Seen) -> str:
    return start.deal(change, table, sent.seen)


@table_tap
def confirm_busts(change: EventChange, table: EventTable, sent: inputs.OnHand) -> str:
    play.current(table, sent.hand, sent.seen)
    return busts.confirm(change, table)


@table_tap
def forfeit_pot(change: EventChange, table: EventTable, sent: inputs.Forfeit) -> str:
    return take_back.forfeit_pot(change, table, sent.hand, sent.seen, sent.seat)


def _step_back(change: EventChange, table: EventTable, sent: inputs.OnHand) -> str:
    return take_back.step_back(change, table, sent.hand, sent.seen)


# The hand may have ended the event, or been the last at a broken table.
step_back = table_tap(_step_back, needs_open=False, kind=Kind.EITHER)


def _hand_tap(choose: Callable[[Hand, Sent], Tap]) -> View:
    declared = input_of(choose)

    @reads(declared)
    @require_POST
    def view(request: HttpRequest, loan_id: int) -> HttpResponse:
        loan, asking = loan_and_ask(request, loan_id)
        try:
            sent = declared.read(request.POST)
        except Refusal as refusal:
            return respond(request, Outcome(False, refusal.message))
        if asking.can_confirm and isinstance(sent, inputs.Entered) and (question := card_entry.question(loan, sent)):
            return respond(request, question)
        return respond(request, play.tap(asking, loan, sent.hand, sent.seen, lambda hand: choose(hand, sent)))

    return view


@_hand_tap
def enter(hand: Hand, sent: inputs.Entered) -> Tap:
    match sent.do:
        case "fold_to":
            return Tap([actions.FoldTo(sent.seat())])
        case "back":
            return Tap([actions.Back(sent.seat())])
        case "counted_all_in":
            return Tap([actions.AllIn(sent.seat(), sent.amount())])
        case "count":
            return Tap([actions.Count(sent.seat(), sent.amount())])
        case "award":
            if not sent.high.is_given:
                raise Refusal("Tick who wins this pot.")
            return Tap([actions.Award(sent.pot(), tuple(sent.high()), tuple(sent.low()))])
        case "cards":
            return card_entry.tap(hand, sent)
    return Tap([_decision(sent)])


@_hand_tap
def rule(hand: Hand, sent: inputs.Happened) -> Tap:
    """The dealer says what happened, and the rules say what binds."""
    what = sent.what
    if what not in _RULINGS:
        raise Refusal("Choose what happened.")
    return Tap.of(_RULINGS[what](hand, sent), clock=what == "clock")


def _decision(sent: inputs.InHand) -> Decision:
    simple: dict[str, Callable[[int], Decision]] = {
        "fold": actions.Fold, "check": actions.Check, "call": actions.Call, "all_in": actions.AllIn,
        "raise": lambda seat: actions.Raise(seat, sent.amount()),
    }  # fmt: skip
    if sent.do not in simple:
        raise Refusal("Choose what the player did.")
    return simple[sent.do](_seat(sent))


def _seat(sent: inputs.InHand) -> int:
    if not sent.seat.is_given:
        raise Refusal("Choose the player.")
    return sent.seat()


_RULINGS: dict[str, Callable[[Hand, inputs.Happened], Ruling]] = {
    "said_amount": lambda hand, sent: rulings.said_raise(hand, sent.amount(), said_to=sent.said_to),
    "said_raise": lambda hand, _: rulings.said_raise(hand),
    "said_all_in": lambda hand, _: rulings.said_all_in(hand),
    "call_and_raise": lambda hand, _: rulings.said_call_and_raise(hand),
    "string_bet": lambda hand, sent: rulings.string_bet(hand, called_first=sent.called_first),
    "chips": lambda hand, sent: rulings.silent_chips(hand, sent.chips()),
    "out_of_turn": lambda hand, sent: rulings.out_of_turn(hand, _decision(sent), dealer_caused=sent.my_fault),
    "clock": lambda hand, _: rulings.clock_called(hand),
    "time_up": lambda hand, _: rulings.clock_ran_out(hand),
    "dead_hand": lambda hand, sent: rulings.hand_killed(hand, _seat(sent)),
    "two_motions": lambda hand, sent: rulings.raised_in_motions(hand, [sent.amount(), sent.second()]),
    "exposed_round": lambda hand, _: rulings.exposed_in_the_deal(hand, first_round=True),
    "exposed_first": lambda hand, _: rulings.exposed_in_the_deal(hand, among_first_two=True),
    "exposed_one": lambda hand, _: rulings.exposed_in_the_deal(hand),
    "exposed_two": lambda hand, _: rulings.exposed_in_the_deal(hand, 2),
    "misdeal": lambda hand, _: rulings.misdealt(hand),
    "early_board": lambda hand, _: rulings.early_board_card(hand),
}
