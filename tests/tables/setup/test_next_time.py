"""Making a night with its players, playing again, repeats, and edits that reach the later nights."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest

from rules_engine.errors import Refusal
from tables.core.services.act import act
from tables.desk.services import desk
from tables.floor.services import ending
from tables.seating.services import floor_plan
from tables.setup.screens.again import again_page
from tables.setup.services import later_nights
from tests.factories import Night, StaffFactory
from tests.web import Visitor
from tournaments.entries.services import entries
from tournaments.events import repeats
from tournaments.events.forms.events import AgainForm, EventForm
from tournaments.events.repeats import Every
from tournaments.events.services import events
from tournaments.models import Event, Player
from tournaments.players.services import players

pytestmark = pytest.mark.django_db
KEY = "k" * 20
FRIDAY = "2031-03-14T19:00"  # the second of its month


@pytest.fixture
def host():
    director = StaffFactory()
    visitor = Visitor(director, can_confirm=True)
    visitor.venue, visitor.director = director.venue, director
    return visitor


def new_event(host, **values):
    values = {"name": "Sample game", "starts_at": FRIDAY, "preset": "standard"} | values
    return host.tap("new-event", host.venue.code, **values)


def nights():
    return list(Event.objects.filter(name__startswith="Sample game").order_by("starts_at"))


def local(moment):
    return f"{moment.astimezone(ZoneInfo('Europe/London')):%Y-%m-%d %H:%M}"


def names_in(event):
    return [entry.name for entry in event.entries.order_by("number")]


def save(host, route, event, **values):
    return host.tap(route, event.code, seen=host.page(route, event.code).context["seen"], **values)


def save_details(host, event, **changed):
    form = EventForm(event)
    shown = {name: form[name].value() for name in form.fields}
    values = {name: value for name, value in shown.items() if value is not None and value is not False}
    return save(host, "details", event, **values | changed)


def finished(count=4, **options):
    night = Night.playing(count, now=None, **options)
    night.do(lambda change: setattr(change.event, "entry_override", False) or "")
    while len(seated := night.seated()) > 1:
        night.bust(seated[-1])
        if night.event.is_running and night.suggestion():
            night.accept()
    assert night.event.status == Event.Status.FINISHED
    return night


@pytest.mark.parametrize(
    ("first", "every", "expected"),
    [
        ("2031-03-14", Every.WEEK, ["03-21", "03-28", "04-04", "04-11"]),
        ("2031-03-14", Every.OTHER_WEEK, ["03-28", "04-11", "04-25", "05-09"]),
        ("2031-03-14", Every.MONTH, ["04-11", "05-09", "06-13", "07-11"]),
        ("2031-03-28", Every.MONTH, ["04-25", "05-23", "06-27", "07-25"]),
        ("2031-03-28", Every.MONTHS_LAST, ["04-25", "05-30", "06-27", "07-25"]),
        ("2031-01-31", Every.MONTH, ["02-28", "03-28", "04-25", "05-30"]),  # a fifth Friday
    ],
)
def test_repeats_fall_on_the_right_days_at_the_same_hour(first, every, expected):
    start = datetime.fromisoformat(f"{first}T19:00").replace(tzinfo=ZoneInfo("Europe/London"))
    found = repeats.starts(start, every, date.fromisoformat(f"2031-{expected[-1]}"))
    assert [local(one) for one in found] == [f"2031-{day} 19:00" for day in expected]


def test_only_the_monthly_repeats_that_include_the_night_are_offered():
    def monthly(day):
        return [words for _, words in repeats.choices(date.fromisoformat(day))[2:]]

    assert monthly("2031-03-14") == ["The second Friday of each month"]
    assert monthly("2031-03-28") == ["The fourth Friday of each month", "The last Friday of each month"]
    assert monthly("2031-01-31") == ["The last Friday of each month"]


def test_a_last_date_before_the_next_night_names_that_night():
    with pytest.raises(Refusal, match="the next night would be on 11 Apr 2031"):
        repeats.starts(datetime(2031, 3, 14, 19, tzinfo=ZoneInfo("UTC")), Every.MONTH, date(2031, 4, 10))


def test_a_new_event_repeats_monthly_and_repeating_it_again_lists_no_day_twice(host):
    assert "Choose the last date" in new_event(host, every="month")["message"]
    answer = new_event(host, every="month", until="2031-05-31")
    assert "2 more are listed, the second Friday of each month until 09 May 2031." in answer["message"]
    first = nights()[0]
    assert save_details(host, nights()[1], starts_at="2031-04-11T20:30")["ok"]
    assert (
        "2 more are listed, every other Friday"
        in host.do("repeat", first.code, every="other_week", until="2031-05-09")["message"]
    )
    assert [local(one.starts_at)[5:10] for one in nights()] == ["03-14", "03-28", "04-11", "04-25", "05-09"]


def test_pasted_names_are_registered_with_the_event_and_lead_to_the_floor(host):
    known = Night(venue=host.venue).add("Ada Quill").player
    sent = {"guests": "1. ada quill\r\n2. Bruno Tarn\r\n\r\n3. Cleo", "until": "2031-03-21", "key": KEY}
    answer = new_event(host, **sent)
    first, second = nights()
    assert answer["goto"] == f"/floor/{first.code}/" and "3 are registered." in answer["message"]
    assert new_event(host, **sent)["goto"] == answer["goto"]
    assert (names_in(first), names_in(second)) == (["Ada Quill", "Bruno Tarn", "Cleo"], [])
    assert first.entries.get(number=1).player == known and len(nights()) == 2


def test_a_long_list_raises_the_capacity_unless_one_was_typed(host):
    guests = "\n".join(f"Sample player {number}" for number in range(1, 43))
    assert "42 are registered." in new_event(host, guests=guests)["message"]
    assert "2 of them on the waitlist" in new_event(host, guests=guests, capacity=40)["message"]


def test_a_name_that_is_there_twice_is_asked_about_before_anything_is_made(host):
    assert (
        "Dev is there twice"
        in host.post(f"/venue/{host.venue.code}/new-event/names/", {"guests": "Dev\nAda\nDev"}).text
    )
    assert "Dev is in the list twice" in new_event(host, guests="Dev\nAda\nDev")["message"]
    assert not nights() and not Player.objects.exists()
    assert "2 are registered" in new_event(host, guests="Dev\nAda\nDev", sure=1)["message"]


def test_the_box_of_names_says_what_it_left_out(host):
    def shown(guests):
        return host.post(f"/venue/{host.venue.code}/new-event/names/", {"guests": guests}).text

    assert "Left out: Sample Friday game:." in shown("Sample Friday game:\nAda Quill\nBruno Tarn")
    assert "Left out" not in shown("1. Cléo O'Marl, cleo@example.com\r\n\r\n2. Jörg Crane, j@example.com")
    friends = "Ada Quill\nBruno Tarn\nCleo Marl"
    assert "4 players" in shown(f"Michael\n{friends}") and "4 players" in shown(f"Michael\n\n{friends}")
    assert "3 players" in shown(f"Players\n{friends}") and "3 players" in shown(f"Confirmed\n{friends}")


def test_a_typed_rebuy_price_reaches_every_night(host):
    assert new_event(host, preset="friendly", buy_in="10", rebuy="7.50", until="2031-03-21")["ok"]
    assert [(one.buy_in, one.offers.rebuy.pool, one.offers.rebuy.chips) for one in nights()] == [
        (1000, Decimal("7.5"), 5000)
    ] * 2


def test_the_rulebook_of_the_last_event_is_chosen_at_first(host):
    assert host.page("new-event", host.venue.code).context["usual"] == "friendly"
    new_event(host, preset="social-club")
    assert host.page("new-event", host.venue.code).context["usual"] == "social-club"


def test_playing_again_copies_the_set_up_and_takes_those_who_are_ticked():
    night = finished(10, table_size=8, capacity=16, buy_in=1500, name="Sample game")
    host, event = Visitor(night.director, can_confirm=True), night.event
    assert sorted(event.tables.values_list("size", flat=True)) == [8, 9]  # the final table gained a seat
    page = host.page("play-again", night.code).context
    assert [one.name for one in page["came"]] == [f"Player {number}" for number in (1, 10, *range(2, 10))]
    assert local(page["form"].initial["starts_at"])[11:] == local(event.starts_at)[11:]
    assert page["form"].initial["starts_at"].date() - event.starts_at.astimezone(night.venue.zone).date() == timedelta(
        7
    )

    sent = {"name": "Sample game", "starts_at": FRIDAY, "player": [one.player for one in page["came"][:2]]}
    answer = host.do("play-again", night.code, key=KEY, guests="Player 10\nEsme", **sent)
    assert host.do("play-again", night.code, key=KEY, guests="Player 10\nEsme", **sent)["goto"] == answer["goto"]
    _, copy = nights()
    assert answer["goto"] == f"/floor/{copy.code}/" and names_in(copy) == ["Player 1", "Player 10", "Esme"]
    assert (copy.status, copy.entry_open, copy.buy_in, copy.structure) == ("sign_up", True, 1500, event.structure)
    assert list(copy.tables.values_list("size", flat=True)) == [8, 8]
    assert "is already listed" in host.refused("play-again", night.code, **sent)


def test_playing_again_leaves_out_the_erased_and_does_not_tick_the_barred():
    night = finished()
    first, second, *_ = Player.objects.order_by("pk")
    Player.objects.filter(pk=first.pk).update(erased=True)
    night.do(lambda change: players.ban(change, second, None), reason="Sample reason")
    host = Visitor(night.director)
    came = host.page("play-again", night.code).context["came"]
    assert [(one.name, one.is_barred) for one in came] == [("Player 2", True), ("Player 3", False), ("Player 4", False)]
    sent = {"name": "Sample game", "starts_at": FRIDAY}
    assert "merged or erased" in host.refused("play-again", night.code, player=[first.pk], **sent)
    assert "Player 2 is barred" in host.refused("play-again", night.code, player=[second.pk], **sent)
    stranger = Night().add().player
    assert "merged or erased" in host.refused("play-again", night.code, player=[stranger.pk], **sent)
    assert not nights()


def test_a_cancelled_night_offers_those_who_had_signed_up_and_the_regulars():
    earlier = finished(2)
    night = Night(venue=earlier.venue, now=None)
    night.add("Ada")
    night.cancel(night.add("Bruno"))
    night.do(ending.cancel_event)
    page = Visitor(night.director).page("play-again", night.code).context
    assert [[one.name for one in page[part]] for part in ("came", "others")] == [["Ada"], ["Player 1", "Player 2"]]


def test_in_a_series_playing_again_fills_the_next_night(host):
    new_event(host, guests="Ada\nBruno", until="2031-03-28")
    first, second, third = nights()
    page = host.page("play-again", first.code).context
    assert page["next_night"] == second
    for said in ("2 are registered.", "Nobody was added. 2 had signed up already."):
        answer = host.do("play-again", first.code, night=second.code, player=[one.player for one in page["came"]])
        assert answer["message"] == said
    assert (len(nights()), names_in(second), names_in(third)) == (3, ["Ada", "Bruno"], [])


def test_a_host_who_is_a_little_late_is_offered_tonight_and_not_next_week(host):
    new_event(host, until="2031-03-28")
    first, second, third = nights()
    for late, offered in ((timedelta(minutes=20), second), (timedelta(hours=12), third)):
        now = second.starts_at + late
        assert again_page(first, AgainForm(host.venue), now)["next_night"] == offered
        assert repeats.next_week(first.starts_at, now) == offered.starts_at


def test_seats_that_were_given_out_are_held_again():
    night = Night(now=None, rules={"entries.held_seats": True}, capacity=3, held_seats=1)
    *_, waiting = night.add_many(3)
    night.do(night.on(waiting, entries.give_held_seat))
    Visitor(night.director).do("play-again", night.code, name="Sample game", starts_at=FRIDAY)
    assert (night.event.held_seats, nights()[0].held_seats) == (0, 1)


def test_an_edit_reaches_the_later_nights_and_leaves_what_it_did_not_touch(host):
    new_event(host, until="2031-04-04")
    assert save_details(host, nights()[3], name="Sample game, deep", starting_stack=50_000)["ok"]
    answer = save_details(host, nights()[1], buy_in="25", capacity=60, later_nights=1)
    assert answer["message"] == "The event is saved. 2 later nights have the same."
    assert [(one.buy_in, one.capacity, one.tables.count()) for one in nights()] == [(2000, 40, 5), *[(2500, 60, 7)] * 3]
    assert (nights()[3].name, nights()[3].starting_stack) == ("Sample game, deep", 50_000)
    assert "Nothing was changed" in save_details(host, nights()[1], later_nights=1)["message"]
    assert save_details(host, nights()[1], buy_in="30")["ok"] and nights()[2].buy_in == 2500


def test_a_new_day_and_hour_move_each_later_night_once_with_its_lapse(host):
    new_event(host)
    assert save_details(host, nights()[0], lapse_at="2031-03-14T18:00")["ok"]
    host.do("repeat", nights()[0].code, until="2031-04-04")  # the clocks change on 30 March
    for _ in range(2):
        moved = {"starts_at": "2031-03-15T20:30", "lapse_at": "2031-03-15T19:30"}
        assert "3 later nights" in save_details(host, nights()[0], key=KEY, later_nights=1, **moved)["message"]
    assert [(local(one.starts_at)[5:], local(one.lapse_at)[5:]) for one in nights()] == [
        (f"{day} 20:30", f"{day} 19:30") for day in ("03-15", "03-22", "03-29", "04-05")
    ]


def test_a_new_day_alone_leaves_a_later_night_its_own_hour(host):
    new_event(host, until="2031-03-21")
    assert save_details(host, nights()[1], starts_at="2031-03-21T17:00")["ok"]
    assert save_details(host, nights()[0], starts_at="2031-03-15T19:00", later_nights=1)["ok"]
    assert local(nights()[1].starts_at) == "2031-03-22 17:00"
    host.do("later-nights", nights()[0].code, sure=1)
    assert local(nights()[1].starts_at) == "2031-03-22 19:00"


def test_a_new_price_reaches_the_tabs_of_a_later_night(host):
    new_event(host, preset="friendly", guests="Ada\nBruno", until="2031-03-21")
    first, second = nights()
    host.do("play-again", first.code, night=second.code, guests="Ada")
    assert save_details(host, first, buy_in="25", bounty="2.50", later_nights=1)["ok"]
    assert [[entry.on_tab for entry in one.entries.all()] for one in nights()] == [[2750, 2750], [2750]]


def test_a_night_that_cannot_take_an_edit_is_named_and_the_others_take_it(host):
    new_event(host, until="2031-04-04")
    _, paid, cancelled, _ = nights()
    asked = Night(venue=host.venue, now=None, name="Another").ask()
    ada = Night(venue=host.venue).add("Ada").player
    assert act(asked, paid.pk, lambda change: desk.walk_in(change, ada, paid=True)).ok
    assert act(asked, cancelled.pk, ending.cancel_event).ok
    message = save_details(host, nights()[0], buy_in="25", later_nights=1)["message"]
    assert "1 later night has the same. Not on 21 Mar 2031: Somebody has already paid" in message
    assert [one.buy_in for one in nights()] == [2500, 2000, 2000, 2500]


def test_a_second_try_finishes_what_a_crash_left(host, monkeypatch):
    new_event(host, until="2031-04-04")
    take, crash_at = later_nights._take, nights()[2].pk

    def crashes(change, **more):
        if change.event.pk == crash_at:
            raise OSError
        return take(change, **more)

    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(later_nights, "_take", crashes)
        save_details(host, nights()[0], key=KEY, starts_at="2031-03-15T19:00", later_nights=1)
    assert "3 later nights" in save_details(host, nights()[0], key=KEY, later_nights=1)["message"]
    assert [local(one.starts_at)[5:10] for one in nights()] == ["03-15", "03-22", "03-29", "04-05"]


def test_each_set_up_form_can_be_saved_for_the_later_nights(host):
    new_event(host, capacity=9, until="2031-03-21")
    first = nights()[0]
    blinds = {"kind": "level", "small_blind": 5, "big_blind": 10, "ante": 0, "minutes": 30, "colour_up": ""}
    for route, values in {
        "blinds": blinds,
        "payouts": {"min_entries": 2, "percent": "70, 30", "prize_unit": 5},
        "event-tables": {"number": 7, "size": 10},
    }.items():
        assert "the 1 later night too" in host.page(route, first.code).text
        assert "1 later night has the same" in save(host, route, first, later_nights=1, **values)["message"]
    first, second = nights()
    assert (second.structure, second.payouts, second.prize_unit) == (first.structure, first.payouts, 500)
    assert list(second.tables.values_list("number", "size")) == [(7, 10)]
    assert 'name="later_nights"' not in host.page("blinds", second.code).text


def test_the_later_nights_can_be_made_the_same_in_everything(host):
    new_event(host, until="2031-03-21", guests="Ada")
    first, asked = nights()[0], Night(venue=host.venue, now=None, name="Another").ask()
    other = Night(rulebook="friendly").event

    def edit(change):
        events.edit(change, {"name": "Sample game 2", "bounty": 500, "capacity": 8, "reentries": None})
        events.edit_rules(change, other.rulebook.model_copy(update={"money": first.rulebook.money}))
        events.edit_part(change, "offers", other.offers, "rebuys")
        change.event.structure_data, change.event.payouts_data = other.structure_data, other.payouts_data
        return floor_plan.set_tables(change, {3: 8})

    assert act(asked, first.pk, edit).ok
    assert "loses whatever it has of its own" in host.refused("later-nights", first.code)
    assert host.do("later-nights", first.code, sure=1)["message"] == "1 later night has the same."
    first, second = nights()
    differ = {one.name for one in Event._meta.concrete_fields if getattr(first, one.name) != getattr(second, one.name)}
    assert differ == {"id", "code", "starts_at"}
    assert (list(second.tables.values_list("number", "size")), names_in(second)) == ([(3, 8)], [])
