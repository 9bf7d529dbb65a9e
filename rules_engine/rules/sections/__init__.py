"""The sections of a rulebook, one to a file. The one on betting lives with the hands, in `hands/rules.py`."""
