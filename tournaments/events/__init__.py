"""An event's terms, its clock and its schedule."""
