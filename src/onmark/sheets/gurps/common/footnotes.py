"""The marks that refer a name or a number to a footnote."""

import re


def unmarked(name: str) -> str:
    """`Diffuse*` is Diffuse."""
    return re.sub(r"[*†‡§]", "", name).strip()


def without_footnotes(cell: str) -> str:
    """`20/6[note]*` is `20/6*`: in a cell of DR, the star means flexible."""
    return re.sub(r"\[[^\[\]]{0,100}\]|[†‡§]", "", cell).strip()
