"""An organisation's own rulebooks."""

from rules_engine.errors import Code, Refusal
from rules_engine.rules.rulebook import Preset
from tournaments.core.change import Blocked, Change, Remedy
from tournaments.models import Action, HouseRules

MOST_RULEBOOKS = 100


def add(change: Change, preset: Preset) -> HouseRules:
    organisation = change.venue.organisation
    titles = {rules.data["title"] for rules in organisation.rulebooks.all()}
    if len(titles) >= MOST_RULEBOOKS:
        raise Refusal(f"You can keep {MOST_RULEBOOKS} rulebooks. Delete one first.")
    candidates = [preset.title, *(f"{preset.title[:74]} ({number})" for number in range(2, MOST_RULEBOOKS + 2))]
    title = next(title for title in candidates if title not in titles)
    rules = HouseRules.objects.create(organisation=organisation, data=preset.model_dump(mode="json") | {"title": title})
    change.log(Action.RULEBOOK_CHANGED, rulebook=rules.pk)
    return rules


def locked(change: Change, rules_id: int) -> HouseRules:
    """The row's lock, because the organisation's other venues edit it too."""
    rules = change.venue.organisation.rulebooks.select_for_update().filter(pk=rules_id).first()
    if rules is None:
        raise Refusal("That rulebook has been deleted.")
    return rules


def save(change: Change, rules: HouseRules, preset: Preset) -> str:
    if rules.approval and preset != rules.preset:
        require_approval(change, rules)
        rules.approval = change.ask.approval
    rules.data = preset.model_dump(mode="json")
    rules.save()
    change.log(Action.RULEBOOK_CHANGED, rulebook=rules.pk, approval=rules.approval)
    return f"{preset.title} is saved. Events that already exist keep their own rules."


def approve(change: Change, rules: HouseRules) -> str:
    """Locks the rulebook, and the format of every event made from it."""
    if not change.ask.approval:
        raise Refusal("Enter the approval's reference.")
    rules.approval = change.ask.approval
    rules.data["rulebook"]["floor"]["format_locked"] = True
    rules.save()
    change.log(Action.RULEBOOK_CHANGED, rulebook=rules.pk, approval=rules.approval)
    return f"{rules.preset.title} is locked."


def delete(change: Change, rules: HouseRules) -> str:
    require_approval(change, rules)
    change.log(Action.RULEBOOK_CHANGED, rulebook=rules.pk, deleted=True)
    rules.delete()
    return f"{rules.preset.title} is deleted. Events that used it keep their rules."


def require_approval(change: Change, rules: HouseRules) -> None:
    if rules.approval and not change.ask.approval:
        message = f"This rulebook is locked, under {rules.approval}."
        raise Blocked(
            message, rules.preset.rulebook.floor.cite("format_locked"), Remedy.APPROVAL, code=Code.NEEDS_APPROVAL
        )
