"""What stands beside the big board. Its buttons send the same commands as the keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.board.layout.turning import TurningLayout
from game.interaction import card_text
from game.modes.mode import GameMode, Mode
from game.modes.prompts import Chat, Choice, Prompt, Text
from game.modes.remarks import remarks_in
from game.screens.play.analysis_card import analysis_card
from game.screens.play.areas import CAPTION, Areas
from game.screens.play.cards import AdviceLine, Gauges, advice_card, file_cards, hint_card
from game.screens.play.game_boards import GameBoards
from game.screens.play.move_box import MoveBox
from game.screens.play.move_list import MoveList
from game.screens.play.player_line import PlayerLine
from game.screens.play.portrait import Portrait
from game.screens.play.review_card import review_card
from game.screens.play.special_move import SpecialMove, pass_button, shift_button
from game.screens.play.study import Study
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.keymap import Keymap
from game.ui.text import BOLD, REGULAR
from game.ui.text_field import TextField
from game.ui.theme import Style, Theme
from game.ui.widget import Column, Fixed, Row, Scroll, Space, Widget, Wrap
from rules.position import opponent
from rules.words import listed

CONTINUE = "go on"  # the key of a choice that takes the focus
STAY = "Stay"
_TALL, _WIDE = 640, 340  # points; a tall column has large player lines, and a wide one pairs them
_CARDS_WITH_CHAT = 250  # points
_LIST_IN_STUDY = 110  # points that cards may not take from it
_REMARK = 56  # points


def _label(text: Text, theme: Theme, extra_points: float = 0) -> Label:
    weight = BOLD if text.bold else REGULAR
    return Label(text.words, getattr(theme, text.colour), text.size + extra_points, weight)


class Panel:
    def __init__(
        self,
        mode: Mode,
        boards: GameBoards,
        study: Study,
        move_box: MoveBox,
        choose: Callable[[Choice], object],
        shift: Callable[[], object],
    ) -> None:
        self.mode, self._selection = mode, mode.selection
        self._boards, self._study, self._choose = boards, study, choose
        self.move_box, self._shift = move_box, shift
        self.scroll = Scroll()
        self.chat_field: TextField | None = None
        self._chat_space = Space(38)
        self.shows_threats = False
        self.players: list[PlayerLine] = []  # the far side, and the near one
        self._move_list = MoveList(mode.selection)
        self.remarks = remarks_in(mode)

    @property
    def _keymap(self) -> Keymap:
        return self.mode.services.settings.keymap

    def button(self, choice: Choice, points: float = 38) -> Button:
        return Button(
            choice.label,
            partial(self._choose, choice),
            key=CONTINUE if choice.takes_focus else "",
            hint=self._keymap.key_for(choice.action) if isinstance(choice.action, Command) else "",
            primary=choice.primary,
            on=choice.on or (choice.action is Command.THREATS and self.shows_threats),
            size=points,
        )

    def special_move(self) -> SpecialMove | None:
        shift = shift_button(self._selection, self._keymap, self._shift)
        return shift or pass_button(
            self._selection, self._keymap, partial(self._choose, Choice("", Command.PASS))
        )

    def update(self) -> None:
        mode, bottom = self.mode, self._boards.bottom
        adviser, moves, awaited = mode.analysis(), self._move_list, mode.awaited_side()
        moves.shows_comments = self._study.is_open
        moves.mistakes = adviser.analysis.chart(mode.match.game).mistakes if adviser else {}
        if reviewer := mode.review():
            moves.mistakes = reviewer.marks()
        self.players = [
            PlayerLine(self._selection, side, mode.emblem(side), thinking=side == awaited)
            for side in (opponent(bottom), bottom)
        ]

    def build(self, style: Style, areas: Areas, advice: AdviceLine) -> list[Widget]:
        """In the order of the focus."""
        special = self.special_move()
        game = self._game_column(style, areas.game, advice, None if areas.shift else special)
        game.place(style, areas.game)
        if self.chat_field:  # it is first in the Tab order, so that no offer can take its place
            self.chat_field.place(style, self._chat_space.area)
        first = [self.chat_field] if self.chat_field else []
        if not (special and areas.shift):
            return [*first, game]
        special.size = 0  # it fills its area
        stay = replace(self.button(Choice(STAY, Command.PREVIEW)), hint="")
        row = Row(special, stay if self._selection.previewing else None, gap=6, tight=True)
        shift = Column(row, pad=4)
        row.stretch = shift.stretch = True
        shift.place(style, areas.shift)
        return [*first, shift, game, *self._captions(style, areas)]

    def _captions(self, style: Style, areas: Areas) -> list[Widget]:
        captions: list[Widget] = []
        for board in self._boards.small if areas.has_captions else ():
            layout = board.view.layout
            words = f"The {card_text.board_name(self._selection, layout.geometry)}"
            if isinstance(layout, TurningLayout):
                words = layout.caption
            elif layout.movable:
                words = (
                    "Close up" if board.view.scene.selected else "Select a piece to see it close up"
                )
            label = Label(words.upper(), style.theme.muted, 11, BOLD, 0.5).quiet()
            label.place(style, board.rect.move_to(height=style.px(CAPTION), bottom=board.rect.top))
            captions.append(label)
        return captions

    def _game_column(
        self, style: Style, rect: pygame.Rect, advice: AdviceLine, special: Widget | None
    ) -> Widget:
        """The cards take the room that they need from the list. Nothing else moves."""
        is_tall, (far, near) = rect.height > style.px(_TALL), self.players
        far.is_large = near.is_large = is_tall
        are_paired = rect.width > style.px(_WIDE) and not is_tall
        has_players = not self.mode.is_exercise or near.checks  # their lines count the checks
        head = Column(Row(near, far) if are_paired else far, pad=4)
        foot = Column(
            self._study.tools(rect.width / style.scale) if self._is_studying else None,
            self._chat_space if self.chat_field else None,
            near if has_players and not are_paired else None,
            special,
            self._tools(34 if is_tall else 30),
            gap=6,
            pad=4,
        )
        shown = Column(*self._cards(style.theme, advice, is_tall=is_tall))
        scroll = self.scroll.holding(shown)
        if self.mode.is_exercise:
            return Column(head if has_players else None, scroll, foot, gap=0)
        room = rect.height - sum(each.height(style, rect.width) for each in (head, foot))
        moves = Column(self._move_list, pad=4)
        least = moves.height(style, rect.width)
        if self._study.is_open and not self.mode.review():
            least = max(least, min(style.px(_LIST_IN_STUDY), room // 2))
        wanted = scroll.content_height(style, rect.width) if shown.children else 0
        if self.chat_field and not self.mode.review():  # an offer must not appear under a click
            wanted = min(room - least, style.px(_CARDS_WITH_CHAT))
        has_list = wanted <= room - least or self._study.is_open
        is_greeting = not self.mode.match.history.tree.root.children
        spare = room - wanted - (least if has_list and not is_greeting else 0)
        remark = self._remark(style, spare, fills=is_greeting or not has_list)
        if remark and remark.stretch:
            return Column(head, Fixed(scroll, wanted) if wanted else None, remark, foot, gap=0)
        if not has_list:
            return Column(head, scroll, foot, gap=0)
        above = Fixed(scroll, min(wanted, room - least)) if wanted else None
        return Column(head, above, remark, moves, foot, gap=0)

    def _remark(self, style: Style, room: int, *, fills: bool) -> Widget | None:
        """The opponent's words, if they fit. With no move list below them, they fill its place."""
        if not (self.remarks and self.remarks.words) or self._study.is_open:
            return None
        portrait = Portrait(self.remarks.emblem, self.remarks.words, _REMARK)
        portrait.caption, portrait.stretch = self.remarks.quoted(portrait.words), fills
        remark = Column(portrait, pad=4).quiet()
        return remark if remark.height(style, 0) <= room else None

    @property
    def _is_studying(self) -> bool:
        return self._study.is_open and not self.mode.review()

    def _tools(self, points: float) -> Widget:
        mode = self.mode
        is_over = mode.match.game.outcome() and not self._selection.reviewing
        undoes = mode.has_undo and mode.match.local_sides and not mode.is_exercise
        choices = [
            *(() if is_over else mode.tools()),
            *([Choice("Undo", Command.UNDO)] if undoes else ()),
            Choice("Menu", Command.MENU),
        ]
        return Row(*(replace(self.button(each, points), hint="") for each in choices), gap=6)

    def _cards(self, theme: Theme, advice: AdviceLine, *, is_tall: bool) -> list[Widget | None]:
        selection, mode, boards = self._selection, self.mode, self._boards
        analysis, hint = mode.analysis(), hint_card(selection, theme)
        review = (
            isinstance(mode, GameMode) and mode.review() and review_card(mode, theme, self.button)
        )
        confirm = Choice("Move", Command.CONFIRM, primary=True), Choice("Cancel", Command.BACK)
        whole_route = self.button(Choice("Show entire route", Command.FRAME_ROUTE), 28)
        reset = self.button(Choice("Reset the view", Command.RESET_VIEW), 28)
        control = card_text.untimed_control(selection)
        return [
            Row(*map(self.button, confirm)) if selection.choice.pending else None,
            *(
                self._prompt(each, theme, is_large=is_tall and mode.is_exercise)
                for each in mode.prompts()
            ),
            self.move_box.widget(theme) if self.move_box.is_open else None,
            hint,
            analysis_card(selection, analysis, theme, self._keymap) if analysis else review or None,
            advice_card(advice.left_over, theme) if advice.left_over else None,
            self._chat(chat, theme) if (chat := mode.chat()) and chat.lines else None,
            *file_cards(selection, theme),
            Label(control, theme.muted, 13).quiet() if control else None,
            whole_route if selection.choice.traced and boards.big.layout.movable else None,
            reset if boards.camera.is_moved else None,
        ]

    def _prompt(self, prompt: Prompt, theme: Theme, *, is_large: bool) -> Widget:
        """With no move list, it has the column to itself and can be large."""
        rows = (prompt.gauges[:1], prompt.gauges[1:]) if is_large else (prompt.gauges,)
        labels: list[Widget] = [Gauges(gauges, is_large=is_large) for gauges in rows if gauges]
        labels += [_label(text, theme, 3 * is_large) for text in prompt.texts]
        row = Wrap(*map(self.button, prompt.choices), fills=True)
        row.caption = (
            f"Choices: {listed(each.label for each in prompt.choices)}" if row.children else ""
        )
        if not labels or (len(labels) == 1 and not row.children):
            return labels[0] if labels else row
        gap = 12 if is_large else 6
        return Column(*labels, row if row.children else None, gap=gap, pad=11, fill=theme.card)

    def _chat(self, chat: Chat, theme: Theme) -> Widget:
        return Column(*(_label(line, theme) for line in chat.lines), gap=3).quiet()
