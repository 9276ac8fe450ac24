"""The table of real play: it takes called dice, rolls or asks for the rest, and writes everything down."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from typing import TypeVar

from msgspec import Struct

from onmark.core.errors import BadAnswer, Refused
from onmark.core.limits import MOST_ROLLS
from onmark.core.names import candidates, pick
from onmark.core.notes import Fact, Note, Roll, Step, summed
from onmark.core.state import Fighter
from onmark.core.table import Facts, Judge, SummingTable
from onmark.core.text import fold, listed
from onmark.dice.notation import THREE_D6, Dice, Random, Rollable

T = TypeVar("T")
DiceSource = Callable[[str], Random]  # from the name of a roll to its randomness
ROLL, AUTO = "roll", "auto"  # said in place of a total: the table rolls this one, or all that are left
_MOST_NAMED = 6  # members of a group, in one sentence


class Answer(Struct, omit_defaults=True):
    """A total or a choice, for the next roll of that name."""

    who: str
    what: str
    value: str
    called: bool = False
    versus: str = ""
    fell: bool = False  # it has been used before, so it is dropped, not refused, if the dice have since changed
    loose: bool = False  # `who` is as typed, since the line itself brings that fighter in
    due: str = ""  # for a roll made as turns pass, when: a correction may move it to another line

    def __str__(self) -> str:
        return f"{self.who}.{self.what}={self.value}"


Fallen = Mapping[tuple[str, str, str], Sequence[Answer]]  # by `due`, `who` and `what`


class Question(Struct, omit_defaults=True):
    """The roll or choice that a line is waiting for."""

    who: str
    what: str
    dice: str = ""
    target: int | None = None
    terms: list[tuple[str, int]] = []
    choices: dict[str, str] = {}
    prompt: str = ""
    versus: str = ""

    def text(self) -> str:
        if self.choices:
            choices = [f"{word} ({cost})" if cost else word for word, cost in self.choices.items()]
            who = f"{self.who}: " if self.who else ""
            return f"{self.prompt} {who}{listed(choices, 'or')}?".strip()
        against = f" against {self.versus}" if self.versus else ""
        needs = f", needs {self.target}{summed(self.terms)}" if self.target is not None else ""
        return f"{self.who}.{self.what}{against}: roll {self.dice}{needs}."


class Waiting(Exception):
    """Raised through the rules when an answer is missing. The line is run again once it comes."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Recorder(SummingTable):
    def __init__(
        self,
        source: DiceSource,
        answers: Iterable[Answer] = (),
        called: deque[str] | None = None,
        *,
        forced: bool = False,
        asks: bool = True,
    ) -> None:
        """`called` holds bare totals and words, which answer questions as they come up. Those used are taken out."""
        super().__init__()
        self.forced = forced
        self.steps: list[Step] = []
        self.used: list[Answer] = []
        self.overruled: list[str] = []
        self._source, self._asks = source, asks
        self._called = called if called is not None else deque()
        self._waiting: dict[tuple[str, str], deque[Answer]] = defaultdict(deque)
        for answer in answers:
            self._waiting[answer.who, answer.what].append(answer)
        self._by_prefix = {name: queue for name, queue in self._waiting.items() if any(one.loose for one in queue)}
        self._asked: Counter[tuple[str, str]] = Counter()
        self._clock: Callable[[], str] = str
        self._fallen: Fallen = {}
        self._said_once: set[str] = set()

    def turns_pass(self, clock: Callable[[], str], fallen: Fallen) -> None:
        """The line's own rolls are over. Those that follow belong to a time, and may have fallen on another line."""
        self._clock, self._fallen = clock, fallen

    def unused(self) -> list[Answer]:
        return [answer for queue in self._waiting.values() for answer in queue]

    def roll(self, who: Fighter, what: str, dice: Rollable[T], versus: Fighter | None = None) -> T:
        return self._roll(who, Question(who.name, what, str(dice), versus=versus.name if versus else ""), dice)[0]

    def check(
        self,
        who: Fighter,
        what: str,
        target: int,
        judge: Judge[T],
        versus: Fighter | None = None,
        dice: Dice = THREE_D6,
    ) -> T:
        terms, self.terms = list(self.terms), ()
        if sum(amount for _, amount in terms) != target:
            terms = []  # they belong to a number that was never rolled
        question = Question(who.name, what, str(dice), int(target), terms, versus=versus.name if versus else "")
        total, roll = self._roll(who, question, dice)
        verdict = judge(total, target)
        roll.verdict = _in_words(verdict)
        return verdict

    def draw(self, who: Fighter, what: str, count: int) -> int:
        dice = Dice(1, count)
        return self._settle(Question(who.name, what), dice.read, dice.write, dice.roll, ask=False)[0] - 1

    def choose(
        self,
        who: Fighter,
        what: str,
        choices: Mapping[str, str],
        default: str,
        prompt: str = "",
        versus: Fighter | None = None,
    ) -> str:
        if len(choices) < 2:
            return default
        ask = who.real_dice
        if ask and not self._waiting[who.name, what]:
            # A total for one of the choices, or a bare total, says which is meant.
            rolled = [word for word in choices if any(not one.fell for one in self._waiting[who.name, word])]
            if rolled or (self._called and self._called[0].isdecimal()):
                default, ask = next(iter(rolled), default), False
        against = versus.name if versus else ""
        question = Question(who.name, what, choices=dict(choices), prompt=prompt, versus=against)
        return self._settle(question, lambda word: pick(word, choices, "choice"), str, lambda _: default, ask)[0]

    def already_chosen(self, who: Fighter, what: str, versus: Fighter, *, only_foe: bool) -> str:
        foes = ("", versus.name) if only_foe else (versus.name,)
        return next((one.value for one in self._waiting[who.name, what] if one.versus in foes), "")

    def has_a_total(self, who: Fighter, what: str) -> bool:
        return bool(self._waiting.get((who.name, what)))

    def _roll(self, who: Fighter, question: Question, dice: Rollable[T]) -> tuple[T, Roll]:
        value, called = self._settle(question, dice.read, dice.write, dice.roll, who.real_dice)
        roll = Roll(who.name, question.what, question.dice, dice.write(value), question.target, question.terms)
        roll.versus, roll.called = question.versus, called
        self.steps.append(roll)
        return value, roll

    def _settle(
        self,
        question: Question,
        read: Callable[[str], T],
        write: Callable[[T], int | str],
        roll: Callable[[Random], T],
        ask: bool,
    ) -> tuple[T, bool]:
        """The answer to a question, and whether a person gave it."""
        if len(self.used) >= MOST_ROLLS:
            raise Refused(f"one line may need at most {MOST_ROLLS:,} rolls")
        name = question.who, question.what
        self._asked[name] += 1
        due = self._clock()
        found = self._supplied(question, read)
        if found is None and self._asked[name] == 1 and (moved := self._fallen.get((due, *name))):
            self._waiting[name].append(moved[0])
            found = self._supplied(question, read)
        if found is None and ask and self._asks and (word := self._next_word(question)) is not None:
            found = _read(question, word, read), True
        if found is None:
            found = roll(self._source(f"{question.who}.{question.what}.{self._asked[name]}")), False
        self.used.append(Answer(*name, str(write(found[0])), found[1], question.versus, fell=True, due=due))
        return found

    def _next_word(self, question: Question) -> str | None:
        """What was called out for this question, or None if it is left to the table."""
        if not self._called:
            raise Waiting(question)
        if fold(self._called[0]) == AUTO:
            return None  # it stays, for every later question
        word = self._called.popleft()
        return None if fold(word) == ROLL and not question.choices else word

    def _supplied(self, question: Question, read: Callable[[str], T]) -> tuple[T, bool] | None:
        queue = self._waiting[question.who, question.what] or self._loose(question)
        answer = _take(queue, lambda one: one.versus in ("", question.versus))
        if answer is not None and answer.fell:
            try:
                return _read(question, answer.value, read), answer.called
            except Refused:
                self.warn("{die} no longer fits, so it is settled afresh.", die=str(answer))
                answer = _take(queue, lambda one: not one.fell)  # the others that fell keep their places
        return None if answer is None else (_read(question, answer.value, read), answer.called)

    def _loose(self, question: Question) -> deque[Answer]:
        for (typed, what), queue in self._by_prefix.items():
            if queue and queue[0].loose and what == question.what and candidates(typed, [question.who]):
                return queue
        return deque()

    def forbid(self, why: str) -> None:
        super().forbid(why)
        if why not in self.overruled:
            self.overruled.append(why)

    def tell(self, wording: str, /, **facts: Facts) -> None:
        self._note(Note("told", wording), facts)

    def confide(self, wording: str, /, **facts: Facts) -> None:
        self._note(Note("referee", wording), facts)

    def explain(self, rule: str, wording: str, /, **facts: Facts) -> None:
        self._note(Note("reason", wording, rule=rule), facts)

    def ruling(self, wording: str, /, **facts: Facts) -> None:
        self._note(Note("ruling", wording), facts)

    def warn(self, wording: str, /, **facts: Facts) -> None:
        self._note(Note("warning", wording), facts)

    def _note(self, note: Note, facts: dict[str, Facts]) -> None:
        for key, fact in facts.items():
            if isinstance(fact, Fact):
                note.facts[key] = int(fact) if isinstance(fact, bool) else fact
                continue
            fighters = [fact] if isinstance(fact, Fighter) else fact
            note.facts[key] = _named(fighters)
            note.about += [fighter.name for fighter in fighters]
            note.unseen += [fighter.name for fighter in fighters if fighter.hidden]
        note.secret = bool(note.unseen)
        if note.kind in ("ruling", "warning"):  # each member of a group would repeat it
            if note.text() in self._said_once:
                return
            self._said_once.add(note.text())
        self.steps.append(note)


def _named(fighters: Sequence[Fighter]) -> str:
    """A long run of one group is told by its ends."""
    names = [fighter.name for fighter in fighters]
    if len(names) > _MOST_NAMED and (first := names[0].removeprefix(fighters[0].group)).isdecimal():
        run = [f"{fighters[0].group}{int(first) + place}" for place in range(len(names))]
        if names == run:
            return f"{names[0]} to {names[-1]}"
    return listed(names)


def _take(queue: deque[Answer], fits: Callable[[Answer], bool]) -> Answer | None:
    for place, answer in enumerate(queue):
        if fits(answer):
            del queue[place]
            return answer
    return None


def _read(question: Question, called: str, read: Callable[[str], T]) -> T:
    try:
        return read(called)
    except (ValueError, Refused) as error:
        raise BadAnswer(f"{question.who}.{question.what}: {error}") from None


def _in_words(verdict: object) -> str:
    """A judge's answer, where it has a wording: a truth, an enum's name, a string, or a pair that starts with one."""
    if isinstance(verdict, tuple) and verdict:
        return _in_words(verdict[0])
    if isinstance(verdict, bool):
        return "success" if verdict else "failure"
    if isinstance(verdict, Enum):
        return verdict.name.lower().replace("_", " ")
    return verdict if isinstance(verdict, str) else ""
