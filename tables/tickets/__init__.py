"""The screens for tickets, and using one at the desk."""
