"""The Django app for stored games: sync, the score sheet and corrections.

It knows nothing of clubs, the camera or imports. They listen to `signals.py`.
"""
