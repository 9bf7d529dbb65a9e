from django.urls import path

from tournaments.looks.views import look, pictures

urlpatterns = [
    path("pictures/<slug:code>/", pictures.picture, name="picture"),
    path("venue/<slug:code>/televisions/look/", look.page, name="look"),
    path("venue/<slug:code>/televisions/look/tried/", look.tried, name="try-look"),
    path("venue/<slug:code>/televisions/look/picture/", look.upload, name="upload-picture"),
]
