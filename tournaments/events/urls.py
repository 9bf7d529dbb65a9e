from django.urls import path

from tournaments.events.views import chips

urlpatterns = [
    path("venue/<slug:code>/chips/", chips.chip_set, name="chip-set"),
]
