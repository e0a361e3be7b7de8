"""Help: the rules of the rule set in play, the keys, and what the marks mean."""

from collections.abc import Sequence
from functools import partial

from game.board.small_boards import Diagram
from game.interaction.scene import Scene, destinations_of, is_curved, self_harming_of
from game.match.damage import damage_of
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.legend import features_of, legend
from game.screens.position_diagram import PositionDiagram
from game.screens.shell import Shell
from game.ui import gamepad
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label, heading
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget
from rules import Game
from rules.catalogue import RULE_SETS
from rules.explainer import Explainer
from rules.options import parse_options
from rules.position import Position
from rules.rule_set import HelpTopic, RuleSet

_PAGES = ("Rules", "Keys", "Marks")
_DIAGRAM_POINTS = 350
# By the feature of the curved board that each is about.
_VIEWS = {
    "disk": "The square atlas and the round close-up, or disk, are two pictures of one curved "
    "board, and {SWAP_VIEW} swaps them. The faint tiles beyond the rim show that the plane goes "
    "on.",
    "globe": "The globe and the square atlas are two pictures of one sphere, and {SWAP_VIEW} swaps "
    "them. The atlas shows all of it: the front is in the middle, and the back is stretched round "
    "the outside.",
    "lines": "A tile shows its name when you point at it or can go there. The settings can name "
    "every tile, and fade the lines. Arrows are dashed on the curved board, to tell them from its "
    "lines.",
    "seams": "A move that crosses a seam is drawn twice: out into the copies on one side, and in "
    "from those on the other. The arrow keys cross seams too.",
    "extras": "On a picture of the curved board, a shadow is see-through.",
}
_SEE_THROUGH = (
    "A move that is being tried is see-through, and so is a piece in the table view that stands in "
    "front of a destination."
)
_ARROWS = (
    "The arrows, {CONFIRM} and {BACK} can do everything. {BACK} opens the game's menu, which has "
    "every command."
)
_SHIFTING = (
    " Shift comes first in it. So to shift, press {BACK}, then {CONFIRM} to look at the other "
    "board, and {CONFIRM} again to go there."
)
_MOUSE = (
    "Mouse: point at a tile to see its attackers and defenders. Click a piece and then a tile, "
    "or drag it there, on any of the boards. Drag with the right button to draw an arrow. In the "
    "table view, a drag orbits and a right drag pans."
)
_MOUSE_ON_DISK = (
    " When the disk is the big board, drag an empty tile to pan, drag outside the disk to turn it, "
    "and use the wheel or a pinch to zoom."
)
_MOUSE_ON_GLOBE = " When the globe is the big board, drag an empty tile to turn it."
_ART = "The six orthodox pieces are drawn by Colin M. L. Burnett."


def diagram_of(rule_set: RuleSet, topic: HelpTopic) -> Diagram:
    rule_set = RULE_SETS.get(topic.rules, rule_set)
    position = Game.start(rule_set.id, topic.fen, parse_options(topic.options)).position
    if not topic.tile:
        return PositionDiagram(rule_set, position, _DIAGRAM_POINTS)
    return Diagram(_moves_scene(rule_set.explainer(position), topic), _DIAGRAM_POINTS)


def _moves_scene(explainer: Explainer[Position], topic: HelpTopic) -> Scene:
    position = explainer.position
    moves = {move.target: [move] for move in position.legal_moves() if move.origin == topic.tile}
    routes = {tile: explainer.route(move) for tile, (move,) in moves.items()}
    traced = routes.get(topic.target) or max(
        routes.values(), key=lambda way: min(len(way.tiles), 4)
    )
    # On the curved board every route is drawn as a ray, so none need be singled out.
    is_traced = len(traced.tiles) > 2 and not is_curved(position.geometry)
    return Scene(
        position.geometry,
        {
            tile: each
            for tile, each in position.pieces().items()
            if each.kind != "king" or tile == topic.tile
        },
        topic.tile,
        destinations_of(explainer, moves),
        route=traced if is_traced else None,
        rays=tuple(routes.values()),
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
        self._options, self._topics = (
            game.position.options,
            rule_set.help_with(game.position.options),
        )
        self._has_shift = bool(game.position.in_other_geometry())
        self._features = features_of(game.position)
        self._page = _PAGES[0]
        self._diagrams = {topic: diagram_of(rule_set, topic) for topic in self._topics if topic.fen}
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
        varying = (each for each in self._rule_set.options if len(each.values) > 1)
        if options := [each for each in varying if each.name in self._options]:
            said = (f"{each.label}: {each.values[self._options[each.name]]}" for each in options)
            chosen = Label(f"In this game. {'. '.join(said)}.", theme.muted)
            cards.append(Column(chosen, pad=14, fill=theme.card))
        for topic in self._topics:
            title = Label(topic.title, theme.accent, 18, BOLD)
            words = Column(title, Label(topic.text, size=15), gap=4)
            row = Row(words, self._diagrams.get(topic), gap=14, tight=True)
            cards.append(Column(row, pad=14, fill=theme.card))
        return [*cards, Label(f"{self._rule_set.credit} {_ART}", theme.muted, 13)]

    def _keys(self) -> list[Widget]:
        theme = self.shell.style.theme
        rows = [
            Row(Label(keys, theme.accent, weight=BOLD, wide=150), Label(meaning), tight=True)
            for keys, meaning in self.shell.keymap.help_rows()
        ]
        table = Column(*rows, gap=5, pad=14, fill=theme.card)
        arrows = Column(
            Label(self.shell.keymap.with_keys(_ARROWS + _SHIFTING * self._has_shift), size=15),
            pad=14,
            fill=theme.card,
        )
        mouse = _MOUSE + _MOUSE_ON_DISK * ("disk" in self._features)
        mouse += _MOUSE_ON_GLOBE * ("globe" in self._features)
        return [arrows, table, Label(mouse, theme.muted), Label(gamepad.HELP, theme.muted)]

    def _marks(self) -> list[Widget]:
        theme = self.shell.style.theme
        views = [words for feature, words in _VIEWS.items() if feature in self._features]
        words = self.shell.keymap.with_keys(" ".join((*views, _SEE_THROUGH)))
        return [*legend(theme, self._features), Label(words, theme.muted)]
