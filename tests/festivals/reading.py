"""What the public reads, without its markup."""

from html import unescape

from django.utils import timezone
from django.utils.html import strip_tags

from tables.festivals import services
from tables.live import fragments
from tests.lobbies import at_venue
from tests.web import Visitor
from tournaments.core import topics
from tournaments.core.access import PHONE_COOKIE
from tournaments.models import Player
from tournaments.players.services import players
from tournaments.tokens import new_token


def plain(html):
    return " ".join(unescape(strip_tags(html.replace("><", "> <"))).split())


def says(night, topic, *ids):
    return plain(fragments.render(topic(*ids or [night.event_id]), night.now or timezone.now()))


def phone(night, name):
    return says(night, topics.player, night.event_id, Player.objects.get(name=name).pk)


def visitor_of(name):
    players.recognise(Player.objects.get(name=name), token := new_token())
    visitor = Visitor()
    visitor.cookies.load({PHONE_COOKIE: token})
    return visitor


def festival_of(*nights, name="Sample festival", description=""):
    at_venue(nights[0], services.save, None, name, description, [night.event_id for night in nights])
    return nights[0].venue.festivals.latest("pk")
