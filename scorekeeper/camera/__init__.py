"""A game's table camera, and its pictures as evidence."""
