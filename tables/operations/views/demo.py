"""A demo's links, each of which makes the browser one of a sample organisation's staff."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_GET

from tables.models import EventTable
from tournaments.accounts.services import links
from tournaments.core.access import DEMO_STAFF
from tournaments.core.views.errors import problem
from tournaments.models import Link, Role


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    link = links.find(Link.Kind.DEMO, token, timezone.now())
    if link is None or link.staff is None:
        return problem(request, 404, "There is no demo at this address.")
    staff = link.staff
    request.session[DEMO_STAFF] = sorted({*request.session.get(DEMO_STAFF, []), staff.pk})
    table = EventTable.objects.filter(event__venue=staff.venue).order_by("event", "-is_open", "number").first()
    assert table is not None
    if table.event.is_cash and staff.role != Role.DEALER:
        return redirect("cash-floor", staff.venue.code)
    return redirect("dealer", table.table_id) if staff.role == Role.DEALER else redirect("floor", table.event.code)
