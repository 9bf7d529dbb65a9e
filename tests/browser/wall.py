"""Everything that a television can show, in houses that have a logo, a ticker, a sponsor and a door code."""

import json
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

from django.utils import timezone

from tables.messages import services as messages
from tables.models.television import OF_ONE_EVENT
from tests import lobbies, sample_lists
from tests.factories import Night
from tests.looks import samples
from tests.looks.themes import THEMES, set_look
from tests.televisions import Screen, slide
from tournaments.core.change import Ask, change_venue
from tournaments.entries import door_codes
from tournaments.looks.pictures.checking import checked
from tournaments.looks.screens.television import dress
from tournaments.looks.selectors.looks import as_logo
from tournaments.models import Event

LISTS = [view for view in OF_ONE_EVENT if view != "clock"]


class Sight(NamedTuple):
    name: str
    styles: dict[str, str]  # the house's look, by theme
    path: str = "/tv"
    token: str = ""  # of a paired television
    stage: str = ""  # HTML, in place of the page's own


def sights(server, house):
    """Sets them up in the server's database. `house` names one of the functions below."""
    script = f"import json; from tests.browser import wall; print(json.dumps(wall.{house}()))"
    return [Sight(*one) for one in json.loads(server.manage("shell", "-v", "0", "-c", script).stdout)]


def _dress(venue, *, announces=True):
    look = set_look(venue, logo=samples.logo())

    def work(change):
        messages.add_message(change, lobbies.LONGEST_ANNOUNCEMENT[:120], None)
        return messages.add_sponsor(change, "Sample sponsor", checked(samples.upload(samples.plain()), "logo"))

    assert change_venue(Ask(), venue.pk, work).ok
    for event in venue.events.filter(stake_high=None):
        event.rulebook_data["entries"]["in_person"] = True
        if announces:
            event.announcement, event.announced_at = lobbies.LONGEST_ANNOUNCEMENT, timezone.now()
        event.save()
    tall = as_logo(samples.stored(venue, samples.logo(words="THE\nSAMPLE\nCLUB")))
    logos = cycle((look.logo, tall))
    return {theme: dress(replace(look, theme=theme, logo=next(logos))).style for theme in THEMES}


def _paired(name, styles, night, shown):
    return Sight(name, styles, token=Screen(night, name).show(shown).token)


def clocks():
    """Each state on a whole screen, at its released address, and on a half, a third and a quarter of one."""
    sights, tiles = [], []
    for name, (code, tile) in lobbies.every_state().items():
        event = Event.objects.get(code=code)
        path = f"/lobby/{code}/?key={door_codes.screen_key(event)}"
        sights.append(Sight(f"clock-{name}", _dress(event.venue), path))
        tiles.append(tile)
    for count in (2, 3, 4):
        for first in range(0, len(tiles), count):
            stage = f'<section class="slide tiles-{count}">{"".join((tiles * 2)[first : first + count])}</section>'
            sights.append(sights[0]._replace(name=f"clocks-{count}-from-{first}", stage=stage))
    return sights


def _every_view(name, *, announces):
    night, league = getattr(sample_lists, name)()
    others = [sample_lists.side_event(night, number) for number in range(3)]
    styles = _dress(night.venue, announces=announces)
    slides = {view.value: slide(view, night) for view in OF_ONE_EVENT}
    slides |= {f"clocks-{count}": slide("clocks", night, *others[: count - 1]) for count in (2, 3, 4)}
    slides |= {"board": slide("board"), "cash": slide("cash"), "standings": slide("standings", league)}
    return [_paired(f"{view}-{name}", styles, night, one) for view, one in slides.items()]


def small():
    return _every_view("small", announces=False)


def usual():
    return _every_view("usual", announces=False)


def crowded():
    return _every_view("crowded", announces=True)


def beginnings_and_ends():
    night = Night(now=None, name=sample_lists.LONG_TITLE)
    styles = _dress(night.venue)
    sights = [_paired(f"{view}-empty", styles, night, slide(view)) for view in (*LISTS, "cash")]
    for name, night in sample_lists.endings().items():
        styles = _dress(night.venue)
        sights += [_paired(f"{view}-{name}", styles, night, slide(view)) for view in ("prizes", "seat_list", "board")]
    return sights
