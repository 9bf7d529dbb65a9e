"""Requests as the pages' own script makes them."""

from django.test import Client
from django.urls import reverse


class Visitor(Client):
    def __init__(self, staff=None, *, can_confirm=False):
        """With `can_confirm` it is asked what a page is asked, and otherwise treated as a program is."""
        super().__init__(headers={"X-Can-Confirm": "1"} if can_confirm else None)
        if staff:
            self.force_login(staff.user)

    def page(self, route, *args, **query):
        response = self.get(reverse(route, args=args), query)
        assert response.status_code == 200
        return response

    def tap(self, route, *args, key="", **values):
        headers = {"Accept": "application/json", "X-Request-Key": key}
        return self.post(reverse(route, args=args), values, headers=headers).json()

    def do(self, route, *args, **values):
        answer = self.tap(route, *args, **values)
        assert answer["ok"], answer["message"]
        return answer

    def refused(self, route, *args, **values):
        """Returns the reason."""
        answer = self.tap(route, *args, **values)
        assert not answer["ok"], answer["message"]
        return answer["message"]
