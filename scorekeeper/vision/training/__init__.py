"""Renders scenes, and trains the reader's two networks on them.

It needs the extra `train`, and is left out of the wheel.
"""
