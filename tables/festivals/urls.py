from django.urls import path

from tables.festivals.views import public, staff

urlpatterns = [
    path("festival/<slug:code>/", public.festival, name="festival"),
    path("play/<slug:code>/days/", public.tournament, name="public-days"),
    path("play/<slug:code>/draw/", public.draw, name="public-draw"),
    path("venue/<slug:code>/festivals/", staff.festivals, name="festivals"),
    path("venue/<slug:code>/festivals/<int:festival_id>/", staff.edit, name="edit-festival"),
    path("venue/<slug:code>/festivals/<int:festival_id>/delete/", staff.delete, name="delete-festival"),
]
