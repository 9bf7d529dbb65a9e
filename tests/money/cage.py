"""A venue that takes cards and transfers and keeps shifts, worked from its pages."""

from django.urls import reverse

from rules_engine.rules.offers import Offer, Offers
from tests.factories import Night, StaffFactory, VenueFactory
from tests.web import Visitor
from tournaments.models import Payment, Role
from tournaments.shifts import selectors

OFFERS = Offers(rebuy=Offer(chips=10_000, pool=10), add_on=Offer(chips=5_000, pool=5)).model_dump(mode="json")


def full_cage(**more):
    return VenueFactory(**{"takes_cards": True, "takes_transfers": True, "keeps_shifts": True} | more)


def night_at(venue, **options):
    """$20 to enter, and $10 for a rebuy."""
    return Night(venue=venue, now=None, offers_data=OFFERS, **options)


class Cashier(Visitor):
    def __init__(self, venue, role=Role.DESK, **options):
        self.venue, self.staff = venue, StaffFactory(venue=venue, role=role)
        super().__init__(self.staff, **options)

    def opens(self, amount="100"):
        self.do("open-shift", self.venue.code, amount=amount)
        self.shift = selectors.open_shift(self.staff)
        return self

    def at_drawer(self, route, shift=None, **values):
        return self.tap(route, self.venue.code, shift=(shift or self.shift).number, **values)

    def closes(self, amount):
        answer = self.at_drawer("close-shift", amount=amount)
        assert answer["ok"], answer["message"]
        return answer["message"]

    def enters(self, night, name, paid_by=""):
        """Returns the payment, with the answer that the desk got."""
        answer = self.do("add", night.code, name=name, paid=1, paid_by=paid_by)
        payment = Payment.objects.latest("pk")
        payment.answer = answer
        return payment

    def undoes(self, answer):
        values = {"log": answer["undo"]["values"].removeprefix("log=")}
        undone = self.post(answer["undo"]["url"], values, headers={"Accept": "application/json"}).json()
        assert undone["ok"], undone["message"]

    @property
    def drawer(self):
        return selectors.drawer(self.shift)

    def text(self, route, *args, **query):
        return " ".join(self.page(route, *args, **query).content.decode().split())

    def rows(self, night, what, **query):
        content = self.get(reverse("export", args=[night.code]), {"what": what, **query}).content
        return [line.split(",") for line in content.decode("utf-8-sig").splitlines()]
