from django.utils import timezone

from tests.lobbies import bust_down_to, close_entry


def play_out(night):
    event = night.event
    if event.entry_open and event.clock.at(night.now or timezone.now()).stage < event.entry_closes_stage:
        close_entry(night)
    bust_down_to(night, 1)
    assert night.event.is_over
