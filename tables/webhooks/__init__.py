"""Webhooks: telling other software of entries, levels, busts and results as they happen."""
