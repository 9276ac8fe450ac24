"""Taking a fight away: its log, its state and its script."""

from onmark.core.errors import AgainstRules
from onmark.fight.export.formats import FORMATS, export, save
from onmark.fight.export.recap import recap
from onmark.fight.play.context import Context
from onmark.fight.play.outcome import Reply
from onmark.language import kinds
from onmark.language.command import Commands, Line, Word, flag

COMMANDS = Commands("Keeping", "fight look")


@COMMANDS.add("recap", "Say where the fight stands, as when it is opened.")
def recap_(context: Context, line: Line) -> Reply:
    return Reply(context.now, "\n".join(recap(context)))


@COMMANDS.add(
    "export",
    "Write the log (markdown, html), the state to print (page) or a script that replays the fight."
    " With no file, it is shown.",
    Word("what", kinds.choice(*FORMATS)),
    Word("file", kinds.FILE, optional=True),
    flag("players", "the log as the players heard it"),
    example="export html warehouse.html players",
)
def export_(context: Context, line: Line) -> Reply:
    path = context.permissions.path(line["file"]) if "file" in line else None
    exported = export(context, line["what"], line.get("players", False))
    if path is None:
        return Reply(context.now, exported.text.rstrip("\n"), view=exported)
    try:
        save(exported, path, overwrite=line.forced)
    except FileExistsError:
        raise AgainstRules(f"{path} is there already; forced, the export replaces it") from None
    return Reply(context.now, f"Written to {path}.", {"file": str(path)})
