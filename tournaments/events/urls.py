from django.urls import path

from tournaments.events.views import chip_set

urlpatterns = [
    path("venue/<slug:code>/chips/", chip_set.chip_set, name="chip-set"),
]
