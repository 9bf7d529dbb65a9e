"""Pairing televisions to a venue, and naming them."""

from datetime import datetime, timedelta
from functools import partial
from itertools import count

from django.db.models import QuerySet

from rules_engine.errors import Refusal
from tables.core.services import pairing_codes
from tables.models import Speaker, Television
from tournaments.core import sources
from tournaments.core.change import Change, locking
from tournaments.models import Action
from tournaments.tokens import digest

MOST_TELEVISIONS = 100  # at one venue
NAME_SHOWN_FOR = timedelta(seconds=15)
JUST_PAIRED = timedelta(seconds=30)
NOT_HERE = "That television is not paired here. Somebody may have just unpaired it."


def enrol(token: str, now: datetime) -> Television | None:
    """A browser that has not been seen before."""
    mine = Television.objects.filter(token_digest=digest(token))
    return pairing_codes.with_code(mine, now, partial(Television.objects.create, token_digest=digest(token)))


def with_code(television: Television, now: datetime) -> Television | None:
    """It keeps its row when its code is renewed, since its page and its socket are named after that."""
    mine = Television.objects.filter(pk=television.pk)
    return pairing_codes.with_code(mine, now, mine.filter(code_expires_at__lte=now).update)


def abandoned(now: datetime) -> QuerySet[Television]:
    """Those that were never paired, and have stopped asking for codes."""
    return Television.objects.filter(code_expires_at__lte=now - pairing_codes.LIFETIME)


def at_venue(change: Change, television_id: int) -> Television:
    television = change.venue.televisions.filter(pk=television_id).first()
    if television is None:
        raise Refusal(NOT_HERE)
    return television


def pair(change: Change, code: str, name: str) -> str:
    namesake = _called(change, name)
    television = locking(pairing_codes.showing(Television.objects.all(), code, change.now)).first()
    if television is None:
        if namesake and namesake.paired_at and change.now - namesake.paired_at < JUST_PAIRED:
            raise Refusal(f"{namesake.name} has just been paired. {pairing_codes.none_showing('other television')}")
        raise Refusal(pairing_codes.none_showing("television"))
    if namesake:
        _take_place(change, television, namesake)
    elif change.venue.televisions.count() >= MOST_TELEVISIONS:
        raise Refusal(f"A venue can have {MOST_TELEVISIONS} televisions. Unpair one that is no longer used.")
    else:
        television.venue, television.name = change.venue, name or _unused_name(change)
    television.code = television.code_expires_at = None
    television.paired_at = television.heard_at = change.now
    television.out_of_touch, television.shows_name_until = False, change.now + NAME_SHOWN_FOR
    television.save()
    change.log(Action.TELEVISION_PAIRED, television=television.pk)
    return f"{television.name} is paired."


def unpair(change: Change, television_id: int) -> str:
    television = at_venue(change, television_id)
    change.double_check(f"{television.name} will go back to showing a code, and its settings will be lost.")
    change.log(Action.TELEVISION_UNPAIRED, television=television.pk)
    _revoke(change, television)
    return f"{television.name} is unpaired."


def rename(change: Change, television_id: int, name: str, seen: str) -> str:
    television = at_venue(change, television_id)
    if not name:
        raise Refusal("Type a name, such as where the television hangs.")
    if (namesake := _called(change, name)) and namesake != television:
        raise Refusal(f"Another television is called {namesake.name}.")
    if name != television.name:
        if seen and seen != television.name:
            change.warn(f"Somebody else has just renamed it {television.name}. This would replace that name.")
        television.name = name
        television.save(update_fields=["name"])
        change.log(Action.TELEVISION_RENAMED, television=television.pk)
    return f"It is called {name}."


def show_name(change: Change, television_id: int) -> str:
    television = at_venue(change, television_id)
    television.shows_name_until = change.now + NAME_SHOWN_FOR
    television.save(update_fields=["shows_name_until"])
    if television.out_of_touch:
        return f"{television.name} is out of touch, so it may not show its name."
    return f"{television.name} is showing its name for {NAME_SHOWN_FOR.seconds} seconds."


def _take_place(change: Change, new: Television, old: Television) -> None:
    """A television that has lost its cookie, or has been swapped for another, gets its settings back by its name.

    It keeps its own row, so that its page need not load again and lose its tap.
    """
    state = "is out of touch" if old.out_of_touch else "is working, and would go back to showing a code"
    change.warn(f"The television called {old.name} {state}. This one will take its place, with its settings.")
    new.venue, new.name, new.slides_data, new.chosen_at = change.venue, old.name, old.slides_data, old.chosen_at
    Speaker.objects.filter(television=old).update(television=new)
    _revoke(change, old)


def _revoke(change: Change, television: Television) -> None:
    change.touch(sources.television_access(television.pk))
    television.delete()


def _called(change: Change, name: str) -> Television | None:
    return next((one for one in change.venue.televisions.all() if one.name.casefold() == name.casefold()), None)


def _unused_name(change: Change) -> str:
    taken = {name.casefold() for name in change.venue.televisions.values_list("name", flat=True)}
    return next(name for number in count(1) if (name := f"Television {number}").casefold() not in taken)
