"""Bounties where they are won and paid: at a bust, on the screens and at the desk."""
