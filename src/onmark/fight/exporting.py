"""Taking a fight away: its log, its state and its script."""

from onmark.language.command import Commands

COMMANDS = Commands("Keeping", "table look")
