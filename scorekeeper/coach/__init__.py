"""Odds and advice for any rules. Imports only the engine; loads numpy, so import it late."""
