from django.urls import include, path

urlpatterns = [path("", include("tournaments.urls")), path("", include("tables.urls"))]

handler400 = "tournaments.core.views.errors.bad_request"
handler403 = "tournaments.core.views.errors.forbidden"
handler404 = "tournaments.core.views.errors.not_found"
handler500 = "tournaments.core.views.errors.server_error"
