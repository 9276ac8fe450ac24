import runpy

import pytest

from onmark.fight.language import language_of

from helpers.support import ROOT


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(ROOT / "tools" / "reference.py"))["pages"]()


def test_the_command_reference_is_current(pages):
    written = {path.name: path.read_text("utf-8") for path in (ROOT / "docs" / "commands").glob("*.md")}
    stale = sorted(name for name in {*pages, *written} if pages.get(name) != written.get(name))
    assert stale == [], "run: python tools/reference.py"


@pytest.mark.parametrize(("name", "system"), [("gurps", "gurps"), ("hero", "hero6"), ("palladium", "palladium")])
def test_it_names_every_verb_key_and_die(pages, name, system):
    page, language = pages[f"{name}.md"], language_of(system)
    for verb, command in language.commands.items():
        section = page.split(f"\n### {verb}\n")[1].split("\n#")[0]
        assert [key.name for key in command.keys if f"`{key.name}" not in section] == []
    assert [die for die in language.dice if f"| `{die}` |" not in page] == []
