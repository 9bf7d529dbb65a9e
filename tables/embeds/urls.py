"""What other websites may frame, and the page on which a director makes the snippet. Websites keep these for years."""

from django.urls import include, path

from tables.embeds.screens import clock, results, schedule, standings
from tables.embeds.views import staff
from tables.embeds.views.public import CLOCK, RESULTS, SCHEDULE, STANDINGS, STREAM, embed

_framed = [
    path("leagues/<slug:code>/standings/", embed(STANDINGS, standings.of_league), name="embed-league-standings"),
    path("venues/<slug:code>/schedule/", embed(SCHEDULE, schedule.of_venue), name="embed-venue-schedule"),
    path("venues/<slug:code>/results/", embed(RESULTS, results.of_venue), name="embed-venue-results"),
    path("venues/<slug:code>/clock/", embed(CLOCK, clock.of_venue), name="embed-venue-clock"),
    path("venues/<slug:code>/stream/", embed(STREAM, clock.of_venue), name="embed-venue-stream"),
    path("events/<slug:code>/results/", embed(RESULTS, results.of_event), name="embed-event-results"),
    path("events/<slug:code>/clock/", embed(CLOCK, clock.of_event), name="embed-event-clock"),
    path("events/<slug:code>/stream/", embed(STREAM, clock.of_event), name="embed-event-stream"),
]

urlpatterns = [
    path("embed/", include(_framed)),
    path("venue/<slug:code>/connections/embeds/", staff.page, name="embeds"),
]
