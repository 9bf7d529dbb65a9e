"""Giving a penalty, and ending one."""

from datetime import timedelta

from rules_engine.errors import Refusal
from rules_engine.rules import penalties
from rules_engine.rules.penalties import Kind
from rules_engine.rules.sections.conduct import Offence
from tables.dealer.services import seats_mode
from tables.floor.services import removals
from tables.floor.services.removals import Removal, Why
from tables.seating.selectors import room
from tournaments.core.change import Blocked, EventChange, Remedy
from tournaments.events.services import incidents
from tournaments.models import Action, Entry, Incident, Penalty

OTHER = Offence(name="Something else", sentence="The floor keeps order at the tables.")
ABSENCE = "Absent too long"


def give(
    change: EventChange,
    entry: Entry,
    offence_name: str,
    penalty: penalties.Penalty,
    note: str,
    chips: int | None = None,
) -> str:
    """`chips` is the player's stack, where it is not tracked."""
    rules = change.event.rulebook
    offence = next((one for one in (*rules.conduct.rules, OTHER) if one.name == offence_name), None)
    if offence is None:
        raise Refusal("Choose what the penalty is for.")
    if offence is OTHER and not note:
        raise Refusal("Say what it is for, in the note.")
    if not change.ask.is_floor:
        if not penalties.dealer_may_give(penalty.kind, offence, rules):
            raise Refusal("Call the floor for that.", rules.floor.cite("dealers_penalise"))
        if penalty.kind is Kind.DISQUALIFICATION:
            change.warn(f"This disqualifies {entry.name}, and only the floor can take it back.", offence.sentence)
    try:
        penalties.check(penalty, rules.conduct)
    except Refusal as refusal:
        change.forbid(refusal.message, refusal.rule)
    if offence.disqualifies and penalty.kind is not Kind.DISQUALIFICATION:
        change.forbid("The penalty for that is disqualification.", offence.sentence)
    given, said = _impose(change, entry, offence.name, penalty, note, chips)
    if offence.report:
        change.rule = incidents.open_incident(change, offence.name, given)
    return said


def disqualify_absent(change: EventChange, entry: Entry, chips: int | None = None) -> str:
    return _impose(change, entry, ABSENCE, penalties.Penalty(Kind.DISQUALIFICATION), "", chips)[1]


def end(change: EventChange, penalty_id: int) -> str:
    """Lets the player back early. The penalty stays on their record."""
    penalty = Penalty.objects.filter(Penalty.serving(change.now), pk=penalty_id, entry__event=change.event).first()
    if penalty is None:
        raise Refusal("That penalty is already over.")
    change.double_check(f"This ends {penalty.entry.name}'s penalty early, and cannot be undone.")
    penalty.hands_left = penalty.ends_at = None
    penalty.save()
    change.log(Action.PENALTY_ENDED, [penalty.entry])
    return f"{penalty.entry.name} may play again."


def withdraw(change: EventChange, penalty_id: int) -> None:
    """For undo: it was a mistake, so it leaves the record."""
    penalty = Penalty.objects.get(pk=penalty_id)
    penalty.withdrawn = True
    penalty.save()
    Incident.objects.filter(penalty=penalty, statements=None).delete()
    entry, why = penalty.entry, Why.PENALTY if penalty.kind == Kind.CHIPS else Why.DISQUALIFIED
    if penalty.kind == Kind.DISQUALIFICATION:
        entry.disqualified = False
        entry.save()
    if penalty.kind in (Kind.CHIPS, Kind.DISQUALIFICATION) and (seat := room.seat_of(entry)):
        seat.after_hand = [waiting for waiting in seat.after_hand or [] if waiting["why"] != why] or None
        seat.save()


def _impose(
    change: EventChange, entry: Entry, offence: str, penalty: penalties.Penalty, note: str, chips: int | None
) -> tuple[Penalty, str]:
    kind, amount = penalty.kind, penalty.amount
    if not change.event.is_running:
        raise Refusal("Reopen the event first." if change.event.is_over else "Play has not started.")
    if entry.disqualified:
        raise Refusal(f"{entry.name} is already disqualified.")
    is_out = entry.status == Entry.Status.BUSTED
    if (amount == 0) != (kind in (Kind.WARNING, Kind.DISQUALIFICATION)):
        raise Refusal(f"Say how many {kind}.")
    seat = None if is_out and not amount else removals.playing_seat(change, entry)
    if seat and kind is Kind.CHIPS and not seat.is_tracked:
        if chips is None and amount >= entry.chips:
            raise Blocked(f"That may be all that {entry.name} has. Count their chips.", "", Remedy.STACK)
        if chips is not None:
            seats_mode.require_possible_stack(change, chips)
            entry.chips = chips
    given = Penalty(entry=entry, kind=kind, amount=amount, offence=offence, note=note, at=change.now)
    given.staff = change.ask.staff
    if kind is Kind.MINUTES:
        given.ends_at = change.now + timedelta(minutes=amount)
    elif seat and kind in (Kind.HANDS, Kind.ROUNDS):
        given.hands_left = amount * (seat.table.seats.count() if kind is Kind.ROUNDS else 1)
    given.save()
    entry.save()
    change.log(Action.PENALISED, [entry], penalty=given.pk, what=given.words, offence=offence)
    if kind is Kind.CHIPS:
        if chips is not None:
            seats_mode.start_tracking(change, removals.playing_seat(change, entry))
        return given, removals.order(change, entry, Removal(Why.PENALTY, amount))
    if kind is not Kind.DISQUALIFICATION:
        return given, f"{entry.name} has {given.words}{' away from the table' * bool(amount)}."
    entry.disqualified = True
    entry.save()
    removed = removals.order(change, entry, Removal(Why.DISQUALIFIED, chips)) if seat else "They win no prize."
    return given, f"Disqualified. {removed}"
