"""Every side's chance to win, and the play that makes the most of it: see docs/odds.md."""
