"""Changing a house's look. A chosen picture is stored as a draft, so that it can be seen before it is saved."""

from rules_engine.errors import Refusal
from tournaments.core.change import Change
from tournaments.looks.choices import Choices, Pictured
from tournaments.looks.selectors import looks
from tournaments.models import Action, Look, Picture
from tournaments.tokens import new_token

MOST_DRAFTS = 6  # logos at a venue, and as many backgrounds


def keep_draft(change: Change, picture: Picture) -> str:
    picture.venue, picture.draft_since = change.venue, change.now
    picture.save()
    drafts = change.venue.pictures.filter(purpose=picture.purpose).exclude(draft_since=None)
    _delete(list(drafts.order_by("-pk").values_list("pk", flat=True)[MOST_DRAFTS:]))
    return ""


def choose(change: Change, choices: Choices) -> str:
    if choices == looks.of_venue(change.venue.pk):
        return "Saved. Nothing was different."
    look = Look.objects.filter(venue=change.venue).first() or Look(venue=change.venue)
    replaced = {look.logo_id, look.background_id}
    look.theme, look.accent, look.page = choices.theme, choices.accent, choices.page
    look.logo_id, look.background_id = _adopted(change, choices.logo), _adopted(change, choices.background)
    if choices == Choices():
        look.delete()
    else:
        look.save()
    _delete([pk for pk in replaced - {look.logo_id, look.background_id} if pk])
    change.log(Action.LOOK_CHANGED)
    return "Saved. Every television has the new look."


def _adopted(change: Change, chosen: Pictured | None) -> int | None:
    """Another venue's picture is copied, so that either can replace its own."""
    if chosen is None:
        return None
    picture = Picture.objects.filter(code=chosen.code).first()
    if picture is None:
        raise Refusal("That picture has just been removed. Choose it again.")
    if picture.venue_id != change.venue.pk:
        picture.pk, picture.venue, picture.code, picture.draft_since = None, change.venue, new_token(), None
        picture.save()
    elif picture.draft_since:
        picture.draft_since = None
        picture.save(update_fields=["draft_since"])
    return picture.pk


def _delete(ids: list[int]) -> None:
    Picture.objects.filter(pk__in=ids).only("pk").delete()
