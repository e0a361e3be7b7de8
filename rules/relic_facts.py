"""A relic as data, for a client that hands relics out and knows none of them."""

from dataclasses import dataclass

from rules.words import capitalised


@dataclass(frozen=True)
class RelicFacts:
    id: str  # the name of its option, whose value is white, black or both
    name: str
    rule: str  # one sentence, in which {whose} is its holder
    build: str  # the relics that it goes well with share this
    pieces: tuple[str, ...]  # an army needs one of these kinds to use it; any will do if none
    worlds: tuple[str, ...]  # the rule sets in which it does something

    @property
    def is_boss(self) -> bool:
        return self.build == "boss"

    @property
    def sentence(self) -> str:
        return self.said_of("your")

    def said_of(self, whose: str) -> str:
        return capitalised(self.rule.format(whose=whose))
