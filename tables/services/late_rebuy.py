from tables.services.comebacks import rebuy as buy

__all__ = ["buy"]
