"""Cash games, on the same tables, seats, hands, waitlist and ledgers as tournaments."""
