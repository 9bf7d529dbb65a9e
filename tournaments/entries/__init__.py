"""Who is in an event, who is waiting, and who may come in."""
