"""The tablet: pairing it, and seats mode."""
