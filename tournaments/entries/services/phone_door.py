"""What a sign-up from a phone has to pass, since nobody at the desk sees it."""

from rules_engine.errors import Refusal
from tournaments.core.change import EventChange
from tournaments.core.names import name_key
from tournaments.entries import door_codes
from tournaments.entries.selectors import bursts, line
from tournaments.entries.selectors.door import offer_key
from tournaments.models import Entry, ReplacedPhone


def require_offer_unchanged(change: EventChange, shown: str) -> None:
    """`shown` names the price and the start as the page had them. A program may send nothing."""
    event, starts = change.event, change.event.starts_at.astimezone(change.venue.zone)
    if not shown or shown == offer_key(event):
        return
    price = f"costs {change.venue.money(event.price)}" if event.price else "is free"
    raise Refusal(
        f"The event has changed, so you are not signed up yet. It now {price}, and starts on {starts:%d %b at %H:%M}.",
        "If that suits you, sign up again. Reload first if this page still shows the old details.",
    )


def require_in_person(change: EventChange, code: str) -> None:
    if change.event.rulebook.entries.in_person:
        _require_code(change, code, "Sign-up is in person.", "in_person")


def require_no_entry_on_another_phone(change: EventChange, replaced: list[ReplacedPhone], typed_name: str) -> None:
    for phone in replaced:
        is_signed_up = any(entry.status in Entry.LIVE for entry in line.of_player(change.event.pk, phone.player_id))
        if is_signed_up and name_key(phone.player.name) == name_key(typed_name):
            raise Refusal("You are signed up already, on the phone that replaced this one. Use that, or see the desk.")


def require_few_newcomers(change: EventChange, entry: Entry, code: str) -> None:
    """Those who have withdrawn or been removed still count, or each would make room for another."""
    event = change.event
    if event.is_cash or not (most := event.rulebook.entries.newcomers_per_address):
        return
    newcomers = bursts.strangers(event).filter(source=entry.source).values_list("player", flat=True)
    if entry.player_id in list(dict.fromkeys(newcomers))[most:]:
        why = "No more new players can sign up from this connection without the code."
        _require_code(change, code, why, "newcomers_per_address")


def _require_code(change: EventChange, code: str, why: str, setting: str) -> None:
    event = change.event
    if event.entry_open and not door_codes.is_fresh(event, code, change.now):
        fault = "That code is wrong, or too old." if code else why
        raise Refusal(f"{fault} Type the code on the room's screen.", event.rulebook.entries.cite(setting))
