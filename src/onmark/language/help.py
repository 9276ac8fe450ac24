"""Help, written from the commands' own declarations."""

from collections.abc import Iterable

from onmark.language import kinds
from onmark.language.command import Command, Key, Word

_MOST_CHOICES_LISTED = 6
_WIDEST_KEY = 28


def usage(command: Command) -> str:
    """`attack ATTACKER… vs TARGET…`, with the keys that it cannot do without."""
    required = [key_usage(key) for key in command.keys if key.required]
    return " ".join([command.verb, *map(_word_usage, command.words), *required])


def _word_usage(word: Word) -> str:
    name = "|".join(word.kind.choices) if 0 < len(word.kind.choices) <= _MOST_CHOICES_LISTED else word.name.upper()
    text = f"{word.after} {name}{'…' if word.many else ''}".strip()
    return f"[{text}]" if word.optional else text


def key_usage(key: Key) -> str:
    return key.name if key.kind is kinds.SWITCH else f"{key.name}={key.kind.shape}"


def by_topic(commands: Iterable[Command]) -> dict[str, list[Command]]:
    topics: dict[str, list[Command]] = {}
    for command in commands:
        topics.setdefault(command.topic, []).append(command)
    return topics


def overview(commands: Iterable[Command]) -> str:
    topics = by_topic(commands)
    width = max(map(len, topics))
    lines = [f"{topic:{width}}  {', '.join(one.verb for one in group)}" for topic, group in topics.items()]
    ending = [
        "",
        "help COMMAND tells more, and help dice lists the rolls.",
        'Give a real roll as Name.hit=10. End a refused line with ! or ! "reason" to do it anyway.',
    ]
    return "\n".join(lines + ending)


def detail(command: Command) -> str:
    lines = [usage(command), f"  {command.help}"]
    width = min(_WIDEST_KEY, max((len(key_usage(key)) for key in command.keys), default=0))
    lines += [f"    {key_usage(key):{width}}  {key.help}" for key in command.keys]
    if command.conditions:
        lines.append(f"  Conditions, with + or -: {', '.join(command.conditions)}")
    if command.aliases:
        lines.append(f"  Also: {', '.join(command.aliases)}")
    if command.example:
        lines.append(f"  Example: {command.example}")
    return "\n".join(lines)
