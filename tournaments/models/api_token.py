from django.db import models

from tournaments.core.names import MAX_NAME
from tournaments.models.venue import Organisation

# The roles that a token can have, from the least, and what its program can then do.
TOKEN_ROLES = {
    "observer": "Reads events, entries with whole names, the log and the money reports. Changes nothing.",
    "desk": (
        "Also reads, adds and edits players' records, with their email addresses. Adds, checks in and cancels entries, "
        "takes payments, gives refunds and pays prizes. A registration system needs no more."
    ),
    "floor": "Also draws seats, runs the clock, records busts, moves players and overrules house rules.",
    "host": "Does what the floor does, and makes, edits and cancels events, but cannot open players' records.",
    "director": "Does all that the API can do. No token can change the staff, or make another token.",
}


class ApiToken(models.Model):
    """What another program signs in with. Its role and venues are its `staff` rows, one at each venue."""

    organisation = models.ForeignKey(Organisation, on_delete=models.PROTECT, related_name="api_tokens")
    name = models.CharField(max_length=MAX_NAME)
    token_digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    made_by = models.ForeignKey("Staff", null=True, on_delete=models.PROTECT, related_name="+")
    used_at = models.DateTimeField(null=True)
    revoked_at = models.DateTimeField(null=True)
