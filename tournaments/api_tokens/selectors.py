"""Which tokens work, and whose they are."""

from django.db.models import Q, QuerySet

from tournaments.models import ApiToken, Staff, Venue
from tournaments.models.staff import DIRECTING


def working_at(venue: Venue) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(staff__venue=venue, revoked_at=None).order_by("pk")


def directed_by(person: Staff) -> QuerySet[Venue]:
    """Within the organisation, as it is stored now."""
    directing = _rows_of(person).filter(active=True, role__in=DIRECTING)
    return Venue.objects.filter(staff__in=directing).order_by("name", "pk")


def within_reach(person: Staff) -> QuerySet[ApiToken]:
    """Those that are for any venue which they direct, revoked or not."""
    rows = Staff.objects.filter(venue__in=directed_by(person), token__isnull=False)
    return ApiToken.objects.filter(pk__in=rows.values("token")).order_by("pk")


def outlasting(person: Staff, *, leaves: Venue | None) -> list[ApiToken]:
    """The tokens of their making that reach a venue which they will not direct, once they stop directing this one."""
    kept = directed_by(person).exclude(pk=leaves.pk) if leaves else directed_by(person)
    beyond = Staff.objects.filter(token__made_by__in=_rows_of(person)).exclude(venue__in=kept)
    return list(ApiToken.objects.filter(pk__in=beyond.values("token"), revoked_at=None).order_by("pk"))


def _rows_of(person: Staff) -> QuerySet[Staff]:
    same = Q(user=person.user_id) if person.user_id else Q(pk=person.pk)
    return Staff.objects.filter(same, venue__organisation=person.venue.organisation_id)
