"""A later day's draw and opening, and corrections to the bags."""

from django.urls import include, path

from tables.days.views import later_day

_floor = [
    path("day/draw/", later_day.printed_draw, name="day-draw"),
    path("day/draw/make/", later_day.make_draw, name="draw-day"),
    path("day/draw/withdraw/", later_day.withdraw, name="withdraw-draw"),
    path("day/draw/free-seats/", later_day.use_free_seats, name="use-free-seats"),
    path("day/open/", later_day.open_day, name="open-day"),
    path("bags/correct/", later_day.correct_bag, name="correct-bag"),
    path("bags/after-all/", later_day.bag_after_all, name="bag-after-all"),
    path("bags/out-after-all/", later_day.out_after_all, name="out-after-all"),
]

urlpatterns = [path("floor/<slug:code>/", include(_floor))]
