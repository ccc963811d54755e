"""The Django app for clubs: members, games, standings and links. `nights/` has game nights."""
