"""A club: its members, its games and their results, its links and its file."""
