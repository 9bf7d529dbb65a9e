"""Another program, which calls the API through Django's test client."""

from uuid import uuid4

from django.test import Client

from tournaments.api_tokens import services
from tournaments.core.change import Ask, change_venue
from tournaments.models import Role


def token_for(*venues, role=Role.DIRECTOR, name="Sample program"):
    made = []
    change_venue(Ask(), venues[0].pk, lambda change: made.append(services.issue(change, name, role, venues)) or "")
    return made[0]


class Program:
    """With no venue, it has no token. Paths are under `/api/v1`."""

    def __init__(self, *venues, **token):
        self.token = token_for(*venues, **token) if venues else ""
        headers = {"Authorization": f"Bearer {self.token}"} if venues else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, headers=None, **query):
        return self.client.get(f"/api/v1{path}", query, headers=headers)

    def send(self, path, method="post", key=None, **body):
        headers = {"Idempotency-Key": key or str(uuid4())}
        return getattr(self.client, method)(f"/api/v1{path}", body, "application/json", headers=headers)

    def read(self, path, **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.content
        return response.json()

    def do(self, path, **body):
        response = self.send(path, **body)
        assert response.status_code in (200, 201), response.content
        return response.json()

    def refused(self, path, **body):
        response = self.send(path, **body)
        assert response.status_code == 409, response.content
        return response.json()
