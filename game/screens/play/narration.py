"""The play screen's part in speech: the board as a control, and the keys that ask questions."""

from collections.abc import Callable
from functools import partial

from game.modes.mode import Mode
from game.screens.play import review_card
from game.screens.play.game_boards import GameBoards
from game.screens.play.panel_focus import BOARD
from game.screens.shell import Shell
from game.speech.announcer import sentence
from game.speech.commentator import Commentator
from game.ui.commands import Command
from game.ui.widget import Widget
from rules.geometry import Tile
from rules.position import SIDES

_ADVICE = "{TYPE_MOVE} types a move or a question, such as help"


class Narration:
    def __init__(self, shell: Shell, mode: Mode, boards: GameBoards) -> None:
        self._shell, self._mode, self._boards = shell, mode, boards
        self._commentator = Commentator(mode.selection, shell.announcer)
        self._heard = chat.last_heard if (chat := mode.chat()) else None
        self._has_answered = False  # so the return to the board need not be said
        self._switches: dict[str, bool] = {}
        self._remark = ""  # that has been said
        self._review_page: object = None  # that has been read out
        self._review_is_at_work = self._review_is_waiting = False
        questions = self._commentator.questions
        questions.arrows = self._arrows
        answers: dict[Command, Callable[[], str]] = {
            Command.ASK_LAST_MOVE: questions.last_move,
            Command.ASK_CLOCKS: questions.clocks,
            Command.ASK_MY_PIECES: questions.my_pieces,
            Command.ASK_THEIR_PIECES: questions.their_pieces,
            Command.ASK_ATTACKERS: questions.attackers,
            Command.ASK_NEIGHBOURS: questions.neighbours,
            Command.ASK_LINES: questions.lines,
            Command.ASK_MOVES: questions.moves,
            Command.ASK_SHIFT: questions.shift,
            Command.ASK_STATUS: questions.status,
        }
        self.commands = {command: partial(self._answer, ask) for command, ask in answers.items()}

    def _arrows(self) -> dict[Tile, str]:
        if self._mode.selection.selected:  # the arrows then go among its destinations
            return {}
        steps = self._boards.cursor_movement.steps(self._mode.selection.cursor)
        return {tile: arrow.name.title() for arrow, tile in steps.items()}

    def _answer(self, ask: Callable[[], str]) -> None:
        self._shell.answer(ask())

    def ask(self, typed: str) -> bool:
        """True if the text was a question, which has been answered."""
        self._has_answered = True
        if answer := self._commentator.questions.typed(typed):
            self._shell.answer(answer)
        return bool(answer)

    def board(self) -> Widget:
        """It stands for the boards in the focus order."""
        board = Widget()
        board.key, board.has_commentary = BOARD, True
        if self._shell.announcer.is_on:
            board.caption = f"Board, {self._commentator.tile(self._boards.big.scene)}"
        return board

    def introduction(self) -> str:
        return sentence(self._commentator.introduction(), self._shell.keymap.with_keys(_ADVICE))

    def comment(self, switches: dict[str, bool], remark: str) -> bool:
        """`switches` are what the keys turn on and off. `remark` is the opponent's."""
        before, self._switches = self._switches, switches
        changed = (name for name, on in switches.items() if before.get(name, on) != on)
        self._shell.announcer.say(
            sentence(*(f"{name} {'on' if switches[name] else 'off'}" for name in changed))
        )
        if (chat := self._mode.chat()) and chat.last_heard != self._heard:
            self._heard = chat.last_heard
            count, words = chat.last_heard
            self._shell.announcer.announce(
                sentence(words, self._shell.keymap.with_keys("{CHAT} replies") * (count == 1))
            )
        answered, self._has_answered = self._has_answered, False
        page = self._turned_page()
        commented = self._commentator.comment(self._boards.big.scene, browsed_to=page)
        self._shell.announcer.add(self._review_news())
        if remark != self._remark:  # it comes last, and whatever the player asks cuts it off
            self._remark = remark
            self._shell.announcer.add(remark)
        return commented or answered

    def _turned_page(self) -> str:
        """What the review shows, if that is new. It is said in place of the position."""
        reviewer = self._mode.review()
        before, self._review_page = (
            self._review_page,
            reviewer and (reviewer.mistake, reviewer.view),
        )
        return review_card.spoken(reviewer) if reviewer and before != self._review_page else ""

    def _review_news(self) -> str:
        if not (reviewer := self._mode.review()):
            return ""
        was_at_work, self._review_is_at_work = self._review_is_at_work, not reviewer.is_done
        was_waiting, self._review_is_waiting = self._review_is_waiting, reviewer.is_waiting
        if was_at_work and reviewer.is_done:
            return sentence(
                "The review is ready", *(review_card.summary(reviewer, s) for s in SIDES)
            )
        return sentence(review_card.progress(reviewer)) if reviewer.is_waiting > was_waiting else ""
