"""Leagues: their terms, points, standings and imported past. Finals need seats: see `tables.leagues`."""
