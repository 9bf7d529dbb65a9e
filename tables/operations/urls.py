"""The server itself: its demos, its health and its address."""

from django.urls import path

from tables.operations.views import demo, health, network

urlpatterns = [
    path("demo/<slug:token>/", demo.enter, name="demo"),
    path("healthz", health.healthz, name="healthz"),
    path("venue/<slug:code>/address/", network.choose_address, name="choose-address"),
]
