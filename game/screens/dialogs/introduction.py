"""The few help pages that a player is shown before their first game of an unfamiliar kind."""

from collections.abc import Callable, Sequence

from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.help import diagram_of
from game.screens.shell import Shell
from game.ui.controls import Button, Label, heading
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget
from rules.rule_set import HelpTopic, RuleSet

_SEEN = "introductions"  # the section of the progress, with the title of each page that was shown
_ONWARD = "onward"


def unseen_pages(shell: Shell, rule_set: RuleSet) -> list[HelpTopic]:
    return [page for page in rule_set.introduction if not shell.progress.get(_SEEN, page.title)]


def when_introduced(shell: Shell, rule_set: RuleSet, begin: Callable[[], object]) -> None:
    """The game is made only afterwards, so no clock runs and no computer moves meanwhile."""
    if unseen_pages(shell, rule_set):
        shell.open(Introduction(shell, rule_set, begin))
    else:
        begin()


def point_to_help(shell: Shell, rule_set: RuleSet) -> None:
    """For a game that cannot wait."""
    if unseen_pages(shell, rule_set):
        shell.notify(f"New to {rule_set.name}? The help in the menu shows its rules in pictures.")


class Introduction(Dialog):
    width = 720

    def __init__(self, shell: Shell, rule_set: RuleSet, begin: Callable[[], object]) -> None:
        super().__init__(shell)
        self.title, self._begin = rule_set.name, begin
        self._pages, self._place = unseen_pages(shell, rule_set), 0
        self._diagrams = [diagram_of(rule_set, page) for page in self._pages]
        self.form.focus = _ONWARD

    def _turn(self, by: int) -> None:
        self._place, self.scroll.offset, self.form.focus = self._place + by, 0, _ONWARD
        self.shell.announcer.say(self._count())  # which cuts off the last page

    def _count(self) -> str:
        return f"{self._place + 1} of {len(self._pages)}" * (len(self._pages) > 1)

    def back(self) -> None:
        """On to the game, whether the pages were read or skipped."""
        for page in self._pages:
            self.shell.progress.improve(_SEEN, page.title, 1)
        super().back()
        self._begin()

    def header(self) -> Widget:
        count = Label(self._count(), self.shell.style.theme.muted, 15, align=1)
        return Row(heading(self.title), count.quiet())

    def content(self) -> Sequence[Widget]:
        theme, page = self.shell.style.theme, self._pages[self._place]
        words = Column(Label(page.title, theme.accent, 20, BOLD), Label(page.text, size=17))
        row = Row(words, self._diagrams[self._place], gap=14, tight=True)
        return [Column(row, pad=14, fill=theme.card)]

    def footnote(self) -> Widget:
        words = "The help in the game's menu has these pages, and the rest of the rules."
        return Label(words, self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        is_last = self._place == len(self._pages) - 1
        label, action = ("Play", self.back) if is_last else ("Next", lambda: self._turn(1))
        return [
            Button(label, action, key=_ONWARD, primary=True),
            Button("Previous", (lambda: self._turn(-1)) if self._place else None),
            Button("Skip", None if is_last else self.back, hint="Esc"),
        ]
