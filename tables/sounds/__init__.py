"""What televisions play and say: when, with which files, and on which screens."""
