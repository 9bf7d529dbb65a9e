"""The server itself: its demos and its health."""

from django.urls import path

from tables.views import demo, health

urlpatterns = [
    path("demo/<slug:token>/", demo.enter, name="demo"),
    path("healthz", health.healthz, name="healthz"),
]
