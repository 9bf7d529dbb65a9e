"""A `Night` with bounties."""

from rules_engine.prizes.bounty_terms import BountyTerms
from tables.floor.services import busts
from tests.factories import Night
from tournaments.bounties.selectors import drums, ledger
from tournaments.bounties.services import terms as bounty_terms
from tournaments.entries.selectors import field
from tournaments.results.selectors import finishers

AT_ONCE = {"kind": "mystery", "starts": "level", "level": 1}


def hunt(players, terms, *, bounty=5_000, **options):
    """At one table, with the button on the last seat and entry closed. Returns the night and its entries by seat."""
    night = Night.at_tables({1: players}, bounty=bounty, **{"entry_levels": 0, "table_size": 10} | options)
    choose(night, **terms)
    night.set_button(1, players)
    return night, night.seated()


def choose(night, **terms):
    return night.do(lambda change: bounty_terms.edit(change, BountyTerms(**terms)))


def knock_out(night, out, *by, **ask):
    table = night.spot(out).table
    return night.do(night.tap(table, busts.bust, {out.pk: None}, [one.pk for one in by]), **ask)


def won(night, *entries):
    event = night.event
    stored = dict(event.entries.exclude(bounties=None).values_list("pk", "bounties"))
    return [(stored or finishers.bounties(event))[entry.pk] for entry in entries]


def heads(night, *entries):
    event = night.event
    on_each = ledger.so_far(event, field.counted_payments(event)).heads
    return [on_each[entry.pk] for entry in entries]


def left(night):
    drum = drums.of(night.event)
    return drum and drum.left


def drawn(night):
    return drums.drawn(night.event)
