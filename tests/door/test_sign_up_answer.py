"""A page that says it is open gets its player's status with the answer. Anything else is sent to the page."""

import pytest
from django.urls import reverse

from tests.cash.game import CashGame
from tests.door.phones import entry_of, phone
from tests.factories import Night
from tests.web import Visitor
from tournaments.core import topics

pytestmark = pytest.mark.django_db


def test_the_answer_carries_the_players_own_fragment_and_leaves_no_message_for_later():
    night = Night(now=None)
    mine = phone(night)
    answer = mine.do("register", night.code, name="<i>Ada", open_page=reverse("play", args=[night.code]))
    [own] = answer["parts"]
    assert (answer["goto"], answer["message"]) == ("", "You are registered.")
    topic = topics.player(night.event_id, entry_of(night, "<i>Ada").player_id)
    assert f'data-topic="{topic}"' in own
    assert "You are registered</h2>" in own and "&lt;i&gt;Ada" in own and "<i>" not in own
    page = mine.page("play", night.code).text
    assert own.strip() in page and 'id="messages"' not in page


def test_a_retry_gets_the_same_answer_and_makes_no_second_entry():
    night = Night(now=None)
    mine, values = phone(night), {"name": "Sample Ada", "open_page": reverse("play", args=[night.code])}
    first, again = (mine.do("register", night.code, key="k" * 16, **values) for _ in range(2))
    assert first == again and first["parts"]
    assert night.event.entries.count() == 1


def test_a_retry_from_a_phone_that_has_since_been_signed_out_is_sent_to_the_page():
    night = Night(now=None)
    mine, page = phone(night), reverse("play", args=[night.code])
    mine.do("register", night.code, key="k" * 16, name="Sample Ada", open_page=page)
    entry_of(night, "Sample Ada").player.phones.all().delete()
    assert mine.do("register", night.code, key="k" * 16, name="Sample Ada", open_page=page)["goto"] == page


def test_a_released_client_and_a_plain_form_are_sent_to_the_page():
    night = Night(now=None)
    page = reverse("play", args=[night.code])
    answer = phone(night).do("register", night.code, name="Sample Ada")
    assert answer["goto"] == page and "parts" not in answer
    plain = phone(night).post(reverse("register", args=[night.code]), {"name": "Sample Bo", "open_page": page})
    assert (plain.status_code, plain.url) == (302, page)


def test_a_refusal_carries_no_parts():
    night = Night(now=None)
    answer = phone(night, "Sample Ada").tap("register", night.code, open_page=reverse("play", args=[night.code]))
    assert not answer["ok"] and "parts" not in answer


def test_joining_a_cash_list_redraws_the_lists_page_and_leads_there_from_any_other():
    game = CashGame.playing(2, now=None)
    lists, mine, other = reverse("cash-lists", args=[game.venue.code]), Visitor(), Visitor()
    for visitor in (mine, other):
        visitor.get(lists)
    answer = mine.do("cash-join", game.code, name="Sample Ada", declared="on", open_page=lists)
    own, questions, not_me = answer["parts"]
    assert answer["goto"] == "" and f'data-joined="{game.code}"' in own
    assert 'name="name"' not in questions and "I am not Sample Ada" in not_me
    assert other.do("cash-join", game.code, name="Sample Bo", declared="on", open_page="/play/x/")["goto"] == lists
