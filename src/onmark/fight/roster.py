"""Sides that outlast a fight."""

from onmark.language.command import Commands

COMMANDS = Commands("Keeping", "table look")
