"""Money taken, owed and handed over."""
