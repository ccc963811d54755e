"""Describes rules and games in words and statistics. It imports only the engine."""
