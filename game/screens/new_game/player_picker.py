"""Choosing who has each side of a new game."""

from collections.abc import Callable
from functools import partial

from game.match.player_types import HUMAN, NAMES, RANDOM, UCI, UCI_RULES, parse_player
from game.ui.controls import Button, Label, Stepper
from game.ui.settings import Settings
from game.ui.text_field import TextField
from game.ui.theme import Theme
from game.ui.widget import Column, Row, Widget
from rules.position import SIDES, Side

_NOTES = {
    "1": "Often forgets to look at your reply",
    "2": "Sometimes leaves a piece hanging",
    "3": "Sees simple threats",
    "4": "Seldom gives anything away",
    "5": "Finds short combinations",
    "6": "Plans a few moves ahead",
    "7": "Strong, and quick about it",
    "8": "Its best, with all of its time",
    RANDOM: "Plays any legal move",
}


class PlayerPicker:
    def __init__(self, settings: Settings, start: Callable[[], object]) -> None:
        self._kinds: dict[Side, str] = {"white": HUMAN, "black": HUMAN}
        self._level = str(settings.level)
        self._names = {
            side: TextField(side.title(), f"{side.title()}'s name", start, limit=60)
            for side in SIDES
        }
        self._programs = {
            side: TextField(f"{side} program", "stockfish, or a path", start) for side in SIDES
        }
        for field in self._programs.values():
            field.set(settings.engine)

    def names(self) -> dict[str, str]:
        fields = self._names.values()
        return {field.key: field.value.strip() for field in fields if field.value.strip()}

    def players(self, rules: str) -> dict[Side, str]:
        """Raises UserError."""
        return {
            side: parse_player(
                f"{kind}:{self._programs[side].value}" if kind == UCI else kind, rules
            )
            for side, kind in self._kinds.items()
        }

    def widget(self, rules: str, theme: Theme) -> Widget:
        columns = []
        for side, kind in self._kinds.items():
            has_uci = rules == UCI_RULES or kind == UCI
            offered = {each: name for each, name in NAMES.items() if each != UCI or has_uci}
            choose = partial(self._kinds.__setitem__, side)
            choice = Stepper(f"{side} player", offered, kind, choose, side.title())
            field = {HUMAN: self._names[side], UCI: self._programs[side]}.get(kind)
            detail = field or Column(Label(_NOTES[kind], theme.muted, align=0.5), pad=9)
            columns.append(Column(choice, detail))
        alone = any(kind != HUMAN for kind in self._kinds.values())
        modes = (
            Button(label, partial(self._seat, black), on=alone == (black != HUMAN), size=32)
            for label, black in (("Two players", HUMAN), ("Play the computer", self._level))
        )
        return Column(Row(*modes), Row(*columns))

    def _seat(self, black: str) -> None:
        self._kinds |= {"white": HUMAN, "black": black}
