"""Scorekeeper for the dice game 10 000."""
