"""Flat, progressive and mystery bounties."""
