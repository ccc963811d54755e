"""The Django app: stored games and their pages."""
