"""Past hands: the list, stepping through one, and downloading them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from rules_engine.hands.phh.writing import join_hands
from tables.core.views.common import event_page
from tables.hands import inputs
from tables.hands.screens.past import hands_page, replay_page
from tables.hands.selectors import hand_history
from tables.models import Hand
from tournaments.core import access
from tournaments.core.kinds import Kind
from tournaments.core.views.declaring import reads
from tournaments.core.views.errors import problem
from tournaments.core.views.taps import download
from tournaments.core.whole_numbers import MAX_ID
from tournaments.models import Event, Power

MOST_DOWNLOADED = 5_000  # which keeps a file well inside what `replay` reads


@reads(inputs.PastHands)
@require_GET
def listing(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    context = hands_page(event, inputs.PastHands.read(request.GET).table, request.GET.get("page"))
    return event_page(request, event, "floor/hands.html", context)


@reads(inputs.PastHand)
@require_GET
def viewer(request: HttpRequest, code: str, hand_id: int) -> HttpResponse:
    event, hand = _past_hand(request, code, hand_id)
    return event_page(request, event, "floor/hand.html", replay_page(hand, inputs.PastHand.read(request.GET).step))


@require_GET
def download_one(request: HttpRequest, code: str, hand_id: int) -> HttpResponse:
    event, hand = _past_hand(request, code, hand_id)
    if hand.status not in hand_history.FINISHED:
        return problem(request, 409, "That hand was not tracked to its end, so it cannot be written as PHH.")
    text = hand_history.as_phh(event, hand, hand_history.entry_names(event))
    return download(text, f"table-{hand.table.number}-hand-{hand.number}.phh")


@reads(inputs.PastHands)
@require_GET
def download_all(request: HttpRequest, code: str) -> HttpResponse:
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    table, names = inputs.PastHands.read(request.GET).table, hand_history.entry_names(event)
    finished = hand_history.of_event(event, table).filter(status__in=hand_history.FINISHED)
    if finished.count() > MOST_DOWNLOADED:
        return problem(request, 409, f"A file holds at most {MOST_DOWNLOADED:,} hands. Download one table at a time.")
    text = join_hands(hand_history.as_phh(event, hand, names) for hand in finished.iterator())
    return download(text, f"table-{table}-hands.phhs" if table else "hands.phhs")


def _past_hand(request: HttpRequest, code: str, hand_id: int) -> tuple[Event, Hand]:
    event, _ = access.event_for(request, code, Power.WATCH, Kind.EITHER)
    hand = hand_history.of_event(event).filter(pk=hand_id).first() if hand_id <= MAX_ID else None
    if hand is None:
        raise Http404
    return event, hand
