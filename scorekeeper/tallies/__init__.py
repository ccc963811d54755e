"""Tallies: score sheets in whatever layout people keep them, read and checked."""
