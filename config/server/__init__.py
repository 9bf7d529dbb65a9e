"""The `serve` command: daphne, its set-up and its limits."""
