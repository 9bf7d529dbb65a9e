"""The log: what each action says, and how it is undone."""
