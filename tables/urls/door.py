"""Decisions about who is in an event or on a cash game's list."""

from django.urls import include, path

from tables.views import door

_door = [
    path("check/", door.check, name="door-check"),
    path("burst/", door.burst_sheet, name="burst-sheet"),
    path("burst/remove/", door.remove_burst, name="remove-burst"),
    path("burst/keep/", door.keep_burst, name="keep-burst"),
    path("release-alternates/", door.release_alternates, name="release-alternates"),
]

urlpatterns = [
    path("door/<slug:code>/", include(_door)),
]
