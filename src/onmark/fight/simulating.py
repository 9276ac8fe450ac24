"""The `sim` command."""

from onmark.language.command import Commands

COMMANDS = Commands("Looking ahead", "table look")
