"""The manual's examples run, and its tables agree with the code."""

import re
import shlex

import pytest
from django.utils.text import slugify

from scorekeeper import environment
from scorekeeper.cli import main
from scorekeeper.engine.rules import PRESETS, REGIONAL_PRESETS, differing
from scorekeeper.engine.settings import SETTINGS
from tests.support.running import ROOT

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
EXAMPLES = [
    block for page in PAGES.values() for block in re.findall(r"```console\n(.*?)```", page, re.S)
]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.split("\n")[0])
def test_an_example_prints_what_the_manual_shows(example, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for step in re.split(r"^\$ ", example, flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        program, *arguments = shlex.split(command)
        if program == "cat":
            (tmp_path / arguments[0]).write_text(shown, "utf-8")
        else:
            main(arguments)
            assert tuple(capsys.readouterr()) == (shown, "")


def test_the_presets_table():
    page, bases = PAGES[ROOT / "docs/rules.md"], {"family": "classic", "ten_rounds": "boxed"}
    described = {*bases, *REGIONAL_PRESETS}
    in_full = [rules.as_dict() for name, rules in PRESETS.items() if name not in described]
    assert all(f"| `{name}` |" in page for name in described)
    for setting in SETTINGS:
        values = " | ".join(str(rules[setting]).lower() for rules in in_full)
        assert f"| {SETTINGS[setting].label} | `{setting}` | {values} |" in page
    for name, base in bases.items():
        changes = differing(PRESETS[name], PRESETS[base]).items()
        listed = ", ".join(f"`{setting}` {value}" for setting, value in changes)
        assert f"| `{name}` | `{base}` with {listed} |" in page


def test_every_environment_variable_is_listed_with_its_default():
    for name, default in environment.DEFAULTS.items():
        row = f"| `SCOREKEEPER_{name}` | " + (f"`{default}`" if default else "")
        assert row in PAGES[ROOT / "docs/hosting.md"]


def test_links_lead_somewhere():
    for path, page in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page):
            target = path.parent / file if file else path
            assert target.exists(), (path.name, file)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                assert anchor in map(slugify, headings), (path.name, file, anchor)
