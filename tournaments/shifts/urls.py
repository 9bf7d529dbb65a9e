from django.urls import include, path

from tournaments.shifts import views

_shifts = [
    path("", views.listing, name="shifts"),
    path("<int:number>/", views.sheet, name="shift-sheet"),
    path("export/", views.export, name="export-shifts"),
    path("open/", views.open_own, name="open-shift"),
    path("float/", views.correct_float, name="correct-float"),
    path("cash/", views.move_cash, name="move-cash"),
    path("hand-in/", views.hand_in, name="hand-in"),
    path("hand-back/", views.hand_back, name="hand-back"),
    path("close/", views.close, name="close-shift"),
    path("recount/", views.recount, name="recount-shift"),
]

urlpatterns = [
    path("venue/<slug:code>/cage/", views.set_up, name="set-up-cage"),
    path("venue/<slug:code>/shifts/", include(_shifts)),
]
