from django.urls import path

from tournaments.looks.views import pictures

urlpatterns = [
    path("pictures/<slug:code>/", pictures.picture, name="picture"),
]
