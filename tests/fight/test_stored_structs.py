"""Stored structs only grow, and never without a higher format."""

import runpy
from typing import Literal

import pytest
from msgspec import defstruct, inspect

from helpers.support import ROOT

TOOL = runpy.run_path(str(ROOT / "tools" / "stored_structs.py"))
NOW = TOOL["snapshots"]()


def snapshot(format, name):
    return (TOOL["SNAPSHOTS"] / f"format-{format}" / f"{name}.txt").read_text("utf-8").splitlines()


def lost(old, new):
    """What an older file may hold that could no longer be read, or would mean something else.

    Free text may be narrowed to the words that the rules wrote in it; the fixtures show that old files still open.
    """
    narrowed = {f"{line.partition(': ')[0]}: str" for line in new if ": '" in line}
    return sorted(set(old) - set(new) - narrowed)


@pytest.mark.parametrize("name", NOW)
def test_no_struct_has_changed_within_its_format(name):
    changed = set(NOW[name]) ^ set(snapshot(TOOL["FORMAT"], name))
    assert not changed, "see 'What may change' in docs/fight-file.md, then run tools/stored_structs.py"


@pytest.mark.parametrize("name", NOW)
@pytest.mark.parametrize("format", range(1, TOOL["RELEASED"] + 1))
def test_every_released_field_keeps_its_type_and_default(format, name):
    assert not lost(snapshot(format, name), NOW[name])


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ([("hp", int, 10), ("pose", Literal["up", "down", "flat"], "up"), ("fp", int, 0)], False),
        ([("hp", int, 11), ("pose", Literal["up", "down"], "up")], True),
        ([("hp", float, 10), ("pose", Literal["up", "down"], "up")], True),
        ([("hp", int, 10), ("pose", Literal["up"], "up")], True),
        ([("hp", int, 10)], True),
    ],
)
def test_a_snapshot_shows_each_kind_of_change(fields, breaks):
    old, new = (
        list(TOOL["described"](inspect.type_info(defstruct("Any", one)), "fighter"))
        for one in ([("hp", int, 10), ("pose", Literal["up", "down"], "up")], fields)
    )
    assert old != new and bool(lost(old, new)) == breaks
