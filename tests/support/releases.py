"""The folders under tests/releases, oldest first. Each holds what one release stored."""

from pathlib import Path

RELEASES = sorted((Path(__file__).parents[1] / "releases").glob("*/"))
