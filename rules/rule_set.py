"""A rule set: a position type, and the parts that write, explain and edit its positions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from chess import STARTING_FEN

from rules.draft import Draft
from rules.explainer import Explainer
from rules.notation import Notation
from rules.options import Option
from rules.position import Move, Position


@dataclass(frozen=True)
class HelpTopic:
    title: str
    text: str
    fen: str = ""  # a position to draw beside the text
    tile: str = ""  # the piece whose moves it shows; with none, all the pieces are drawn
    options: str = ""  # those that the position needs, as a PGN tag has them
    target: str = ""  # on a grid, the destination whose route is drawn; with none, a long one is
    rules: str = ""  # the rule set that the position needs, if not the one that has the page
    modifier: str = ""  # the option that must be on for the page to apply
    replaces: str = ""  # the title of a page that it makes untrue


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleSet:
    """Each part takes the kind of position that `parse_position` gives."""

    id: str
    name: str
    family: str  # New game has one card for all that share it
    summary: str
    parse_position: Callable[[str, Mapping[str, str]], Position]  # given every option's value
    explainer: Callable[[Any], Explainer[Any]]
    notation: Callable[[Any, Explainer[Any]], Notation[Any]]
    draft: Callable[[Any], Draft]  # the position, ready to be edited or written as a FEN
    help: tuple[HelpTopic, ...]
    introduction: tuple[HelpTopic, ...] = ()  # pages with diagrams, shown before a first game
    tagline: str = ""  # a few words that set it apart from the rest of its family
    cover: str = ""  # the position on its card, if its start would not show what it is about
    credit: str = ""
    start: str = STARTING_FEN
    options: tuple[Option, ...] = ()
    version: int = 1  # rises if its legal moves or text ever change; LAN peers must agree on it

    @property
    def choices(self) -> list[Option]:
        """Its options, less those that it fixes and those that only the Expedition sets."""
        return [each for each in self.options if len(each.values) > 1 and each.is_offered]

    def has_option(self, name: str) -> bool:
        return any(each.name == name for each in self.options)

    def modifiers_in(self, options: Mapping[str, str]) -> list[Option]:
        """Those that are on."""
        modifiers = (each for each in self.options if each.is_modifier)
        return [each for each in modifiers if options.get(each.name, each.default) != each.default]

    def name_with(self, options: Mapping[str, str]) -> str:
        """Such as `Standard + King of the hill`."""
        return " + ".join((self.name, *(each.label for each in self.modifiers_in(options))))

    def help_with(self, options: Mapping[str, str]) -> list[HelpTopic]:
        """The pages that apply to a game, given its position's options."""
        pages = [each for each in self.help if not each.modifier or each.modifier in options]
        return [each for each in pages if all(each.title != other.replaces for other in pages)]

    def fen(self, position: Position) -> str:
        return self.draft(position).fen()

    def san(self, position: Position, move: Move) -> str:
        return self.notation(position, self.explainer(position)).san(move)

    def parse_move(self, position: Position, move: Move | str) -> Move:
        """The legal move that is given or written, or a RulesError that says why there is none."""
        if isinstance(move, Move) and move in position.legal_moves():
            return move
        return self.notation(position, self.explainer(position)).read(str(move))
