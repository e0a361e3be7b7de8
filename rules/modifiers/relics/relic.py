"""What every relic shares: its option, its words, and a state that is a few sides and tiles."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from chess import PIECE_NAMES

from rules.geometry import Tile
from rules.modifier import pop_listed
from rules.options import Option
from rules.orthodox.position import named
from rules.position import SIDES, RulesError, Side
from rules.relic_facts import RelicFacts
from rules.relics.alteration import HOLDERS, Alteration
from rules.relics.position import RelicPosition
from rules.rule_set import HelpTopic
from rules.words import quoted


@dataclass(frozen=True)
class Relic(Alteration[RelicPosition]):
    """A subclass has a `name`, a `rule` and a `build`, as `RelicFacts` describes them."""

    record: tuple[str, ...] = ()  # the sides that have spent it, and the tiles that it has dropped

    name: ClassVar[str]
    rule: ClassVar[str]
    build: ClassVar[str]
    needs: ClassVar[tuple[int, ...]] = ()  # one of these kinds of piece, if not one of its movers
    worlds: ClassVar[tuple[str, ...]] = ()  # if it is of use only in some
    drops_tiles: ClassVar = False

    def __init_subclass__(cls) -> None:
        about = cls.facts().said_of("its holder's")
        cls.option = Option(cls.facts().id, cls.name, HOLDERS, about)
        cls.help = (HelpTopic(cls.name, about),)

    @classmethod
    def facts(cls, worlds: tuple[str, ...] = ()) -> RelicFacts:
        """`worlds` are all those that have relics."""
        pieces = tuple(PIECE_NAMES[kind] or "" for kind in cls.needs or cls.movers)
        id_ = cls.name.lower().replace(" ", "_")
        return RelicFacts(id_, cls.name, cls.rule, cls.build, pieces, cls.worlds or worlds)

    def sentence_for(self, side: Side) -> str:
        whose = f"{side.title()}'s"
        return f"{self.name}: {self.rule.format(whose=whose)}"

    def is_ready(self, side: Side) -> bool:
        return self.is_held_by(side) and side not in self.record

    def with_record(self, *words: str) -> Self:
        return replace(self, record=tuple(sorted({*self.record, *words})))

    def holes(self) -> list[Tile]:
        return [word for word in self.record if word not in SIDES]

    def key(self, position: RelicPosition) -> Hashable:
        return self.record

    def field(self) -> str:
        return f"{self.option.name}:{','.join(self.record)}" if self.record else ""

    def read(self, fields: list[str]) -> Self:
        return self.with_record(*pop_listed(fields, self.option.name))

    def loaded(self, position: RelicPosition) -> RelicPosition:
        for word in self.record:
            is_side = word in SIDES and self.has_charge and self.setting in (word, "both")
            if not is_side and not (self.drops_tiles and word in position.numbers):
                raise RulesError(f"The field {self.option.name} cannot have {quoted(word)}.")
            if not is_side and position.cell(word):
                raise RulesError(f"There is no tile under {named(position, word)}.")
        return position
