"""The floor's decisions about its tables: the suggestion, halts, and hand for hand."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from rules_engine.room.plans import Move, Plan, PlanKind
from tables.dealer.screens.parts import Button, Tag
from tables.dealer.selectors.contact import resting_on, silent
from tables.floor.screens import contact
from tables.floor.selectors import hand_for_hand, seating
from tables.floor.selectors.hand_for_hand import Round, Turn
from tables.floor.selectors.suggestion import Advice, Offer, Unsure, advice
from tables.floor.selectors.terms import Terms, pace
from tables.live.store import Reader
from tables.seating.selectors.loans import Loan
from tables.seating.selectors.rounds import State
from tournaments.core.controls import sheet, tap


@dataclass(frozen=True)
class Suggestion:
    key: str
    title: str
    rule: str
    caution: str  # that it rests on a tablet that is out of touch
    unsure: tuple[Unsure, ...] = ()  # nobody is named until these are answered
    moves: tuple[tuple[str, Move], ...] = ()
    seat_first: bool = False  # those who are still to be seated may be enough
    choices: tuple[Button, ...] = ()
    is_redraw: bool = False  # of the whole field, whose moves are folded away


class Held(NamedTuple):
    pk: int
    number: int


@dataclass(frozen=True)
class Halt:
    pk: int  # of its first table
    title: str
    outlook: str
    rule: str


class RoundLine(NamedTuple):
    number: int
    tag: Tag | None
    finish: Button | None = None


@dataclass(frozen=True)
class HandForHand:
    number: int
    rule: str
    stands_in_a_break: bool
    tables: tuple[RoundLine, ...]


@dataclass(frozen=True)
class Tables:
    suggestion: Suggestion | None = None
    is_dismissed: bool = False
    held: tuple[Held, ...] = ()
    halts: tuple[Halt, ...] = ()
    bubble: str = ""  # the rule that calls for hand for hand
    hand_for_hand: HandForHand | None = None
    out_of_touch: contact.OutOfTouch | None = None


def tables(read: Reader, event: Terms, *, some_to_seat: bool) -> Tables:
    if not event.has_seats:
        return Tables()
    advised, hand = read(advice, event.pk), read(hand_for_hand.this_hand, event.pk)
    in_play = read(seating.room, event.pk).in_play
    halted = sorted((loan for loan in in_play if loan.halted and not loan.held), key=lambda one: one.number)
    return Tables(
        suggestion=_suggestion(read, event, advised.offer, some_to_seat=some_to_seat) if advised.offer else None,
        is_dismissed=advised.is_dismissed,
        held=tuple(Held(loan.pk, loan.number) for loan in in_play if loan.held),
        halts=_halts(read, event, halted, _outlook(event, advised, hand)),
        bubble=_bubble_rule(event) if read(hand_for_hand.is_due, event.pk) else "",
        hand_for_hand=_hand_for_hand(read, event, advised, hand) if hand.tables else None,
        out_of_touch=contact.notice(
            {loan.number: loan.table_id for loan in in_play}, read(silent, event.house.pk), event.house, read.now
        ),
    )


def _suggestion(read: Reader, event: Terms, offer: Offer, *, some_to_seat: bool) -> Suggestion:
    plan = offer.plan
    caution = caution_about(read, event, plan)
    if plan.unsure:
        rule = event.rules.seating.cite("button_trusted_minutes")
        return Suggestion(offer.key, title_of(plan), rule, caution, offer.unsure)
    change = sheet("change-sheet", event.code)
    if plan.needs_floor:
        label = "Enter the seats they pick" if plan.players_pick else "Seat the locked player"
        choices = [Button(label, change, style="primary")]
    else:
        accept = tap("accept", event.code, seen=offer.key)
        choices = [Button("Accept", accept, style="primary"), Button("Change", change)]
    return Suggestion(
        offer.key,
        title_of(plan),
        plan.rule,
        caution,
        moves=tuple((offer.names.get(move.entry, ""), move) for move in plan.moves),
        seat_first=some_to_seat and plan.kind is not PlanKind.FINAL and event.entry_open,
        choices=tuple(choices),
        is_redraw=plan.kind is PlanKind.REDRAW,
    )


def caution_about(read: Reader, event: Terms, plan: Plan) -> str:
    unheard = resting_on(plan, read(seating.room, event.pk).loans, read(silent, event.house.pk))
    return contact.caution(unheard, accepts_by_itself=read(seating.settings, event.pk).auto_accept)


def title_of(plan: Plan) -> str:
    givers = sorted({move.origin.table for move in plan.moves})
    takers = sorted({move.target.table for move in plan.moves})
    match plan.kind:
        case PlanKind.FINAL:
            return "Draw the final table"
        case PlanKind.REDRAW:
            broken = f", and break table {' and '.join(map(str, plan.closes))}" * bool(plan.closes)
            return f"Redraw all {len(plan.moves)} players{broken}"
        case PlanKind.MERGE:
            return f"Merge table {plan.closes[0]} into table {takers[0]}"
        case PlanKind.BREAK:
            return f"Break table {' and '.join(map(str, plan.closes))}"
        case PlanKind.BALANCE:
            return f"Balance: table {', '.join(map(str, givers))} to table {', '.join(map(str, takers))}"


def _halts(read: Reader, event: Terms, halted: list[Loan], outlook: str) -> tuple[Halt, ...]:
    """One for each rule."""
    rules, halts = event.rules.seating, []
    for name, run in groupby(sorted(halted, key=lambda loan: loan.halted), key=lambda loan: loan.halted):
        loans = list(run)
        *others, last = (str(loan.number) for loan in loans)
        title = f"Tables {', '.join(others)} and {last} are halted" if others else f"Table {last} is halted"
        cited = [name, "clock_stops"] if read(seating.settings, event.pk).clock_stands else [name]
        halts.append(Halt(loans[0].pk, title, outlook, " ".join(map(rules.cite, cited))))
    return tuple(halts)


def _outlook(event: Terms, advised: Advice, hand: Round) -> str:
    """What a halted table is waiting for, unless that is the suggestion."""
    if hand.is_playing:
        return "Nobody is moved until the other tables have finished this hand."
    if advised.offer or advised.is_dismissed:
        return ""
    or_else = ", or after a level's wait" if event.rules.seating.merge_timeout else ""
    return f"There is nothing to do yet. A move will be suggested here when another table is short enough{or_else}."


def _bubble_rule(event: Terms) -> str:
    placing = event.rules.placing
    cited = ["hand_for_hand_from"] + ["final_table_bubble"] * placing.final_table_bubble
    return " ".join(map(placing.cite, cited))


def _hand_for_hand(read: Reader, event: Terms, advised: Advice, hand: Round) -> HandForHand:
    if advised.offer:
        rule = "Every table has finished. Play goes on once the move above is accepted or dismissed."
    else:
        rule = "The next is called when every table has finished, and nobody is moved until then."
        rule += " Record any bust first."
    stands = read(pace, event.pk).in_a_break and not hand.has_begun
    return HandForHand(event.hand_for_hand, rule, stands, tuple(map(_round_line, hand.tables)))


def _round_line(table: Turn) -> RoundLine:
    if table.state is not State.PLAYING:
        return RoundLine(table.number, Tag(table.state.capitalize(), "good"))
    if table.in_action_mode:
        return RoundLine(table.number, Tag("Playing"))
    finish = tap("next-hand", table.loan_id, seen=table.hand_number)
    return RoundLine(table.number, None, Button("Mark as finished", finish, style="for-floor"))
