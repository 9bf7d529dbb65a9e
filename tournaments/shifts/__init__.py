"""Cashiers' shifts: the float, what goes through the drawer, and the count."""
