"""Pairing tablets to tables."""

from datetime import datetime

from rules_engine.errors import Refusal
from tables.core.services import pairing_codes
from tables.dealer.services import contact
from tables.models import Table, Tablet
from tournaments.accounts.services import staff
from tournaments.core import sources
from tournaments.core.change import Change
from tournaments.models import Action, Power
from tournaments.tokens import digest


def is_known(token: str) -> bool:
    return Tablet.objects.filter(token_digest=digest(token)).exists()


def show_code(token: str, now: datetime) -> Tablet:
    """The tablet with this token: paired, or with a code that has not run out."""
    mine = Tablet.objects.filter(token_digest=digest(token))

    def replace_expired(**code: object) -> Tablet:
        Tablet.objects.filter(code_expires_at__lte=now).delete()
        return Tablet.objects.create(token_digest=digest(token), **code)

    tablet = pairing_codes.with_code(mine, now, replace_expired)
    assert tablet is not None
    return tablet


def pair(change: Change, code: str, number: int) -> str:
    table = change.venue.tables.filter(number=number).first()
    if table is None:
        raise Refusal(f"This venue has no table {number}.")
    waiting = pairing_codes.showing(Tablet.objects.all(), code, change.now)
    if not waiting.update(table=table, paired_at=change.now, heard_at=change.now, code=None, code_expires_at=None):
        raise Refusal(pairing_codes.none_showing("tablet"))
    change.log(Action.TABLET_PAIRED, table=table.number)
    _touch(change, table)
    contact.changed(change)
    return f"The tablet is paired to table {table.number}."


def unpair(change: Change, tablet_id: int) -> str:
    tablet = Tablet.objects.select_related("table").filter(pk=tablet_id, table__venue=change.venue).first()
    if tablet is None or tablet.table is None:
        raise Refusal("That tablet is not paired.")
    change.double_check(
        f"The tablet at table {tablet.table.number} will be signed out at once, and has to be paired again to be used."
    )
    tablet.delete()
    change.log(Action.TABLET_UNPAIRED, table=tablet.table.number)
    change.touch(sources.staff_access(change.venue.pk))
    _touch(change, tablet.table)
    contact.changed(change)
    return f"The tablet at table {tablet.table.number} is signed out."


def name_dealer(change: Change, table: Table, staff_id: int) -> str:
    dealer = staff.member(change, staff_id)
    if Power.DEAL not in dealer.powers:
        raise Refusal(f"{dealer.name}'s role is {dealer.role}, which does not deal.")
    if not table.tablets.update(dealer=dealer):
        raise Refusal("This table has no paired tablet.")
    change.log(Action.DEALER_NAMED, table=table.number, staff=dealer.pk)
    _touch(change, table)
    return f"{dealer.name} is dealing."


def _touch(change: Change, table: Table) -> None:
    change.touch(sources.table(table.pk), sources.loans(table.venue_id))
