"""The benchmark's own pieces, which would otherwise break unseen when a screen or a model changes."""

from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from websockets.frames import Frame, Opcode

from tables.core.access import TABLET_COOKIE
from tables.live import fragments
from tests.bench import dealers
from tests.bench.rooms import Room
from tests.bench.sockets import take_frame
from tournaments.core import topics


@pytest.mark.parametrize("size", [0, 125, 126, 70_000])
def test_a_frame_is_taken_only_when_it_is_whole(size):
    frame = Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
    assert not any(take_frame(bytearray(frame[:cut])) for cut in (1, 2, 3, len(frame) - 1) if cut < len(frame))
    buffer = bytearray(frame + b"next")
    assert (take_frame(buffer), buffer) == ((True, Opcode.TEXT, b"x" * size), b"next")


def play(room, number, choose, taps):
    table_id, token = room.tablet_tokens[number]
    tablet = Client(headers={"Accept": "application/json"})
    tablet.cookies[TABLET_COOKIE] = token
    html = fragments.render(topics.table(table_id), timezone.now())
    for _ in range(taps):
        before, button = dealers.progress(html), choose(html)
        assert tablet.post(button.path, button.values).status_code == 200
        html = fragments.render(topics.table(table_id), timezone.now())
        assert dealers.progress(html) != before
        yield dealers.kind_of(button, html)


@pytest.mark.django_db
def test_the_dealers_play_from_the_tablets_own_buttons():
    room, rng = Room(30, table_size=10).start().track_hands(), Random(1)
    room.bring_to_a_bust(1)
    assert set(play(room, 2, lambda html: dealers.next_in_play(html, rng), 30)) == {"deal", "bet", "end"}
    for kind in play(room, 1, dealers.next_at_a_bust, 3):
        floor = fragments.render(topics.floor(room.night.event_id), timezone.now())
        assert ('id="suggestion-' in floor) == (kind == "confirm-busts")


def test_the_product_has_no_bare_view(client):
    assert client.post("/bare/").status_code == 404
