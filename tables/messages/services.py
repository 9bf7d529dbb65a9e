"""Adding to the ticker and the sponsors, ordering them, and taking from them."""

from datetime import date, datetime, time, timedelta
from typing import TypeVar

from django.db.models import Max, QuerySet

from rules_engine.errors import Refusal
from tables.messages.selectors import DAY_ENDS_AT, MAX_TEXT, MOST_MESSAGES, MOST_SPONSORS
from tables.models import Sponsor, TickerMessage
from tournaments.core.change import Change
from tournaments.core.names import visible
from tournaments.models import Action, Picture

Row = TypeVar("Row", TickerMessage, Sponsor)
_GONE = "Somebody has just removed that, or it has ended. Reload to see the list as it is."


def tonight(change: Change) -> date:
    """The small hours belong to the evening before."""
    return (change.now.astimezone(change.venue.zone) - timedelta(hours=DAY_ENDS_AT)).date()


def add_message(change: Change, typed: str, last_day: date | None) -> str:
    """The same words again are the same message, with its new ending."""
    if not (text := visible(typed)):
        raise Refusal("Type the message.")
    if len(text) > MAX_TEXT:
        raise Refusal(f"A message can have at most {MAX_TEXT} characters, and that has {len(text):,}.")
    if last_day and last_day < tonight(change):
        raise Refusal("That day has already passed.")
    ends_at = datetime.combine(last_day + timedelta(days=1), time(DAY_ENDS_AT), change.venue.zone) if last_day else None
    messages = _messages(change)
    change.log(Action.TICKER_CHANGED)
    if messages.filter(text=text).update(ends_at=ends_at):
        return "That message is on the ticker already, and now ends as you chose."
    if messages.count() >= MOST_MESSAGES:
        raise Refusal(f"The ticker holds at most {MOST_MESSAGES} messages. Remove one first.")
    messages.create(venue=change.venue, position=_next(messages), text=text, ends_at=ends_at)
    return "It is on the ticker."


def place_message(change: Change, pk: int, above: int | None) -> str:
    _place(_messages(change), pk, above)
    change.log(Action.TICKER_CHANGED)
    return ""


def remove_message(change: Change, pk: int) -> str:
    if _messages(change).filter(pk=pk).delete()[0]:
        change.log(Action.TICKER_CHANGED)
    return "It is off the ticker."


def add_sponsor(change: Change, name: str, picture: Picture) -> str:
    """`picture` has been checked, and is not saved yet. The same one again, under the same name, is added once."""
    sponsors = _sponsors(change)
    if sponsors.filter(name=name, picture__content=picture.content).exists():
        return f"{name} is there already, with that picture."
    if sponsors.count() >= MOST_SPONSORS:
        raise Refusal(f"There can be at most {MOST_SPONSORS} sponsors' pictures. Remove one first.")
    picture.venue = change.venue
    picture.save()
    sponsors.create(venue=change.venue, position=_next(sponsors), name=name, picture=picture)
    change.log(Action.SPONSORS_CHANGED)
    return f"{name} will be shown in breaks."


def place_sponsor(change: Change, pk: int, above: int | None) -> str:
    _place(_sponsors(change), pk, above)
    change.log(Action.SPONSORS_CHANGED)
    return ""


def remove_sponsor(change: Change, pk: int) -> str:
    if sponsor := _sponsors(change).filter(pk=pk).first():
        change.double_check(f"This deletes {sponsor.name}'s picture. To show it again you would upload it again.")
        sponsor.delete()
        Picture.objects.filter(pk=sponsor.picture_id).delete()
        change.log(Action.SPONSORS_CHANGED)
    return "The picture is removed."


def _messages(change: Change) -> QuerySet[TickerMessage]:
    """Those that have ended are deleted on the way."""
    messages = TickerMessage.objects.filter(venue=change.venue)
    messages.filter(ends_at__lte=change.now).delete()
    return messages


def _sponsors(change: Change) -> QuerySet[Sponsor]:
    return Sponsor.objects.filter(venue=change.venue)


def _next(rows: QuerySet[Row]) -> int:
    return int(rows.aggregate(last=Max("position", default=0))["last"]) + 1


def _place(rows: QuerySet[Row], pk: int, above: int | None) -> None:
    """It names a place and not a step, so a second try moves nothing further."""
    order: list[int] = list(rows.order_by("position").values_list("pk", flat=True))
    if pk not in order or above not in (*order, None):
        raise Refusal(_GONE)
    if pk != above:
        order.remove(pk)
        order.insert(len(order) if above is None else order.index(above), pk)
    for position, one in enumerate(order, 1):
        rows.filter(pk=one).exclude(position=position).update(position=position)
