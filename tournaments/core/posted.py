from tournaments.core.whole_numbers import MAX_ID, whole_number

__all__ = ["MAX_ID", "whole_number"]
