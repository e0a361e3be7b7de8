"""Test this board: quick games between two computers, and what they show."""

import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from game.computer import jobs
from game.computer.balance import UNFINISHED, Balance, GameFacts
from game.computer.worker import Worker
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.widget import Column, Widget
from rules import Game
from rules.words import counted, listed

GAMES = 40  # at a time
_POLL_SECONDS = 0.01
_EVEN = 0.4, 0.6  # White's scores on a board that is fair enough to play


def try_board(shell: Shell, start: Game, earlier: Sequence[GameFacts] = ()) -> None:
    def play(progress: Progress) -> list[GameFacts]:
        played = list(earlier)
        with closing(Worker()) as worker:
            while (done := len(played) - len(earlier)) < GAMES:
                if not worker.busy:
                    worker.ask(played.append, partial(jobs.play_trial, start, len(played)))
                progress(done / GAMES)
                time.sleep(_POLL_SECONDS)
                worker.poll()
        return played

    def report(played: list[GameFacts]) -> None:
        if isinstance(shell.top, TrialReport):
            shell.close(shell.top)
        shell.open(TrialReport(shell, start, played))

    run_in_background(shell, f"Playing {GAMES} quick games", play, report)


def balance_words(balance: Balance) -> tuple[str, str]:
    """A verdict that claims no more than the games show, and the figures behind it."""
    (low, high), winners = balance.white_range, balance.winners
    if low > 0.5 or high < 0.5:
        verdict = f"{'White' if low > 0.5 else 'Black'} has the better chances"
    elif winners[None] > balance.games / 2:
        verdict = "Most games have no winner"
    elif _EVEN[0] <= low and high <= _EVEN[1]:
        verdict = "The chances are about even"
    else:
        verdict = "Neither side is clearly ahead"
    drawn = winners[None] - balance.endings[UNFINISHED]
    results = [f"White won {winners['white']}", f"Black won {winners['black']}"]
    results += [f"{drawn} {'was' if drawn == 1 else 'were'} drawn"] * bool(drawn)
    return verdict, (
        f"{listed(results)}. White scored {balance.white_score:.0%}, but with "
        f"{balance.games} games the true figure may be anywhere from {low:.0%} to {high:.0%}."
    )


def _moves(plies: float) -> int:
    return int(plies + 1) // 2


def length_words(balance: Balance) -> tuple[str, str]:
    most, unfinished = _moves(jobs.TRIAL_PLIES), balance.endings[UNFINISHED]
    usual = counted(_moves(balance.median_plies), "move")
    shortest, longest = _moves(balance.plies[0]), _moves(balance.plies[-1])
    stopped = f"{unfinished} had not ended by move {most}, and scored half."
    if unfinished >= balance.games / 2:
        return f"Games often last over {most} moves", stopped
    rest = stopped if unfinished else f"The longest took {longest}."
    return f"A game takes about {usual}", f"The shortest took {counted(shortest, 'move')}. {rest}"


def shift_words(balance: Balance) -> tuple[str, str]:
    shifts, without = round(balance.mean_shifts), balance.without_shift
    if shifts:
        verdict = f"About {counted(shifts, 'shift')} a game"
    else:
        verdict = f"The shift was {'seldom' if balance.mean_shifts else 'never'} used"
    curved = f"{balance.curved_share:.0%} of the moves were made on the curved board."
    return verdict, curved + f" {counted(without, 'game')} had no shift." * bool(without)


class TrialReport(Dialog):
    title = "How this board plays"
    width = 560

    def __init__(self, shell: Shell, start: Game, played: Sequence[GameFacts]) -> None:
        super().__init__(shell)
        self._balance, self._more = Balance(played), partial(try_board, shell, start, played)
        self.form.focus = "Back"

    def content(self) -> Sequence[Widget]:
        theme, parts = self.shell.style.theme, (balance_words, length_words, shift_words)
        return [
            Column(
                Label(verdict, theme.accent, 18, BOLD),
                Label(figures, size=15),
                gap=4,
                pad=12,
                fill=theme.card,
            )
            for verdict, figures in (words(self._balance) for words in parts)
        ]

    def footnote(self) -> Widget:
        how = f"Level {jobs.TRIAL_LEVEL} played both sides. Stronger players may fare differently."
        return Label(how, self.shell.style.theme.muted, 13)

    def buttons(self) -> Sequence[Widget]:
        return [Button(f"Play {GAMES} more", self._more), *super().buttons()]
