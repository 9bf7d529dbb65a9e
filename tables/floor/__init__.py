"""Running a tournament: busts, calls, penalties, timers and the finish."""
