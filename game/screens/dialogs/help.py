"""Help: the rules of the rule set in play, the keys, and what the marks mean."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame

import sprites
from game.board.diagram import Diagram
from game.board.render.pieces import PIECE_MARKS
from game.match.damage import damage_of
from game.match.scene import Scene, destinations_of, self_harming_of, still_scene
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui import gamepad, keymap, paint
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label, heading
from game.ui.keymap import with_keys
from game.ui.text import BOLD
from game.ui.widget import Column, Picture, Row, Widget
from rules import Game
from rules.catalogue import RULE_SETS
from rules.options import parse_options
from rules.rule_set import HelpTopic

_PAGES = ("Rules", "Keys", "Marks")
_MARKS = (
    ("ring", "gold", "The piece can go to this square or anchor."),
    ("double-ring", "lavender", "It can go to this extra tile, which the flat board lacks."),
    ("capture", "red", "It can capture here."),
    ("break", "gold", "It can break this piece's shield."),
    ("heal", "green", "Life can heal this piece."),
    ("kill", "red", "Death can kill this piece."),
    ("risk", "red", "It can go here, but it could then be won. The card names the attacker."),
    ("dot", "gold", "The piece that you are pointing at could go here."),
    ("arrowhead", "red", "A red arrow is an attack on the tile that it points to."),
    ("arrowhead", "selection", "A blue arrow is a defence of it."),
    ("arrowhead", "trail", "A pale yellow arrow is the last move."),
    ("fatal", "red", "Going here would cost you a piece of your own, so it asks first."),
    ("dot", "lavender", "The route crosses this tile, whatever stands on it."),
    ("ring", "light", "The route lands on this tile, so a piece here would block it."),
    ("key", "cursor", "On the big disk, the arrow key that takes the cursor here."),
    ("heading", "gold", "The way a pawn faces on the curved board."),
    ("crown", "gold", "Pushed straight on, the pawn promotes here."),
    ("dead-end", "lavender", "Pushed straight on, the pawn stops here for good: a dead end."),
    ("check", "red", "This king is in check."),
    ("attacked", "red", "This piece could be won. On the other board, that is after a shift."),
    ("falling", "red", "In Collapse: this piece stands on a tile that is about to fall."),
    ("attacked", "green", "With Threats on: you could win this piece."),
    ("shield", "", "An active shield, which will take one hit."),
    ("dormant", "", "A dormant shield: kept, but no protection for now."),
    ("immune", "", "This piece was just healed, and nothing can harm it."),
    ("intimidated", "", "This piece gives check, so it is intimidated."),
    ("badge", "light", "On the disk, a badge stands in for a tiny destination or a king."),
)
_WALL = (
    "The atlas and the disk are two pictures of one curved board, and {SWAP_VIEW} swaps them. The "
    "coloured wall is its rim, which no piece can cross. The faint tiles beyond it on the disk "
    "show that the plane goes on. A see-through piece is a shadow, a move being tried or, in the "
    "table view, a piece that stands in front of a destination."
)
_MOUSE = (
    "Mouse: point at a tile to see its attackers and defenders. Click a piece and then a tile, "
    "or drag it there, on any of the boards. When the disk is the big board, drag an empty "
    "tile to pan, drag outside the disk to turn it, and use the wheel or a pinch to zoom. "
    "Drag with the right button to draw an arrow. In the table view, a drag orbits and a right "
    "drag pans."
)
_ART = "The six orthodox pieces are drawn by Colin M. L. Burnett."


def illustration(rules: str, topic: HelpTopic) -> Scene:
    position = Game.start(rules, topic.fen, parse_options(topic.options)).position
    explainer = RULE_SETS[rules].explainer(position)
    if not topic.tile:
        return replace(still_scene(position), checks=tuple(explainer.checks()))
    moves = {move.target: [move] for move in position.legal_moves() if move.origin == topic.tile}
    routes = [
        explainer.route(move) for tile, (move,) in moves.items() if topic.target in ("", tile)
    ]
    longest = max(routes, key=lambda route: min(len(route.tiles), 4))
    return Scene(
        position.geometry,
        {
            tile: each
            for tile, each in position.pieces().items()
            if each.kind != "king" or tile == topic.tile
        },
        topic.tile,
        destinations_of(explainer, moves),
        route=longest if len(longest.tiles) > 2 else None,
        pawn_path=explainer.pawn_path(topic.tile),
        self_harming=self_harming_of(explainer, moves),
        damage=damage_of(position),
    )


class Help(Dialog):
    width = 760
    tall = True

    def __init__(self, shell: Shell, game: Game | None = None) -> None:
        super().__init__(shell)
        game = game or Game.start()
        self._rule_set = rule_set = RULE_SETS[game.rules]
        self._options = game.position.options
        self._page = _PAGES[0]
        self._diagrams = {
            topic: Diagram(illustration(rule_set.id, topic), 290)
            for topic in rule_set.help
            if topic.fen
        }
        self.scroll.key = self.form.focus = "page"

    def update(self) -> None:
        self.scroll.caption = f"{self._page} page. Left and right turn to the others"

    def _turn_to(self, page: str) -> None:
        self._page, self.scroll.offset = page, 0

    def handle(self, event: Input) -> None:
        if event in (Command.LEFT, Command.RIGHT) and self.form.focus == self.scroll.key:
            by = 1 if event is Command.RIGHT else -1
            self._turn_to(_PAGES[(_PAGES.index(self._page) + by) % len(_PAGES)])
            self.refresh()
        else:
            super().handle(Command.BACK if event is Command.HELP else event)

    def header(self) -> Widget:
        tabs = (
            Button(page, partial(self._turn_to, page), on=page == self._page) for page in _PAGES
        )
        return Row(heading(self._rule_set.name), *tabs, tight=True)

    def content(self) -> Sequence[Widget]:
        return {"Rules": self._rules, "Keys": self._keys, "Marks": self._marks}[self._page]()

    def _rules(self) -> list[Widget]:
        theme = self.shell.style.theme
        cards: list[Widget] = []
        if options := self._rule_set.options:
            said = (f"{each.label}: {each.values[self._options[each.name]]}" for each in options)
            chosen = Label(f"In this game. {'. '.join(said)}.", theme.muted)
            cards.append(Column(chosen, pad=14, fill=theme.card))
        for topic in self._rule_set.help:
            title = Label(topic.title, theme.accent, 18, BOLD)
            words = Column(title, Label(topic.text, size=15), gap=4)
            row = Row(words, self._diagrams.get(topic), gap=14, tight=True)
            cards.append(Column(row, pad=14, fill=theme.card))
        return [*cards, Label(f"{self._rule_set.credit} {_ART}", theme.muted, 13)]

    def _keys(self) -> list[Widget]:
        theme = self.shell.style.theme
        rows = [
            Row(Label(keys, theme.accent, weight=BOLD, wide=150), Label(meaning), tight=True)
            for keys, meaning in keymap.current.help_rows()
        ]
        table = Column(*rows, gap=5, pad=14, fill=theme.card)
        return [table, Label(_MOUSE, theme.muted), Label(gamepad.HELP, theme.muted)]

    def _marks(self) -> list[Widget]:
        def sample(name: str, colour: str, surface: pygame.Surface, rect: pygame.Rect) -> None:
            paint.box(
                surface, rect, rect.width // 6, theme.extra if name == "double-ring" else theme.dark
            )
            sprite = sprites.mark(
                name, rect.width * 0.76, getattr(theme, colour) if colour else PIECE_MARKS[name][0]
            )
            paint.stamp(surface, sprite, complex(*rect.center))

        theme = self.shell.style.theme
        rows = [
            Row(Picture(40, partial(sample, name, colour), 40), Label(meaning), gap=14, tight=True)
            for name, colour, meaning in _MARKS
        ]
        return [Column(*rows, pad=14, fill=theme.card), Label(with_keys(_WALL), theme.muted)]
