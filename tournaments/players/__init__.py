"""The people who play: their records, their phones, merging and erasing."""
