"""The page on which a director makes a snippet."""

import re
from html import unescape

import pytest
from django.urls import reverse

from tables.embeds.screens import reach
from tests.factories import Night
from tests.leagues.club import Club
from tests.web import Visitor


@pytest.mark.django_db
def test_every_choice_on_offer_gives_an_embed_that_works(settings):
    settings.PUBLIC_URL = "https://poker.example.org"
    club = Club()
    club.play("2027-02-01", "Ada", "Bo")
    Night(venue=club.venue, now=None)

    def made(**choices):
        return club.director.page("embeds", club.venue.code, **choices).context

    addresses = set()
    for show in made()["selects"][0].options:
        pages = [made(show=show)]
        for select in pages[0]["selects"][1:]:
            pages += [made(show=show, **{select.name: value}) for value in list(select.options)[1:3]]
        assert not any(page["warning"] for page in pages)
        addresses |= {unescape(re.search(r'https://poker.example.org([^"]+)', one["to_copy"])[1]) for one in pages}
    assert len({re.sub(r"/embed/(\w+)/[^/]+/(\w+).*", r"\1 \2", one) for one in addresses}) == 8
    assert {Visitor().get(address).status_code for address in addresses} == {200}


@pytest.mark.django_db
def test_a_name_stays_text_in_the_snippet_and_another_venues_event_is_not_offered():
    night, theirs = Night(now=None, name='Sample "><script>'), Night(now=None)
    director, code = Visitor(night.director), night.venue.code
    page = director.page("embeds", code, show="clock", of=night.code).context
    assert 'title="Clock: Sample &quot;&gt;&lt;script&gt;, ' in page["to_copy"]
    assert "standings" not in page["selects"][0].options
    assert theirs.code not in director.page("embeds", code, show="clock", of=theirs.code).context["to_copy"]
    assert "must be one of" in director.get(reverse("embeds", args=[code]), {"show": "everything"}).text


@pytest.mark.parametrize(
    ("origin", "website", "stream"),
    [
        ("http://localhost:8000", "only on this computer", "only on this computer"),
        ("http://192.168.1.20:8000", "own wifi", "own wifi"),
        ("https://[fd00::1]", "own wifi", "own wifi"),
        ("https://laptop.local", "own wifi", "own wifi"),
        ("http://poker.example.org", "starts with http", "^$"),
        ("https://poker.example.org", "^$", "^$"),
    ],
)
def test_it_says_who_could_not_reach_the_address(origin, website, stream):
    assert re.search(website, reach.of_website(origin)) and re.search(stream, reach.of_stream(origin))
