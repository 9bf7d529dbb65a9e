"""A receiver on loopback, which checks each signature with standardwebhooks. Tests connect to nothing else."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import standardwebhooks

from tables.models import Webhook
from tables.webhooks.kinds import Subject
from tables.webhooks.services import receivers, sending
from tests.processes import HOST
from tournaments.core.change import change_venue


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        receiver, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        receiver.asked.append((self.path, dict(self.headers), body))
        if receiver.answer:
            with suppress(OSError):
                receiver.answer(self.wfile)
            return
        status = receiver.status
        try:
            message = standardwebhooks.Webhook(receiver.secret).verify(body, dict(self.headers))
        except standardwebhooks.WebhookVerificationError:
            status = 401
        if status < 300:
            receiver.received.append(message)
        self.send_response(status)
        self.send_header("Location", f"{receiver.origin}/elsewhere")
        self.end_headers()
        self.wfile.write(b"The private body of the answer")

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.origin = f"http://{HOST}:{self.server_port}"
        self.address = f"{self.origin}/private-path?key=private-key"
        self.secret, self.status = "whsec_c2FtcGxl", 200
        self.answer = None  # or a function that writes all of it
        self.asked, self.received = [], []
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def drip(self, out):
        out.write(b"HTTP/1.1 200 OK\r\nSample: ")
        while not self.closing.wait(0.02):
            out.write(b"2")

    def join(self, night, subjects=tuple(Subject), *, in_full=False):
        self.night, self.pk = night, add(night, self.address, subjects, in_full=in_full)
        self.secret = self.row.secret
        return self

    @property
    def row(self):
        return Webhook.objects.get(pk=self.pk)

    def do(self, service, *args):
        outcome = change_venue(self.night.ask(), self.night.venue.pk, lambda change: service(change, self.pk, *args))
        assert outcome.ok, outcome.message

    def hears(self):
        """Sends whatever is due, and returns the messages that were taken."""
        already = len(self.received)
        while sending.send_next(self.pk, self.night.now):
            pass
        return self.received[already:]

    def kinds(self):
        return [message["type"] for message in self.hears()]


def add(night, address=f"http://{HOST}/", subjects=tuple(Subject), *, in_full=False):
    terms = receivers.Terms("Sample receiver", address, subjects, in_full)
    outcome = change_venue(night.ask(), night.venue.pk, lambda change: receivers.add(change, terms), alone=True)
    assert outcome.ok, outcome.message
    return outcome.logged.data["webhook"]
