"""An approved format, and announcements, by which players are told when it changes."""

from collections.abc import Sequence

from rules_engine.errors import Code, Refusal
from tournaments.core.change import Blocked, EventChange, Remedy
from tournaments.models import Action
from tournaments.models.log import MAX_REASON


def require_approval(change: EventChange, what: str, now: Sequence[str] = ()) -> None:
    """Call it with the rules as they stand before the change. `now` are the sentences that are new."""
    rules = change.event.rulebook.floor
    if not rules.format_locked:
        return
    if not change.ask.approval:
        raise Blocked(
            f"Changing the {what} needs approval.",
            rules.cite("format_locked"),
            Remedy.APPROVAL,
            code=Code.NEEDS_APPROVAL,
        )
    change.notes.append((Action.FORMAT_APPROVED, {"what": what, "approval": change.ask.approval, "now": list(now)}))
    _show(change, f"An approved change was made to the {what}. The rules page has it.")


def announce(change: EventChange, text: str, setting: str = "") -> str:
    """No text takes the announcement down. `setting` names the rule that calls for it, if one does."""
    text = " ".join(text.split())
    if len(text) > MAX_REASON:
        raise Refusal(f"An announcement can have at most {MAX_REASON} characters.")
    if not text and not change.event.announcement:
        raise Refusal("Type what to announce.", code=Code.ALREADY_SO)
    _show(change, text)
    if text:
        change.log(Action.ANNOUNCED, text=text, setting=setting)
    return "It is on every screen." if text else "The announcement is down."


def _show(change: EventChange, text: str) -> None:
    change.event.announcement, change.event.announced_at = text[:MAX_REASON], change.now
