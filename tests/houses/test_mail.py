import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from tables.desk.services import desk
from tests.factories import Night
from tournaments.models import Mail
from tournaments.outbox import mail

pytestmark = pytest.mark.django_db


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp(settings):
    with socket.create_server(("127.0.0.1", 0)) as trial:
        port = trial.getsockname()[1]
    settings.MAIL_CONFIGURED, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", port
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    return Controller(Inbox(), hostname="127.0.0.1", port=port)


def sign_up(night, name):
    return night.attempt(lambda change: desk.sign_up(change, name, name, email=f"{name}@example.org"))


def test_confirmations_and_calls_are_sent_once_even_if_the_server_was_down(smtp):
    night = Night(capacity=2, name="Sample night\u2028Bcc: x@example.org")
    first = night.add()
    sign_up(night, "second")
    sign_up(night, "third")
    night.cancel(first)
    mail.send_due(night.now)
    smtp.start()
    try:
        for minutes in (1, 2):
            mail.send_due(night.now + timedelta(minutes=minutes))
    finally:
        smtp.stop()
    assert [(sent["To"], sent["Subject"].split(":")[0], sent["Bcc"]) for sent in smtp.handler] == [
        ("second@example.org", "You are registered", None),
        ("third@example.org", "You are on the waitlist", None),
        ("third@example.org", "A place is yours", None),
    ]


def test_a_bad_address_is_refused_and_nothing_is_queued_without_a_server():
    night = Night()
    assert "not an email address" in sign_up(night, "two words").message
    assert sign_up(night, "sample").ok
    assert not Mail.objects.exists()
