from zoneinfo import ZoneInfo

from django.db import models

from rules_engine.structure.chip_set import USUAL_CHIPS, ChipSet
from tournaments.models.watched import Watched
from tournaments.money.cents import cents_per_unit, format_money
from tournaments.tokens import new_code


class Organisation(models.Model):
    """Runs one or more venues and owns its players. One organisation never sees another's data."""

    name = models.CharField(max_length=80)
    is_sample = models.BooleanField(default=False)
    two_step_since = models.DateTimeField(null=True)  # when an owner required two-step sign-in of its staff


class Venue(Watched):
    class Published(models.TextChoices):
        NOTHING = "nothing", "Nothing"
        RESULTS = "results", "The table, without money"
        MONEY = "money", "The table, with money"

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="venues")
    code = models.CharField(max_length=16, unique=True, default=new_code)
    name = models.CharField(max_length=80)
    time_zone = models.CharField(max_length=64)
    currency = models.CharField(max_length=3)
    least_age = models.PositiveSmallIntegerField(default=0)  # new events take it where their rulebook's is lower
    chip_set_data = models.JSONField(null=True)  # null until the director has entered the venue's own
    public_history = models.CharField(max_length=8, choices=Published, default=Published.NOTHING)
    takes_cards = models.BooleanField(default=False)
    takes_transfers = models.BooleanField(default=False)
    keeps_shifts = models.BooleanField(default=False)
    # At any of the organisation's venues. Every change has this row, so a house with none is spared a query.
    has_webhooks = models.BooleanField(default=False)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def chip_set(self) -> ChipSet:
        return ChipSet.model_validate(self.chip_set_data) if self.chip_set_data else USUAL_CHIPS

    @property
    def has_run_cash(self) -> bool:
        return self.events.exclude(stake_high=None).exists()

    @property
    def has_public_history(self) -> bool:
        return self.public_history != self.Published.NOTHING

    def money(self, cents: int) -> str:
        return format_money(cents, self.currency)

    def worth(self, chips: int) -> str:
        """In a cash game a chip is one unit of the currency."""
        return self.money(chips * cents_per_unit(self.currency))
