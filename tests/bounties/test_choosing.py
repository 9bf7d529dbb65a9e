from datetime import timedelta

import pytest
from django import forms

from rules_engine.errors import Refusal
from rules_engine.prizes.bounty_terms import BountyTerms, EnvelopeRow
from rules_engine.rules import rulebook_file
from rules_engine.rules.rulebook import preset
from tables.setup.services import series
from tests.factories import Night
from tests.tables.setup.test_several_days import made
from tests.web import Visitor
from tournaments.bounties.forms import EnvelopesField
from tournaments.events.selectors.events import later_nights
from tournaments.rulebooks.selectors import rulebooks

pytestmark = pytest.mark.django_db
ROWS = (EnvelopeRow(amount=1_000), EnvelopeRow(count=2, percent="12.5"))


def save(host, route, *args, leave_out="?", **changed):
    page = host.page(route, *args).context
    shown = {one.name: one.value() for one in page["form"] if one.value() is not None and one.value() is not False}
    shown = {name: value for name, value in shown.items() if not name.startswith(leave_out)}
    return host.tap(route, *args, **shown | changed, seen=page["seen"])


def test_the_form_sets_the_terms_for_later_nights_too_and_a_request_without_them_keeps_them():
    night = Night(now=None)
    night.do(lambda change: series.repeat(change, change.event, (change.now + timedelta(days=8)).date()))
    host, typed = Visitor(night.director), {"bounty_kind": "mystery", "bounty_envelopes": "1,000\n2 x 12.5%"}
    assert save(host, "details", night.code, bounty="10", later_nights="1", **typed)["ok"]
    assert save(host, "details", night.code, leave_out="bounty_", name="Sample renamed")["ok"]
    assert save(host, "details", night.code)["ok"]
    for event in (night.event, later_nights(night.event).get()):
        assert event.bounty_terms == BountyTerms(kind="mystery", envelopes=ROWS)
    assert "Mystery bounties start at the money" in host.page("terms", night.code).text
    assert "more than all of it" in save(host, "details", night.code, bounty_envelopes="3 x 40%")["message"]


def test_a_rulebook_keeps_them_through_its_form_and_its_file():
    night = Night(now=None, bounty=500)
    host = Visitor(night.director)
    host.do("keep-rulebook", night.code)
    own = night.venue.organisation.rulebooks.get()
    assert "rulebook.bounties" not in rulebook_file.write(own.preset)
    typed = {"bounty_kind": "mystery", "bounty_drawn_by": "drum", "bounty_envelopes": "1 x 1000\n2 x 12.5%"}
    assert save(host, "rulebook-terms", night.venue.code, own.pk, **typed)["ok"]
    kept = rulebooks.available(night.venue)[str(own.pk)]
    assert kept.rulebook.bounties == BountyTerms(kind="mystery", drawn_by="drum", envelopes=ROWS)
    assert rulebook_file.read(rulebook_file.write(kept).encode()) == kept


def test_a_new_tournament_has_them_on_every_day():
    _, days = made(bounty="25", bounty_kind="progressive", bounty_percent_carried="40")
    assert {(event.bounty, event.bounty_terms.carried) for event in days} == {(2_500, 40)}


def test_a_files_fault_names_its_row():
    text = rulebook_file.write(preset("standard")) + "\n[rulebook.bounties]\nenvelopes = [{count = 2}]\n"
    with pytest.raises(Refusal, match=r"rulebook.bounties.envelopes\[1\], a row of envelopes needs either"):
        rulebook_file.read(text.encode())


@pytest.mark.parametrize(
    "typed", ["$1,000\r\n\r\n2 \N{MULTIPLICATION SIGN} 12,5 %", "$1000 x 1\n12.5% X 2", "1\t1000\n2*12.5%"]
)
def test_rows_are_read_as_people_type_them(typed):
    assert EnvelopesField("USD").clean(typed) == ROWS


@pytest.mark.parametrize("line", ["0 x 5", "2 x 0", "x", "2 x 3 x 4", "1 x 101%", "two x five", "1 x 5.555", "2 x"])
def test_a_row_that_cannot_be_read_is_named(line):
    with pytest.raises(forms.ValidationError, match="Line 2 must be"):
        EnvelopesField("USD").clean(f"1 x 5\n{line}")
