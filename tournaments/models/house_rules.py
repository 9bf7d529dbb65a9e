from django.db import models

from rules_engine.rules.rulebook import Preset
from tournaments.models.log import MAX_REASON
from tournaments.models.venue import Organisation


class HouseRules(models.Model):
    """An organisation's own rulebook and event template. Events copy it, so editing it changes none of them."""

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="rulebooks")
    data = models.JSONField()
    approval = models.CharField(max_length=MAX_REASON, blank=True)  # the reference under which it is locked

    @property
    def preset(self) -> Preset:
        return Preset.model_validate(self.data)
