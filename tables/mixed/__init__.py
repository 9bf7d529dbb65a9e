"""Mixed games at a table: which one is on, counting its hands, and those that are not tracked."""
