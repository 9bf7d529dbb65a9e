import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tables.cash.services import buy_ins
from tables.desk.services import desk
from tables.history.services import undo
from tables.models import Delivery, Noticed
from tables.webhooks import news
from tables.webhooks.kinds import Kind, Subject
from tests.cash.game import CashGame
from tests.days import Days, alone, bag_up, draw_day, open_day
from tests.dealer import Dealer
from tests.factories import Night, VenueFactory
from tests.festivals.test_random_tournaments import MOST_STEPS, STEPS, Festival
from tests.tables.random_night import RandomNight
from tests.web import Visitor
from tests.webhooks.follower import Follower, taken
from tests.webhooks.receiver import add
from tournaments.accounts.services import staff
from tournaments.core.change import change_venue
from tournaments.events.services import clock
from tournaments.models import Event, Player, Publicity
from tournaments.players.services import records

pytestmark = pytest.mark.django_db


def kinds(pk):
    return [message["type"] for message in taken(pk)]


def at_venue(night, work):
    outcome = change_venue(night.ask(), night.venue.pk, work, alone=True)
    assert outcome.ok, outcome.message


def test_a_night_is_told_from_the_first_entry_to_the_reopening():
    night = Night(capacity=3, entry_levels=1)
    pk = add(night)
    first, second, third, waiting = [*night.add_many(3), night.add(paid=False)]
    assert kinds(pk) == ["entry.created"] * 4
    night.cancel(first)
    assert kinds(pk) == ["entry.cancelled", "entry.called"]
    night.do(night.on(waiting, desk.take_payment))
    assert kinds(pk) == ["entry.updated"]
    night.draw()
    night.do(clock.start)
    assert kinds(pk) == ["event.updated", "event.started", "level.started"]
    night.do(clock.pause)
    night.do(clock.resume)
    night.do(lambda change: clock.shift(change, 60, 0))
    night.catch_up(seconds=night.event.clock.remaining.total_seconds())
    night.do(lambda change: clock.jump(change, change.event.structure.next_break(0), 1))
    told = [(one["type"], one["data"]["clock"]["level"]) for one in taken(pk)]
    assert told[:4] == [("clock.paused", 1), ("clock.resumed", 1), ("clock.adjusted", 1), ("level.started", 2)]
    assert told[4][0] == "break.started"
    assert night.undo(night.bust(second)).ok
    told = [(one["type"], one["data"]["entry"]["place"], one["data"]["event"]["players_left"]) for one in taken(pk)]
    assert told == [("entry.busted", 3, 2), ("entry.reinstated", None, 3)]
    night.bust(second)
    last = night.bust(third)
    *_, finished = told = taken(pk)
    assert [one["type"] for one in told] == ["entry.busted", "entry.busted", "clock.paused", "event.finished"]
    assert [one["entry"] for one in finished["data"]["results"]] == [waiting.pk, third.pk, second.pk]
    assert night.undo(last).ok
    assert kinds(pk)[:2] == ["event.reopened", "entry.reinstated"]


def test_a_receiver_hears_only_its_subjects_and_its_venue_and_nothing_that_was_refused():
    night = Night.playing(4)
    next_door = Night(venue=VenueFactory(organisation=night.venue.organisation))
    busts, levels = add(night, subjects=[Subject.BUSTS]), add(night, subjects=[Subject.LEVELS])
    others = [add(next_door), add(Night())]
    night.bust(night.seated()[0])
    night.add()
    night.refused(lambda change: clock.pause(change) + clock.pause(change))
    busted, moved = taken(busts)
    assert moved["data"]["places"] == [{"entry": busted["data"]["entry"]["id"], "place": 5}]
    assert [kinds(pk) for pk in (levels, *others)] == [[], [], []]


def test_names_follow_the_privacy_choices_unless_given_in_full_and_none_is_stored():
    night = Night(entry_levels=0)
    public, full = add(night), add(night, in_full=True)
    entries = [night.add(name) for name in ("Ada Quill", "Al Quick")]
    assert "Qui" not in repr([*Delivery.objects.values(), *Noticed.objects.values()])
    Publicity.objects.create(venue=night.venue, names=Publicity.Names.INITIALS, stacks=True, shares=False)
    assert [one["data"]["entry"]["name"] for one in taken(public)] == ["A. Q.", "A. Q. (2)"]
    assert [one["data"]["entry"]["name"] for one in taken(full)] == ["Ada Quill", "Al Quick"]
    night.draw()
    night.do(clock.start)
    night.bust(entries[1])
    Event.objects.update(deal={"method": "even", "amounts": [[one.pk, 1] for one in entries], "left_to_play": 0})
    night.do(lambda change: change.event.save(update_fields=["deal"]) or "")
    assert [one["prize"] for one in taken(public)[-1]["data"]["results"]] == [None, None]
    assert None not in [one["prize"] for one in taken(full)[-1]["data"]["results"]]


def test_a_rename_a_merge_and_an_erasure_at_a_venue_added_later_are_told_and_what_waits_names_nobody():
    night = Night()
    pk, later = add(night), VenueFactory.build(organisation=None, name="Sample annex")
    at_venue(night, lambda change: staff.add_venue(change, later))
    one, other = night.add("Ada Quill", paid=False), night.add("Ada Q", paid=False)
    night.do(night.on(one, desk.rename, "Ada Quillon"))
    night.cancel(one)
    night.cancel(other)
    annex = Night(venue=later)
    at_venue(annex, lambda change: records.merge(change, *Player.objects.order_by("pk")))
    at_venue(annex, lambda change: records.erase(change, Player.objects.get()))
    told = taken(pk)
    about_players = [one["type"] for one in told if "player" in one["data"]]
    assert about_players == ["player.renamed", "player.merged", "player.erased"]
    assert told[-2]["data"]["merged"] == other.player_id and "Ada" not in repr(told)


def test_whoever_was_told_a_name_in_the_results_is_told_of_its_erasure():
    night = Night.playing(2, entry_levels=0, buy_in=0, fee=0)
    pk, out = add(night, subjects=[Subject.LEVELS]), night.seated()[0]
    night.bust(out)
    assert out.name in repr(taken(pk))
    at_venue(night, lambda change: records.erase(change, out.player))
    assert kinds(pk) == ["player.erased"]


def test_a_fault_in_noticing_stops_no_tap_and_the_clock_is_told_with_the_next(monkeypatch, caplog):
    night = Night.playing(3)
    pk = add(night, subjects=[Subject.LEVELS])
    with monkeypatch.context() as faulty:
        faulty.setattr(news, "of_event", lambda *_: 1 / 0)
        night.do(clock.pause)
    assert not night.event.clock.running and kinds(pk) == [] and "ZeroDivisionError" in caplog.text
    night.bust(night.seated()[0])
    assert kinds(pk) == ["clock.paused"]


def test_a_venue_with_no_webhook_neither_waits_for_nor_reads_its_neighbours():
    night = Night.playing(2)
    add(Night(venue=VenueFactory(organisation=night.venue.organisation)))
    with CaptureQueriesContext(connection) as queries:
        night.do(clock.pause)
    assert "tables_noticed" not in " ".join(query["sql"] for query in queries)


def test_an_event_that_was_long_over_is_told_of_only_when_it_changes():
    night = Night.playing(2, entry_levels=0)
    last = night.bust(night.seated()[0])
    night.wait(days=30)
    pk = add(night)
    night.catch_up(days=1)
    assert kinds(pk) == []
    assert night.undo(last).ok
    assert kinds(pk)[:2] == ["event.reopened", "entry.updated"]


def test_a_cash_game_tells_only_of_entries():
    game = CashGame()
    pk = add(game)
    game.sit(1)
    assert {kind.partition(".")[0] for kind in kinds(pk)} == {"entry"}


def test_a_cash_games_figures_are_the_apis():
    game = CashGame()
    pk = add(game)
    game.sit(1)
    game.sit(2)
    game.do(game.at_seat(2, buy_ins.cash_out, 200))
    told, read = taken(pk)[-1]["data"]["event"], Visitor().get(f"/api/v1/events/{game.code}").json()
    assert told == {name: read[name] for name in told} and told["entries"] == 1


def test_flights_and_a_later_day_are_followed():
    days = Days()
    followers = [Follower(days.flights[0]), Follower(days.flights[0], [Subject.BUSTS])]
    for flight in days.flights:
        flight.add_crowd(4)
        flight.draw()
        flight.do(clock.start)
        flight.bust(flight.seated()[0])
        bag_up(flight)
    draw_day(days.later[0])
    opened = open_day(days.later[0])
    for follower in followers:
        follower.check()
    alone(days.later[0], lambda change: undo.undo(change, opened.logged.pk))
    for follower in followers:
        follower.check()
    assert not days.later[0].event.entries.exists()
    assert {"event.bagged", "entry.moved"} <= followers[0].kinds


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 6))])
def test_whoever_applies_a_random_nights_messages_in_order_is_right_after_every_step(seed):
    night = RandomNight(seed)
    followers = [Follower(night.night), Follower(night.night, [Subject.BUSTS])]
    check = night.check
    night.check = lambda: [check(), *(follower.check() for follower in followers)]
    night.play(50 if seed == 0 else 150)
    night.play_out(deal_at=seed % 2 * 3)
    night.correct_afterwards(10)
    night.correct("reopen")
    night.play_out()
    assert {"entry.busted", "event.finished", "results.corrected", "event.reopened"} <= followers[0].kinds


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(3))
def test_so_is_whoever_follows_a_random_tournament_of_several_days(seed):
    festival = Festival(seed, watched=False)
    followers = [Follower(festival.days[0]), Follower(festival.days[0], [Subject.BUSTS])]
    festival.check = lambda: [follower.check() for follower in followers]
    for name in [*festival.rng.choices(list(STEPS), list(STEPS.values()), k=MOST_STEPS), *["go_on"] * 60]:
        if festival.today:
            festival.step(name)
    assert {"entry.moved", "event.finished"} <= followers[0].kinds


def test_a_house_with_no_webhook_asks_nothing_and_one_with_a_webhook_asks_nothing_in_a_hand():
    night = Night.at_tables({1: 3}, now=None)
    with CaptureQueriesContext(connection) as without:
        night.add()
        night.do(clock.pause)
        night.do(clock.resume)
    dealer = Dealer(night, 1).track()
    add(night)
    with CaptureQueriesContext(connection) as in_a_hand:
        dealer.deal()
        dealer.fold_round()
    asked = " ".join(query["sql"] for query in (*without, *in_a_hand))
    assert "tables_hand" in asked
    assert not any(table in asked for table in ("tables_webhook", "tables_delivery", "tables_noticed"))


def test_the_reference_lists_every_kind():
    assert set(Visitor().get("/api/v1/openapi.json").json()["webhooks"]) == set(Kind)
