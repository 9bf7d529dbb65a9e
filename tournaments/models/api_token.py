from django.db import models

from tournaments.core.names import MAX_NAME
from tournaments.models.venue import Organisation


class ApiToken(models.Model):
    """What another program signs in with. Its role and venues are its `staff` rows, one at each venue."""

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="api_tokens")
    name = models.CharField(max_length=MAX_NAME)
    token_digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
