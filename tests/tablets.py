"""Paired tablets, for tests that need one and no browser."""

from tables.dealer.services import tablets
from tournaments.core.change import change_venue
from tournaments.tokens import new_token


def pair(night, number, token=None):
    tablet = tablets.show_code(token or new_token(), night.now or night.event.starts_at)
    outcome = change_venue(night.ask(), night.venue.pk, lambda change: tablets.pair(change, tablet.code, number))
    assert outcome.ok, outcome.message
    return tablet.pk


def unpair(night, tablet_id):
    outcome = change_venue(night.ask(), night.venue.pk, lambda change: tablets.unpair(change, tablet_id))
    assert outcome.ok, outcome.message
