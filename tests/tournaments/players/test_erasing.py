"""Erasing a player takes all of their names, nobody else's, and no money."""

import pytest

from rules_engine.rules.penalties import Kind, Penalty
from tables.cash.services import buy_ins, corrections
from tables.desk.services import desk
from tables.floor.services import busts, calls, ending, penalties
from tables.models import FloorCall
from tables.seating.services import tables
from tests.cash.game import CashGame
from tests.factories import Night
from tests.tournaments.records import (
    entering,
    erase,
    everything_stored,
    merge,
    reopening,
    screens_follow,
    started,
    upgrade_merges,
)
from tests.web import Visitor
from tournaments.core import live, sources
from tournaments.events.services import clock, formats, incidents
from tournaments.models import Action, Ban, Entry, Player, Request, Statement
from tournaments.money.selectors import winnings
from tournaments.money.services import payments, payouts
from tournaments.players.services import players
from tournaments.results.services import results

pytestmark = pytest.mark.django_db


def report(night, text):
    night.do(lambda change: incidents.open_incident(change, text))
    incident = night.event.incidents.latest("pk").pk
    night.do(lambda change: incidents.report(change, incident, Statement.By.FLOOR, night.director, text))


def reports(night):
    return list(Statement.objects.filter(incident__event=night.event_id).order_by("pk").values_list("text", flat=True))


def pay_out(night, entry):
    [due] = [due for due in winnings.due(night.event) if due.result.entry == entry]
    night.do(night.on(entry, payouts.pay_out, due.total))


def test_a_short_name_leaves_the_names_that_contain_it_whole():
    night, al, alice, _ = started("Al", "Alice Allen", "Al Smith")
    report(night, "Alice Allen and Al Smith say that Al took all the chips.")
    night.do(night.on(alice, penalties.give, "Abuse", Penalty(Kind.WARNING), "Shouted at AL"), key="warning")
    answer = Request.objects.get().message
    night.bust(al)
    assert erase(night, al)["ok"]
    assert reports(night) == ["Alice Allen and Al Smith say that … took all the chips."]
    assert alice.penalties.get().note == "Shouted at …"
    assert "Alice Allen" in answer and Request.objects.get().message == answer


def test_no_name_or_address_of_theirs_is_left_anywhere():
    night, ada, bruno, _ = started("Ada Kwil", "Bruno Tarn", "Cleo Marl")
    other = Night(venue=night.venue, now=None, buy_in=0, fee=0)
    duplicate = other.add("Adah Quille")
    players.set_email(ada.player, "first@sample.test")
    players.set_email(duplicate.player, "second@sample.test")
    night.do(night.on(ada, desk.rename, "Ada Quill"), key="rename")
    said = "ada kwil, ADA QUILL, Adah Quillé, first@sample.test, second@sample.test"
    report(night, said)
    night.do(night.on(bruno, penalties.give, "Abuse", Penalty(Kind.WARNING), said), reason=said)
    night.do(lambda change: formats.announce(change, said))
    night.do(night.tap(1, calls.call_floor, FloorCall.Reason.RULING))
    night.do(night.tap(1, calls.end_call, FloorCall.objects.get().pk, said))
    Visitor(night.director).do("ban", night.venue.code, bruno.player_id, reason=said)
    elsewhere = Night(venue=night.venue, now=None)
    report(elsewhere, said)
    other.refused(entering(duplicate.player_id), key="refused")
    other.cancel(duplicate)
    assert merge(night, ada, duplicate, key="k" * 16)["ok"]
    night.do(night.on(ada, desk.phone_link))
    night.bust(ada)

    assert erase(night, ada, key="e" * 16, reason="Ada Quill asked")["ok"]
    stored = everything_stored()
    assert [word for word in ("kwil", "quill", "adah", "@sample.test") if word in stored] == []
    assert not ada.links.exists()
    assert {Ban.objects.get().reason, FloorCall.objects.get().ruling, *reports(elsewhere)} == {"…, …, …, …, …"}
    assert "Bruno Tarn" in Visitor(night.director).page("log", night.code).content.decode()


def test_names_from_before_aliases_were_kept_leave_the_stored_answers():
    night, ada, *_ = started("Ada Kwil", "Bruno Tarn", "Cleo Marl")
    duplicate = Night(venue=night.venue, now=None, buy_in=0, fee=0).add("Adah Quille")
    night.do(night.on(ada, penalties.give, "Abuse", Penalty(Kind.WARNING), ""), key="warned")
    night.refused(night.on(ada, payouts.pay_out, 1), key="refused")
    night.do(night.on(ada, desk.rename, "Ada Quill"))
    report(night, "Adah Quille swore")
    assert merge(night, ada, duplicate, key="k" * 16)["ok"]
    upgrade_merges()
    Entry.objects.filter(pk=duplicate.pk).update(status=Entry.Status.CANCELLED)
    night.bust(ada)
    assert erase(night, ada)["ok"]
    assert "kwil" not in everything_stored() and "quil" not in everything_stored()


def test_a_namesake_keeps_what_is_about_them():
    night, first, second, _ = started("Sam Lee", "Sam Lee", "Cleo Marl")
    night.do(night.on(second, penalties.give, "Abuse", Penalty(Kind.WARNING), "Sam Lee swore"))
    report(night, "Sam Lee (2) pushed Sam Lee")
    later = Night(venue=night.venue, now=None)
    later.do(entering(second.player_id))
    report(later, "Sam Lee was late")
    stranger = Night(now=None)
    report(stranger, "Sam Lee was rude")
    night.bust(first)
    assert erase(night, first)["ok"]
    assert second.penalties.get().note == "Sam Lee swore"
    assert [*reports(night), *reports(later), *reports(stranger)] == [
        "Sam Lee (2) pushed …",
        "Sam Lee was late",
        "Sam Lee was rude",
    ]


def test_half_a_name_stays_if_somebody_else_there_has_it():
    night, ada, *_ = started("Ada Quill", "Ada Jones", "Cleo Marl")
    report(night, "Ada said that Quill was slow")
    night.bust(ada)
    assert erase(night, ada)["ok"]
    assert reports(night) == ["Ada said that … was slow"]


def test_a_name_that_is_also_a_code_leaves_the_log_readable():
    night, entry, *_ = started("Floor", "Bruno Tarn", "Cleo Marl")
    report(night, "A spilt drink")
    night.bust(entry)
    assert erase(night, entry)["ok"]
    assert night.logged(Action.INCIDENT_REPORTED)[0].data == {"subject": "A spilt drink", "by": "floor"}


def test_open_screens_lose_the_name():
    night, ada, bruno, _ = started("Ada Quill", "Bruno Tarn", "Cleo Marl")
    night.do(lambda change: formats.announce(change, "Ada Quill to the desk"))
    night.do(night.tap(1, calls.call_floor, FloorCall.Reason.RULING))
    night.do(night.tap(1, calls.end_call, FloorCall.objects.get().pk, "Ada Quill wins"))
    night.do(lambda change: busts.bust(change, tables.in_play(change, 1), {bruno.pk: None}, [ada.pk]))
    night.bust(ada)
    access = sources.phone_access(ada.player_id)
    before = live.versions([access])[access]
    with screens_follow(night, bruno.player_id) as changed:
        assert erase(night, ada)["ok"]
    assert changed >= {"clock", "room", "table", "player"}
    assert live.versions([access])[access] > before


def test_a_prize_has_to_be_paid_first():
    night, ada, bruno = started("Ada Quill", "Bruno Tarn", buy_in=2_000)
    night.bust(bruno)
    assert "This player is due $40 from Sample night of" in erase(night, ada)["message"]
    assert Player.objects.get(pk=ada.player_id).name == "Ada Quill"
    pay_out(night, ada)
    assert erase(night, ada)["ok"] and erase(night, bruno)["ok"]


def test_a_director_can_overrule_a_debt_and_the_log_says_why_with_no_name():
    night, ada, bruno = started("Ada Quill", "Bruno Tarn", buy_in=2_000)
    night.bust(bruno)
    assert erase(night, ada, overrule=1, reason="Ada Quill gave it to charity")["ok"]
    assert "quill" not in everything_stored() and "… gave it to charity" in everything_stored()
    pay_out(night, ada)


@pytest.mark.parametrize("called_off", [False, True])
def test_a_refund_has_to_be_made_first(called_off):
    night = Night(now=None, buy_in=2_000, fee=0)
    ada = night.add("Ada Quill")
    night.do(ending.cancel_event if called_off else night.on(ada, desk.cancel, Entry.Why.REMOVED))
    assert "is due a refund of $20" in erase(night, ada)["message"]
    night.do(night.on(ada, payments.refund))
    assert erase(night, ada)["ok"]


def test_an_entry_that_is_owed_has_to_be_paid_first():
    night = Night(now=None, buy_in=2_000, fee=0)
    ada, *_ = night.add("Ada Quill", paid=False), *night.add_many(5)
    night.draw()
    night.do(clock.start)
    night.bust(ada)
    assert "owes $20 for Sample night" in erase(night, ada)["message"]
    night.do(night.on(ada, desk.take_payment))
    assert erase(night, ada)["ok"]


def test_a_bounty_is_due_while_the_event_goes_on_and_so_is_one_that_has_to_come_back():
    night, ada, bruno, cleo, *_ = started("Ada Quill", "Bruno Tarn", "Cleo Marl", "Dev Orr", bounty=500)
    night.do(lambda change: busts.bust(change, tables.in_play(change, 1), {bruno.pk: None}, [ada.pk]))
    night.bust(ada)
    assert "is due $5 from" in erase(night, ada)["message"]
    pay_out(night, ada)
    night.do(lambda change: results.credit_knockout(change, change.entry(bruno.pk), [change.entry(cleo.pk)]))
    assert "has to give $5 back" in erase(night, ada)["message"]


def test_an_erased_player_gets_no_entry_back():
    night, ada, bruno, *_ = started("Ada Quill", "Bruno Tarn", "Cleo Marl", "Dev Orr", entry_levels=4, reentries=1)
    busted, cancelled = night.bust(ada), night.cancel(bruno)
    assert erase(night, ada)["ok"] and erase(night, bruno)["ok"]
    for outcome in (
        night.undo(cancelled),
        night.undo(busted),
        night.attempt(entering(ada.player_id)),
        night.attempt(night.on(ada, desk.rename, "Ada Quill")),
        night.attempt(night.on(ada, desk.phone_link)),
    ):
        assert not outcome.ok and "erased" in outcome.message


def test_a_reopened_result_can_take_back_the_bust_of_a_player_erased_since():
    night, _, bruno = started("Ada Quill", "Bruno Tarn", entry_levels=0, buy_in=0, fee=0)
    busted = night.bust(bruno)
    assert erase(night, bruno)["ok"]
    assert night.undo(busted).ok
    assert sorted(entry.name for entry in night.seated()) == ["Ada Quill", "Erased player"]


def test_an_erased_player_is_not_seated_again_in_a_cash_game():
    game = CashGame.playing(3, now=None)
    entry = game.at(1, 3)
    game.do(game.at_seat(3, buy_ins.cash_out, 200))
    assert erase(game, entry)["ok"]
    game.refuses(lambda change: corrections.seat_again(change, game.last_payment().pk), "erased", reason="Wrong seat")


def test_reopening_leaves_out_an_erased_player_who_never_played():
    night = Night(now=None, entry_levels=0, buy_in=0, fee=0, capacity=2)
    _, bruno, waiting = night.add_many(3)
    night.draw()
    night.do(clock.start)
    night.bust(bruno)
    assert erase(night, waiting)["ok"]
    night.do(reopening(night))
    assert Entry.objects.get(pk=waiting.pk).status == Entry.Status.CANCELLED
