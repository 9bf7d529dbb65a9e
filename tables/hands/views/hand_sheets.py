"""The sheets that a tablet opens over a live hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.dealer.views.dealer import loan_and_ask
from tables.hands.screens import sheets
from tables.hands.selectors import hands


@require_GET
def what_happened(request: HttpRequest, loan_id: int) -> HttpResponse:
    table, _ = loan_and_ask(request, loan_id)
    if (hand := hands.latest(table)) is None or not hand.is_live:
        return _no_hand(request)
    return render(request, "dealer/what_happened.html", sheets.what_happened(table, hand, timezone.now()))


@require_GET
def cards(request: HttpRequest, loan_id: int) -> HttpResponse:
    table, _ = loan_and_ask(request, loan_id)
    if (hand := hands.latest(table)) is None or not hand.is_live:
        return _no_hand(request)
    return render(request, "dealer/cards_sheet.html", sheets.cards_sheet(table, hand))


def _no_hand(request: HttpRequest) -> HttpResponse:
    return render(request, "parts/problem.html", {"message": "No hand is being played. Tap Deal first."})
