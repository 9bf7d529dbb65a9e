from django.urls import include, path

_FEATURES = (
    "accounts",
    "api_tokens",
    "players",
    "imports",
    "events",
    "rulebooks",
    "records",
    "moving_in",
    "looks",
    "publicity",
    "shifts",
    "calendars",
)

urlpatterns = [path("", include(f"tournaments.{feature}.urls")) for feature in _FEATURES]
