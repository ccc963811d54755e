"""Finds the programs that some tests need, such as browsers and proxies."""

import os
import shutil
import sys
from pathlib import Path
from typing import NoReturn

import pytest

# CI links geckodriver into the virtual environment, and Debian puts nginx in /usr/sbin.
SEARCH_PATH = os.pathsep.join([os.environ["PATH"], str(Path(sys.executable).parent), "/usr/sbin"])


def missing(what: str) -> NoReturn:
    """Skip a test that needs something which is not installed. In CI, fail it instead."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must have {what}.")
    pytest.skip(f"Install {what} to run this test.")


def find_program(*names: str, package: str = "") -> str:
    """Return the path of the first of these programs that is installed."""
    paths = (shutil.which(name, path=SEARCH_PATH) for name in names)
    return next(filter(None, paths), None) or missing(package or names[0])
