"""What the API, its sockets and webhooks say, and the projections that make it."""
