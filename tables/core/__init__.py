"""What every feature uses: the way in for a change to an event, and what follows from one."""
