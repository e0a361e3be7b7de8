"""What a mode asks the play screen to show: words, and choices to choose from."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

from game.ui.commands import Command


@dataclass(frozen=True)
class Text:
    words: str
    colour: str = "text"  # one of the theme's
    size: float = 14
    bold: bool = False


def heading(words: str, colour: str = "curved") -> Text:
    return Text(words, colour, 16, bold=True)


@dataclass(frozen=True)
class Gauge:
    """A reading that must be taken in at a glance."""

    caption: str
    reading: str
    colour: str = "text"
    filled: float | None = None  # the share of a bar beneath it, if it has one
    wide: bool = False


@dataclass(frozen=True)
class Question:
    """Asked before a choice is carried out."""

    title: str
    detail: str
    yes: str
    no: str = "Cancel"


@dataclass(frozen=True)
class Alternatives:
    """A question with several answers, such as who resigns."""

    title: str
    detail: str
    answers: Sequence["Choice"]


@dataclass(frozen=True)
class Choice:
    label: str
    action: Callable[[], object] | Command | Alternatives  # a command shows its key
    _: KW_ONLY
    primary: bool = False
    on: bool = False  # a toggle that is in force
    takes_focus: bool = False  # when it appears
    question: Question | None = None


@dataclass(frozen=True)
class Prompt:
    """A card in the panel or, with no texts, a bare row of buttons."""

    texts: Sequence[Text]
    choices: Sequence[Choice] = ()
    alert: str = ""  # said as a notice too, if the card appears where it cannot be seen
    gauges: Sequence[Gauge] = ()  # in a row above the texts, the foremost first


@dataclass(frozen=True)
class Chat:
    lines: Sequence[Text]
    say: Callable[[str], None]
    limit: int  # of a message's length
    last_heard: tuple[int, str]  # the other player's latest line, and how many there have been
