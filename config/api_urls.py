"""The routes of a request to the API. The pages' are here too, since a service may give the address of one."""

from django.urls import path

from config import urls
from config.urls import handler400, handler403, handler404, handler500
from tables.api.root import api

__all__ = ["handler400", "handler403", "handler404", "handler500", "urlpatterns"]

urlpatterns = [path("api/v1/", api.urls), *urls.urlpatterns]
