"""A finished event's results are corrected as they stand, and a reopening loses neither a deal nor a correction."""

import re

import pytest

from rules_engine.leagues.league import LeagueTerms
from tables.cage.services import prize_deals
from tables.desk.services import desk
from tables.floor.services import busts, ending
from tables.history.services import undo
from tests.factories import Night, StaffFactory
from tests.money.test_corrections import words
from tests.money.test_prizes import deal, plan
from tests.web import Visitor
from tournaments.entries.selectors import field
from tournaments.leagues.services import leagues
from tournaments.models import Action, Score
from tournaments.money.selectors import accounts, winnings
from tournaments.money.services import payouts
from tournaments.results.selectors import finishers

pytestmark = pytest.mark.django_db
PRIZES = plan(method="fixed", fixed=(50, 20, 10))


def finished(**terms):
    """Player 1 has won, and Player 4 was first out."""
    night = Night.at_tables({1: 4}, entry_levels=0, now=None, **PRIZES | terms)
    for seat in (4, 3, 2):
        night.do(night.tap(1, busts.bust, {night.at(1, seat).pk: None}, [night.at(1, 1).pk]))
    return night


def dealt():
    """Players 1 and 2 have shared $70 as $38 and $32."""
    night = Night.at_tables({1: 4}, entry_levels=0, now=None, **PRIZES)
    night.bust(night.at(1, 4))
    night.bust(night.at(1, 3))
    night.do(deal(night, [24_000, 16_000]))
    return night


def standing(night):
    """Each player's number, place and prize in dollars, best first."""
    event = night.event
    books = accounts.accounts(event)
    assert books.money_in == books.money_out
    return [(r.entry.number, r.place, r.prize / 100) for r in finishers.results(event, field.summary(event))]


def player(night, number):
    return night.event.entries.get(number=number)


def form(night, places, prizes=None, disqualified=()):
    """`places` are those of players 1, 2 and so on."""
    page = Visitor(night.director).page("edit-results", night.code)
    values = {f"place_{player(night, number).pk}": place for number, place in enumerate(places, 1)}
    values |= {f"prize_{player(night, number).pk}": typed for number, typed in (prizes or {}).items()}
    out = [player(night, number).pk for number in disqualified]
    return values | {"seen": page.context["seen"], "reason": "Sample reason", "disqualified": out}


def correct(night, *args, **kwargs):
    return Visitor(night.director).do("correct-results", night.code, **form(night, *args, **kwargs))


def reopen(night):
    return night.do(lambda change: undo.undo(change, night.logged(Action.FINISHED)[-1].pk))


def test_first_and_second_are_swapped_while_another_event_has_the_table():
    night = finished()
    Night.at_tables({1: 2}, venue=night.venue, now=None, name="Sample late game")
    Visitor(night.director).do("reorder", night.code, entry=player(night, 2).pk, shift="later", seen=2)
    assert standing(night) == [(2, 1, 50), (1, 2, 20), (3, 3, 10), (4, 4, 0)]
    assert night.event.status == "finished"
    assert "Player 2 has won" in words(Visitor(night.director).page("floor", night.code))
    assert re.search("Winner Player 2", words(Visitor().page("lobby", night.code)))


def test_the_report_says_who_owes_what_after_a_correction():
    night = finished()
    for number, cents in ((1, 5_000), (2, 2_000)):
        night.do(night.on(player(night, number), payouts.pay_out, cents))
    correct(night, [2, 1, 3, 4])
    report = words(Visitor(night.director).page("night-report", night.code))
    assert re.search(r"1st Player 2 .*? Is owed \$30 2nd Player 1 .*? Has to give back \$30 3rd", report)
    assert "Player 2 (from place 2 to 1, from $20 to $50)" in report


def test_points_and_bounties_follow_the_corrected_winner_and_come_back_with_undo():
    night = finished(bounty=500)
    night.do(lambda c: leagues.count_towards(c, leagues.start(c, "Sample league", LeagueTerms()).pk, later_weeks=False))

    def others():
        scores = Score.objects.order_by("entry__number").values_list("wins", "knockouts")
        return list(night.event.entries.order_by("number").values_list("bounties", flat=True)), list(scores)

    before = standing(night), others()
    correct(night, [2, 1, 3, 4])
    assert others() == ([1_000, 1_000, 0, 0], [(0, 2), (1, 0), (0, 0), (0, 0)])
    assert finishers.knockouts(player(night, 2))["knocked_out_by"] == []
    Visitor(night.director).do("undo", night.code, log=night.logged(Action.RESULTS_CORRECTED)[0].pk)
    assert (standing(night), others()) == before


def test_a_knockout_is_credited_after_the_finish():
    night = finished(bounty=500)
    Visitor(night.director).do("knockout", night.code, entry=player(night, 4).pk, by=player(night, 3).pk)
    assert [player(night, number).bounties for number in (1, 3)] == [1_500, 500]


def test_a_chop_a_tie_and_a_late_disqualification():
    night = finished()
    correct(night, [1, 2, 3, 4], {1: "40", 2: "$30"})
    assert standing(night)[:2] == [(1, 1, 40), (2, 2, 30)]
    correct(night, [1, 1, 3, 3])
    assert standing(night) == [(1, 1, 35), (2, 1, 35), (3, 3, 5), (4, 3, 5)]
    correct(night, [1, 2, 3, 4], disqualified=[1])
    assert standing(night) == [(2, 1, 70), (1, 2, 0), (3, 3, 10), (4, 4, 0)]
    staff = Visitor(night.director)
    assert "Player 2 has won" in words(staff.page("floor", night.code))
    assert "cannot be first" in staff.refused("reorder", night.code, entry=player(night, 1).pk, shift="later", seen=2)


@pytest.mark.parametrize(
    ("places", "more", "message"),
    [
        ([1, 2, 4, 4], {}, "Nobody has place 3"),
        ([1, 1, 2, 4], {}, "the next place is 3"),
        ([1, 2, 3, 5], {}, "Player 4's place must be a whole number from 1 to 4"),
        ([1, 2, 3, 4], {}, "nothing was changed"),
        ([1, 2, 3, 4], {"prizes": {1: "45"}}, "$5 less than the pool of $80"),
        ([1, 2, 3, 4], {"prizes": {1: "lots"}}, "Player 1's prize must be an amount"),
        ([1, 2, 3, 4], {"prizes": {1: "50"}, "disqualified": [1]}, "wins no prize"),
        ([1, 2, 3, 4], {"disqualified": [1, 2, 3, 4]}, "Somebody has to win"),
    ],
)
def test_results_that_do_not_add_up_are_refused_whole(places, more, message):
    night = finished()
    before = night.state()
    assert message in Visitor(night.director).refused("correct-results", night.code, **form(night, places, **more))
    assert night.state() == before


def test_a_stale_form_is_refused_and_the_desk_cannot_undo_a_correction():
    night = finished()
    stale = form(night, [1, 2, 4, 3])
    correct(night, [2, 1, 3, 4])
    assert "changed" in Visitor(night.director).refused("correct-results", night.code, **stale)
    desk_staff = Visitor(StaffFactory(venue=night.venue, role="desk"))
    logged = night.logged(Action.RESULTS_CORRECTED)[0]
    assert "Only the floor" in desk_staff.refused("undo", night.code, log=logged.pk)


def test_a_correction_outlives_a_reopening_unless_play_gives_another_result():
    night = finished()
    correct(night, [2, 1, 4, 3], {2: "45", 1: "25"})
    corrected = standing(night)
    reopen(night)
    night.do(ending.finish)
    assert standing(night) == corrected
    reopen(night)
    night.do(lambda change: undo.undo(change, night.logged(Action.BUSTED)[-1].pk))
    night.bust(player(night, 1))
    assert standing(night) == [(2, 1, 50), (1, 2, 20), (4, 3, 10), (3, 4, 0)]


@pytest.mark.parametrize(("places", "winners"), [([2, 1, 3, 4], [(1, 1, 50), (2, 2, 20)]), ([1, 2, 3, 4], None)])
def test_a_last_bust_that_is_recorded_again_ends_only_a_correction_that_it_contradicts(places, winners):
    night = finished()
    correct(night, places, {1: "35", 2: "35"})
    reopen(night)
    night.do(lambda change: undo.undo(change, night.logged(Action.BUSTED)[-1].pk))
    night.bust(player(night, 2))
    assert standing(night)[:2] == (winners or [(1, 1, 35), (2, 2, 35)])


@pytest.mark.parametrize(
    ("stacks", "prizes"), [([35_000, 5_000], [46, 24]), ([24_000, 16_000], [38, 32]), (None, [50, 20])]
)
def test_prizes_typed_over_a_deal_go_when_it_is_undone(stacks, prizes):
    night = dealt()
    correct(night, [1, 2, 3, 4], {1: "40", 2: "30"})
    reopen(night)
    night.do(lambda change: undo.undo(change, night.logged(Action.DEAL_MADE)[-1].pk))
    if stacks:
        night.do(deal(night, stacks))
    else:
        night.bust(player(night, 2))
    assert [prize for _, _, prize in standing(night)[:2]] == prizes


def test_a_payment_that_is_carried_over_after_the_finish_is_in_the_prizes_and_can_be_voided():
    night, why = Night.at_tables({1: 2}, now=None), {"reason": "Sample reason"}
    staff, late = Visitor(night.director), night.add("Sample debtor", paid=False)
    for seat in (1, 2):
        night.bust(night.at(1, seat))
    night.do(ending.finish)
    staff.do("add-result", night.code, name="Sample debtor", place=4, paid=1, sure=1, **why)
    staff.do("remove-result", night.code, entry=player(night, 4).pk, **why)
    staff.do("pay", night.code, entry=late.pk)
    assert standing(night)[0] == (3, 1, 60)
    [paid] = staff.page("entry-sheet", night.code, late.pk).context["desk"].purchases
    staff.do("undo", night.code, log=paid.pk, overrule=1, **why)
    assert standing(night)[0] == (3, 1, 40)


def test_somebody_who_was_paid_and_then_taken_out_has_no_place_beside_their_debt():
    night = finished()
    staff = Visitor(night.director)
    night.do(night.on(player(night, 2), payouts.pay_out, 2_000))
    staff.do("remove-result", night.code, entry=player(night, 2).pk, reason="Sample reason")
    assert "Pay $10 Player 2 Was paid $20" in words(staff.page("winnings", night.code))
    assert "Is owed $10 Player 2 Slip 0001 Has to give back $20" in words(staff.page("night-report", night.code))


def test_reopening_keeps_the_deal_and_what_is_still_owed():
    night = dealt()
    staff = Visitor(night.director)
    before = standing(night)
    night.do(night.on(player(night, 1), payouts.pay_out, 3_800))
    reopen(night)
    assert [(row.result.entry.number, row.total) for row in winnings.due(night.event)] == [
        (1, 0),
        (2, 3_200),
        (3, 1_000),
    ]
    assert "Still in Player 2 $32 Is owed $32" in words(staff.page("night-report", night.code))
    assert "The deal still stands" in words(staff.page("floor", night.code))
    staff.do("finish", night.code)
    assert (standing(night), night.event.ended_by) == (before, "deal")


def test_a_reopened_deal_can_be_undone_to_play_on():
    night = dealt()
    reopen(night)
    made = Visitor(night.director).page("deal-page", night.code).context["made"]
    night.do(lambda change: undo.undo(change, made.pk))
    night.bust(player(night, 1))
    assert standing(night)[:2] == [(2, 1, 50), (1, 2, 20)]


def test_a_deals_shares_stay_with_their_players_and_an_outsider_needs_typed_prizes():
    night = dealt()
    moved = Visitor(night.director).do("reorder", night.code, entry=player(night, 2).pk, shift="later", seen=2)
    assert "stays with its player" in moved["message"]
    assert standing(night)[:2] == [(2, 1, 32), (1, 2, 38)]
    refused = Visitor(night.director).refused("correct-results", night.code, **form(night, [1, 3, 2, 4]))
    assert "Player 3 was not in the deal" in refused
    correct(night, [1, 3, 2, 4], {2: "10", 3: "32"})
    assert standing(night)[:3] == [(1, 1, 38), (3, 2, 32), (2, 3, 10)]


def test_an_event_whose_deal_was_corrected_still_reopens_and_keeps_time():
    night = dealt()
    correct(night, [1, 2, 3, 4], disqualified=[2])
    assert standing(night)[:3] == [(1, 1, 70), (2, 2, 0), (3, 3, 10)]
    reopen(night)
    Visitor(night.director).do("pause", night.code)
    night.do(ending.finish)
    assert standing(night)[:3] == [(1, 1, 70), (2, 2, 0), (3, 3, 10)]


def test_a_winner_who_owes_the_entry_is_asked_for_it_and_can_pay_after_the_finish():
    night = Night.at_tables({1: 2}, now=None)
    late = night.add("Sample debtor", paid=False)
    for seat in (1, 2):
        night.bust(night.at(1, seat))
    night.do(ending.finish)
    page = Visitor(night.director, can_confirm=True)
    assert "Owes $20 for the entry" in words(page.page("winnings", night.code))
    assert "still owes $20" in page.tap("pay-out", night.code, entry=late.pk, seen=4_000)["sheet"]
    said = Visitor(night.director).do("pay-out", night.code, entry=late.pk, seen=4_000)["message"]
    assert said == "Give Sample debtor $40. Sample debtor still owes $20 for the entry."
    page.do("pay", night.code, entry=late.pk)
    assert [(row.total, row.owes) for row in winnings.due(night.event)] == [(2_000, 0)]
    assert standing(night)[0] == (3, 1, 60)


def test_a_payment_voided_after_a_deal_lowers_its_shares_in_proportion():
    night = Night.at_tables({1: 2}, entry_levels=0, now=None, buy_in=5_000)
    night.do(deal(night, [15_000, 5_000], prize_deals.Method.CHIPS))
    staff, paid = Visitor(night.director), night.logged(Action.PAID)[1].pk
    assert "in the prizes" in staff.refused("undo", night.code, log=paid)
    staff.do("undo", night.code, log=paid, overrule=1, reason="The note was forged")
    assert standing(night) == [(1, 1, 38), (2, 2, 12)]
    night.do(night.on(player(night, 2), desk.take_payment))
    assert standing(night) == [(1, 1, 75), (2, 2, 25)]


def test_voiding_a_slip_asks_a_page_first():
    night = finished()
    logged = night.do(night.on(player(night, 1), payouts.pay_out, 5_000)).logged.pk
    assert "voids slip 1" in Visitor(night.director, can_confirm=True).tap("undo", night.code, log=logged)["sheet"]
    assert night.event.payouts_made.count() == 1
    Visitor(night.director).do("undo", night.code, log=logged)
    assert night.event.payouts_made.count() == 2


def test_a_player_who_was_left_out_is_added_and_one_who_did_not_play_is_taken_out():
    night, why = finished(**plan()), {"reason": "Sample reason"}
    staff = Visitor(night.director)
    staff.do("add-result", night.code, name="Sample latecomer", place=2, paid=1, **why)
    assert [(number, place) for number, place, _ in standing(night)] == [(1, 1), (5, 2), (2, 3), (3, 4), (4, 5)]
    assert field.summary(night.event).pool == 10_000
    assert "second entry" in staff.refused("add-result", night.code, name="sample LATECOMER", place=6, **why)
    assert "owed $20" in staff.do("remove-result", night.code, entry=player(night, 3).pk, **why)["message"]
    corrected = standing(night)
    assert [(number, place) for number, place, _ in corrected] == [(1, 1), (5, 2), (2, 3), (4, 4)]
    assert [entry.name for entry in field.refunds_due(night.event)] == ["Player 3"]
    reopen(night)
    assert "too late" in staff.refused("undo", night.code, log=night.logged(Action.BUSTED)[1].pk)
    assert "never had a seat" in staff.refused("reinstate", night.code, entry=player(night, 5).pk, chips=1, **why)
    night.do(ending.finish)
    assert (standing(night), field.summary(night.event).chips) == (corrected, 40_000)
