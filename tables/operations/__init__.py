"""Keeping the server going: backups, health, outages, the ticker and migrations."""
