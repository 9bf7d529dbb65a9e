"""The part of leagues that needs seats: qualifiers and championships."""
