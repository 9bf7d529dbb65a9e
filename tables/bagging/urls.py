"""The floor's part in ending a day. A tablet's bags are among its table's taps."""

from django.urls import include, path

from tables.bagging.views import pages, taps

_day = [
    path("", pages.day_end_sheet, name="day-end-sheet"),
    path("last-hands/", taps.call_last_hands, name="last-hands"),
    path("play-on/", taps.play_on, name="play-on"),
    path("another-day/", taps.add_day, name="another-day"),
    path("tables/<int:number>/", pages.bags_sheet, name="bags-sheet"),
    path("take/", taps.take_bags, name="take-bags"),
    path("void/", taps.void_bag, name="void-bag"),
    path("end/", taps.end_day, name="end-day"),
    path("slips/", pages.slips, name="bag-slips"),
    path("slips/<int:number>/", pages.slip, name="bag"),
]

urlpatterns = [path("floor/<slug:code>/bagging/", include(_day))]
