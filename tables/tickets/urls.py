"""Tickets: naming their events, giving them, using them, and the venue's list."""

from django.urls import include, path

from tables.tickets.views import pages, satellite, taps

_of_satellite = [
    path("print/", pages.print_all, name="print-tickets"),
    path("give/", taps.give_all, name="give-tickets"),
    path("seats/<int:entry_id>/", satellite.seat_sheet, name="won-seat-sheet"),
    path("nominee/", taps.give_to_nominee, name="ticket-nominee"),
    path("value/", taps.pay_value, name="seat-value"),
    path("void/", taps.void, name="void-ticket"),
    path("hand-over/", taps.hand_over, name="hand-over-ticket"),
]

urlpatterns = [
    path("desk/<slug:code>/ticket/", taps.use, name="use-ticket"),
    path("setup/<slug:code>/tickets/", satellite.events, name="ticket-events"),
    path("money/<slug:code>/tickets/", include(_of_satellite)),
    path("venue/<slug:code>/tickets/", pages.listing, name="tickets"),
    path("venue/<slug:code>/tickets/<int:number>/", pages.ticket, name="ticket"),
]
