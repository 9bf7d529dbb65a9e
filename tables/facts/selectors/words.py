"""A fact in words, with its players' names."""

from collections.abc import Iterable, Mapping

from rules_engine.room.seating import MAX_SEATS
from tables.history.phrases import listed
from tables.models import Fact
from tournaments.entries.selectors import field

Kind = Fact.Kind
_WORDS = {
    Kind.STREET: "The deal, or the next street",
    Kind.CALLED: "{seat} called",
    Kind.BET: "{seat} made it {amount}",
    Kind.ALL_IN: "{seat} went all-in",
    Kind.ALL_FOLD: "All folded",
    Kind.LOST: "{seat} lost {amount}",
    Kind.WON: "Won by {winners}",
    Kind.SIDE_POT: "Side pot to {winners}",
    Kind.NEXT_HAND: "Next hand",
    Kind.BUTTON: "Button to seat {number}",
    Kind.PRESENCE: "{who} came or went",
    Kind.BUST: "{who} went out",
    Kind.UNDO_BUST: "Undo bust",
    Kind.STILL_IN: "{who} is still in",
    Kind.COUNT: "Chips counted for {who}",
    Kind.MODE: "A change of mode",
    Kind.GAME: "A correction to the game",
    Kind.BUY: "A rebuy or add-on for {who}",
    Kind.RECEIPTS: "Receipts seen for {who}",
    Kind.LEAVE: "{who} left",
    Kind.GIVE_UP: "{who} gave up the stack",
    Kind.PENALISE: "A warning or penalty for {who}",
    Kind.CALL_FLOOR: "Call the floor",
    Kind.END_CALL: "Cancel the call for the floor",
    Kind.CASH_HAND: "Next hand, and its collection",
    Kind.CASH_BUTTON: "Button to seat {number}",
    Kind.BUY_IN: "{who} bought in for {amount}",
    Kind.TOP_UP: "{who} topped up {amount}",
    Kind.CASH_OUT: "{who} cashed out {amount}",
    Kind.SIT_OUT: "{who} sat out or in",
    Kind.POST: "{who} chose whether to post",
    Kind.CASH_MOVE: "{who} changed seat",
    Kind.TAKE_BACK: "Undo",
}
_NO_AMOUNT = {Kind.LOST: "every chip", Kind.BET: "the limit"}


def names(facts: Iterable[Fact], event_id: int) -> dict[int, str]:
    """By entry."""
    ids = {pk for fact in facts for name in ("entry", "sitter") for pk in fact.numbers(name)}
    return {entry.pk: entry.name for entry in field.by_ids(ids) if entry.event_id == event_id}


def of(fact: Fact, known: Mapping[int, str] | None = None) -> str:
    known = names([fact], fact.table.event_id) if known is None else known
    sitting = dict(zip(fact.numbers("sits"), fact.numbers("sitter"), strict=False))

    def seat(number: int) -> str:
        name = known.get(sitting.get(number, 0))
        return f"seat {number} ({name})" if name else f"seat {number}"

    if fact.kind == Kind.BAG:
        counts = [f"{known.get(pk, 'somebody')} {fact.value(f'stack_{pk}')}".strip() for pk in fact.numbers("entry")]
        return f"Bags for {listed(counts or ['nobody'], MAX_SEATS)}"
    kind, amount = Kind(fact.kind), [f"{number:,}" for number in fact.numbers("amount")] or fact.values.get("amount")
    words = _WORDS.get(kind, "A correction").format(
        seat=listed([seat(number) for number in fact.numbers("seat")] or ["somebody"]).replace("seat", "Seat", 1),
        number=fact.value("seat"),
        amount=amount[-1] if amount and amount[-1] else _NO_AMOUNT.get(kind, "nothing"),
        winners=listed(
            [seat(number) for number in dict.fromkeys(fact.numbers("high") + fact.numbers("low"))] or ["nobody"]
        ),
        who=listed([known[pk] for pk in fact.numbers("entry") if pk in known] or [fact.value("name") or "Somebody"]),
    )
    return words + (f" for {amount[-1]}" if amount and kind is Kind.ALL_IN else "")
