"""Tickets, which are won in a satellite and pay for an entry to another event."""
