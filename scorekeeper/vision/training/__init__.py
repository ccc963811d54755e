"""Renders scenes, and trains the reader's two networks on them. Needs the extra `train`."""
