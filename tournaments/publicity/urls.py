from django.urls import path

from tournaments.publicity import views

urlpatterns = [path("venue/<slug:code>/televisions/privacy/", views.privacy, name="privacy")]
