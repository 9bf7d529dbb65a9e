"""What every feature uses: the one way to write, topics, access, and the answer to a tap."""
