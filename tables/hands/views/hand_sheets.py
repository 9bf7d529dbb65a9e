"""The sheets that a tablet opens over a live hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from rules_engine.hands.cards import RANKS, hole_count
from rules_engine.hands.counts import tracked_total
from rules_engine.hands.dead_hands import may_muck
from rules_engine.hands.rulings import least_silent_raise
from rules_engine.hands.showdown import showing_order
from rules_engine.rules.penalties import dealers_offences
from rules_engine.structure.blinds import CHIP_VALUES
from tables.core.views.common import View
from tables.dealer.views.dealer import loan_and_ask
from tables.hands.selectors import hands
from tournaments.models import Penalty


def _sheet(template: str) -> View:
    @require_GET
    def view(request: HttpRequest, loan_id: int) -> HttpResponse:
        table, _ = loan_and_ask(request, loan_id)
        hand = hands.latest(table)
        if hand is None or not hand.is_live:
            return render(request, "parts/problem.html", {"message": "No hand is being played."})
        played, names = hand.played(), hands.names(hand)
        each = hole_count(played.setup.game)
        serving = Penalty.objects.filter(Penalty.serving(timezone.now()), entry__seat__table=table)
        sent_out = set(serving.values_list("entry", flat=True))
        context = {
            "can_come_back": [seat for seat in sorted(played.away) if hand.entries[seat] not in sent_out],
            "silent_raise": least_silent_raise(played),
            "may_muck": may_muck(played),
            "warnings": dealers_offences(table.event.rulebook),
            "table": table,
            "hand": hand,
            "played": played,
            "names": names,
            "seats": table.seats.select_related("entry__player").order_by("number"),
            "live": sorted((seat.number, tracked_total(played, seat.number)) for seat in played.live),
            "board": _slots(played.board, 5),
            "holdings": [(seat, _slots(played.seat(seat).cards, each)) for seat in showing_order(played)],
            "deck": [rank + suit for suit in "shdc" for rank in reversed(RANKS)],
            "chips": [chip for chip in CHIP_VALUES if chip >= played.setup.smallest_chip],
        }
        return render(request, template, context)

    return view


def _slots(cards: tuple[str, ...], count: int) -> list[str]:
    return [*cards, *[""] * (count - len(cards))]


what_happened = _sheet("dealer/what_happened.html")
cards = _sheet("dealer/cards_sheet.html")
