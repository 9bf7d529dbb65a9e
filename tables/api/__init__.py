"""The JSON API. It loads when a program first calls it: see `config.api`."""
