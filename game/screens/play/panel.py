"""The panel beside the big board. Its buttons send the same commands as the keys."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.match import card_text
from game.match.scene import Scene
from game.modes.mode import GameMode, Mode
from game.modes.prompts import Chat, Choice, Prompt, Text
from game.screens.play import cards
from game.screens.play.analysis_card import analysis_card
from game.screens.play.areas import Areas
from game.screens.play.game_boards import GameBoards
from game.screens.play.gauges import Gauges
from game.screens.play.move_box import MoveBox
from game.screens.play.move_list import MoveList
from game.screens.play.review_card import review_card
from game.screens.play.study import Study
from game.ui.commands import Command
from game.ui.controls import Button, Label
from game.ui.keymap import key_for
from game.ui.text import BOLD, REGULAR
from game.ui.text_field import TextField
from game.ui.theme import Style, Theme
from game.ui.widget import Column, Fixed, Row, Scroll, Space, Widget
from rules.position import PASS, SHIFT, indicators
from rules.words import listed

# In a narrow panel: the list's share of the height, and the limits on that, in points.
_LIST_SHARE, _LIST_SHARE_IN_STUDY, _LEAST_FOR_LISTS, _MOST_FOR_CARDS = 0.36, 0.55, 126, 300
_REVIEW_CARD = 350  # points that it may need; the list is left out if it would take from those
CONTINUE = "go on"  # the key of a choice that takes the focus


def _label(text: Text, theme: Theme) -> Label:
    return Label(text.words, getattr(theme, text.colour), text.size, BOLD if text.bold else REGULAR)


class Panel:
    def __init__(
        self,
        mode: Mode,
        boards: GameBoards,
        study: Study,
        move_box: MoveBox,
        choose: Callable[[Choice], object],
    ) -> None:
        self._mode, self._selection = mode, mode.selection
        self._boards, self._study, self._choose = boards, study, choose
        self.move_box = move_box
        self.scroll, self._list_scroll = Scroll(), Scroll()
        self.chat_field: TextField | None = None
        self.shows_threats = False
        self._move_list = MoveList(mode.selection)
        self._tab = "Moves"

    def button(self, choice: Choice, points: float = 38) -> Button:
        return Button(
            choice.label,
            partial(self._choose, choice),
            key=CONTINUE if choice.takes_focus else "",
            hint=key_for(choice.action) if isinstance(choice.action, Command) else "",
            primary=choice.primary,
            on=choice.on,
            size=points,
        )

    def update(self) -> None:
        adviser, moves = self._mode.analysis(), self._move_list
        moves.shows_comments = self._study.is_open
        moves.mistakes = adviser.analysis.chart(self._mode.match.game).mistakes if adviser else {}
        if reviewer := self._mode.review():
            moves.mistakes = reviewer.marks()

    def build(self, style: Style, areas: Areas, scene: Scene) -> list[Widget]:
        """Only the cards come and go. All else has a fixed place, and cannot be pushed away."""
        prompts, has_list = self._mode.prompts(), not self._mode.is_exercise
        gauges = prompts[0].gauges if areas.lists and prompts and not has_list else ()
        if gauges:  # the foremost fills the room that the list would have
            prompts[0] = replace(prompts[0], gauges=gauges[1:])
        scroll = self.scroll.holding(Column(*self._content(style.theme, scene, prompts)))
        chat = Space(46) if self.chat_field else None
        undo = Choice("Undo", Command.UNDO), Choice("Redo", Command.REDO)
        undo_buttons = [replace(self.button(each, 26), hint="") for each in undo if has_list]
        study = self.button(Choice("Study", Command.STUDY, on=self._study.is_open), 26)
        tools = self._tools()
        if areas.tools and areas.lists:
            tools[-2:-2] = [study, *undo_buttons] if has_list else ()
            points = min(32, (areas.tools.height / style.scale - 2) // len(tools) - 6)
            lists = self._lists(style, areas.lists.width, [], None) if has_list else None
            placed = [
                (Column(scroll, chat, gap=1), areas.controls),
                (
                    lists or Column(Gauges(gauges[:1], stretch=True) if gauges else None, pad=4),
                    areas.lists,
                ),
                (
                    Column(*(replace(each, size=points) for each in tools), gap=6, pad=4),
                    areas.tools,
                ),
            ]
        else:
            half, roomy = len(tools) // 2, areas.controls.width > style.px(370)
            tools = [replace(each, size=26, hint=each.hint * roomy) for each in tools]
            rows = [Row(*part, gap=4, tight=True) for part in (tools[:half], tools[half:])]
            foot = Column(*rows, pad=4, gap=5)
            room = areas.controls.height - foot.height(style, areas.controls.width)
            wanted = scroll.content_height(style, areas.controls.width)
            spare = room - wanted - (chat.height(style, 0) if chat else 0) - style.px(3)
            lists = None
            if has_list:
                lists = self._lists(style, areas.controls.width, undo_buttons, study)
                lists = self._fitted(style, lists, areas.controls.width, room, spare)
            placed = [(Column(scroll, chat, lists, foot, gap=1), areas.controls)]
        for widget, rect in placed:
            widget.place(style, rect)
        roots: list[Widget] = [widget for widget, _ in placed]
        if chat and self.chat_field:  # it is first in the Tab order, so no offer can move it
            self.chat_field.place(style, chat.area.inflate(-style.px(8), -style.px(8)))
            roots.insert(0, self.chat_field)
        return roots

    def _fitted(
        self, style: Style, lists: Widget, width: int, room: int, spare: int
    ) -> Widget | None:
        """For a narrow panel. The cards and the list share `room`, and the cards leave `spare`."""
        least = lists.height(style, width)
        if reviewer := self._mode.review():
            left = room - style.px(_REVIEW_CARD) if reviewer.mistake else spare
            return Fixed(lists, left) if left >= least else None
        share = _LIST_SHARE_IN_STUDY if self._study.is_open else _LIST_SHARE
        height = max(
            round(room * share), style.px(_LEAST_FOR_LISTS), room - style.px(_MOST_FOR_CARDS)
        )
        if self._study.is_open and self._tab == "Moves":
            height = max(height, spare)
        return Fixed(lists, height)

    def _content(
        self, theme: Theme, scene: Scene, prompts: Sequence[Prompt]
    ) -> list[Widget | None]:
        selection, boards, analysis = self._selection, self._boards, self._mode.analysis()
        whole_route = self.button(Choice("Show entire route", Command.FRAME_ROUTE), 28)
        extra = whole_route if selection.traced and boards.big.layout.movable else None
        reset = self.button(Choice("Reset the view", Command.RESET_VIEW), 28)
        mode, hint = self._mode, cards.hint_card(selection, theme, extra)
        review = (
            isinstance(mode, GameMode) and mode.review() and review_card(mode, theme, self.button)
        )
        terse = bool(analysis or review) and not selection.premove
        guided = self._mode.is_exercise or self._mode.coaches
        terse |= guided and not card_text.alert_card(selection)
        return [
            *(self._prompt(prompt, theme) for prompt in prompts),
            None if selection.pending else hint,
            analysis_card(selection, analysis, theme) if analysis else review or None,
            self.move_box.widget(theme) if self.move_box.is_open else self._actions(),
            hint if selection.pending else None,  # it must not push Move and Cancel out of view
            self._chat(chat, theme) if (chat := self._mode.chat()) and chat.lines else None,
            cards.explanation(selection, scene, theme, extra, terse=terse),
            reset if boards.camera.is_moved else None,
            cards.shadows(selection, theme),
        ]

    def _prompt(self, prompt: Prompt, theme: Theme) -> Widget:
        labels: list[Widget] = [Gauges(prompt.gauges)] if prompt.gauges else []
        labels += [_label(text, theme) for text in prompt.texts]
        row = Row(
            *map(self.button, prompt.choices), gap=6, tight=len(prompt.choices) > 1 + (not labels)
        )
        row.caption = (
            f"Choices: {listed(each.label for each in prompt.choices)}" if row.children else ""
        )
        if not labels or (len(labels) == 1 and not row.children):
            return labels[0] if labels else row
        return Column(*labels, row if row.children else None, gap=6, pad=11, fill=theme.card)

    def _chat(self, chat: Chat, theme: Theme) -> Widget:
        return Column(*(_label(line, theme) for line in chat.lines), gap=3).quiet()

    def _actions(self) -> Widget | None:
        """What the player can do next."""
        selection, position = self._selection, self._selection.position

        def button(label: str, command: Command, *, primary: bool = False) -> Button:
            return self.button(Choice(label, command, primary=primary))

        if selection.pending:
            return Row(
                button("Move", Command.CONFIRM, primary=True), button("Cancel", Command.BACK)
            )
        legal = position.legal_moves() if selection.can_act else []
        if selection.previewing:
            shift = button("Shift", Command.SHIFT, primary=True)
            # Shift is not where Preview was, so that a double click cannot spend the turn.
            return Row(
                button("Stop preview", Command.PREVIEW),
                shift if SHIFT in legal else Button("Shift", None),
            )
        passing = button("Pass", Command.PASS, primary=True)
        if selection.waiting or PASS not in legal:
            passing = Button("Pass", None, hint=passing.hint)
        if selection.unaided and selection.stop_reason:
            return None
        other = position.in_other_geometry()
        row = Row(
            button(f"Preview {other.geometry.name}", Command.PREVIEW) if other else None,
            passing if indicators(position, "slot") and selection.can_act else None,
            button("Type move", Command.TYPE_MOVE)
            if selection.can_act and not selection.branching
            else None,
            tight=True,
        )
        return row if row.children else None

    def _lists(
        self, style: Style, width: int, above: Sequence[Button], below: Button | None
    ) -> Widget:
        """The buttons go beside the tabs, and beside the stepping buttons."""
        tabs = (
            Button(tab, partial(setattr, self, "_tab", tab), on=tab == self._tab, size=26)
            for tab in ("Moves", "Pieces")
        )
        shown: Widget = self._move_list
        if self._tab == "Pieces":
            shown = self._list_scroll.holding(cards.piece_list(self._selection, style.theme))
        parts = [Row(*tabs, *above, gap=4), shown]
        grows = above and (self._study.is_open or self._mode.review())
        return Column(
            # Such a list takes what the cards leave, so its buttons keep still beneath it.
            *(reversed(parts) if grows else parts),
            self._study.tools(width / style.scale) if self._study.is_open else None,
            Row(self._study.stepping_buttons(), below, gap=4, tight=True),
            gap=4,
            pad=4,
        )

    def _tools(self) -> list[Button]:
        threats = Choice("Threats", Command.THREATS, on=self.shows_threats)
        choices = [
            Choice("Table", Command.TABLE, on=self._boards.camera.at_table),
            Choice("Flip", Command.FLIP),
            *(() if self._selection.unaided else (threats,)),
            *self._mode.tools(),
            Choice("Help", Command.HELP),
            Choice("Menu", Command.MENU),
        ]
        buttons = list(map(self.button, choices))
        if view := self._boards.next_view():  # its key stays as its label changes
            swap = self.button(Choice(view.title(), Command.SWAP_VIEW))
            buttons.insert(0, replace(swap, key="Swap"))
        return buttons
