"""What the floor's screens share."""

MOST_LISTED = 12
