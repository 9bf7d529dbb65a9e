"""The end of a day: the last hands, the bags, and stopping until the next day."""
