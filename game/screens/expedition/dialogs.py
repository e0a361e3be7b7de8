"""The choice after a win, and the list of a run's relics."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from game.expedition import armies, words
from game.expedition.offers import Offer
from game.expedition.run import Run
from game.screens.dialogs.dialog import Dialog
from game.screens.expedition.cards import OfferCard, Party, RelicPicture
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text import BLACK, BOLD
from game.ui.widget import Column, Row, Scroll, Widget
from rules.catalogue import RELICS
from rules.position import Side
from rules.words import capitalised

_HOW_RELICS_ADD_UP = (
    "Relics of one build suit each other, but there is no bonus for a set. A move uses one relic, "
    "and only Vault can join in another's. A spent relic is ready again in the next fight."
)


class OfferDialog(Dialog):
    title = "Take one"
    width = 860

    def __init__(self, shell: Shell, run: Run, take: Callable[[Offer], object]) -> None:
        super().__init__(shell)
        self._run, self._take = run, take

    def header(self) -> Widget:
        return Row(super().header(), Party(self._run))

    def _card(self, offer: Offer) -> Widget:
        if offer.relic:
            label, gain = RELICS[offer.relic].name, words.own_relic(offer.relic)
        else:
            label = capitalised(armies.in_words(offer.recruits))
            gain = words.no_room(self._run.army, offer.recruits) or "For your army."
        build = offer.relic and RELICS[offer.relic].build
        kin = sum(RELICS[name].build == build for name in self._run.relics)
        take = self.closing(partial(self._take, offer))
        return OfferCard(label, take, offer=offer, gain=gain, kin=kin, size=384)

    def content(self) -> Sequence[Widget]:
        return [Row(*map(self._card, self._run.offers), gap=10)]

    def buttons(self) -> Sequence[Widget]:
        return [
            Button("Relics", lambda: self.shell.open(RelicList(self.shell, self._run))),
            Button("Look at the map", self.back, hint="Esc"),
        ]


class RelicList(Dialog):
    title = "Relics"
    width = 620

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__(shell)
        self._run, self.scroll = run, Scroll("relics").captioned("The list")
        self.form.focus = "Back"

    def _rows(self, names: Sequence[str], side: Side) -> Iterator[Widget]:
        for name in names:
            rule = words.own_relic(name) if side == "white" else RELICS[name].said_of("their")
            about = Column(Label(RELICS[name].name, size=16, weight=BLACK), Label(rule), gap=0)
            yield Row(RelicPicture(name, side), about, gap=12, tight=True)

    def content(self) -> Sequence[Widget | None]:
        run, theme = self._run, self.shell.style.theme
        if not run.relics:
            return [Label("You have none yet. Two are offered after each win.", theme.muted)]
        theirs = run.relics_at(run.fight.site) if run.fight else run.enemy_relics
        recruits = run.enemy_recruits
        return [
            Label("Yours", theme.accent, weight=BOLD),
            *self._rows(run.relics, "white"),
            Label(_HOW_RELICS_ADD_UP, theme.muted),
            Label("The enemy's", theme.warning, weight=BOLD),
            *self._rows(theirs, "black"),
            Label(f"Every army with room has {armies.in_words(recruits)} more.")
            if recruits
            else None,
        ]
