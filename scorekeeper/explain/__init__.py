"""The rules and what happened in a game, in words for people. Imports only the engine."""
