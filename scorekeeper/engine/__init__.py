"""The rules of 10 000. Standard library only: no Django, clock, randomness or I/O."""
