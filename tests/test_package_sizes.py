from tests.support.running import ROOT

MAX_LINES = 4500


def test_no_package_is_too_large_to_read():
    """A package's size includes its subpackages and its migrations."""
    packages = [path.parent for path in ROOT.glob("scorekeeper/*/__init__.py")]
    assert packages
    for package in packages:
        lines = sum(path.read_bytes().count(b"\n") for path in package.rglob("*.py"))
        assert lines <= MAX_LINES, f"Split {package.name} by feature."
