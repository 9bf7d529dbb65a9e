"""Backups. Whichever database is in use, a backup is a zip file that holds its rows as an SQLite database."""
