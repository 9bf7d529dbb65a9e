"""Paired televisions: their codes, what each one shows, and the page from which staff run them."""
