"""A run between its fights: the map, beside the choice of a path or the card that ends the run."""

from collections.abc import Callable
from functools import partial

import pygame

from game.expedition import words
from game.expedition.fights import lay_out
from game.expedition.offers import Offer
from game.expedition.run_files import RECORDS, RunFile
from game.expedition.sites import Site
from game.match.local_match import LocalMatch
from game.modes.expedition import ExpeditionFight, FightReview, fight_tags
from game.screens.dialogs.progress import run_in_background
from game.screens.expedition.cards import FightButton, Party, PathCard
from game.screens.expedition.dialogs import OfferDialog, RelicList
from game.screens.expedition.map_view import MapView
from game.screens.expedition.pictures import draw_carving
from game.screens.play.screen import play
from game.screens.shell import Screen, Shell
from game.ui.commands import Command, Input, Pointer
from game.ui.controls import Button, Label
from game.ui.text import BLACK, BOLD
from game.ui.theme import Style
from game.ui.widget import Column, Picture, Row, Scroll, Space, Widget
from rules import Game
from rules.words import counted

_PANEL, _NARROW_PANEL, _MARGIN = 430, 372, 12  # points
_FACES_IN_A_ROW = 6


class MapScreen(Screen):
    def __init__(self, shell: Shell, file: RunFile, start_again: Callable[[], object]) -> None:
        super().__init__(shell)
        self.file, self._start_again = file, start_again
        self.view, self._scroll = MapView(file.run), Scroll()
        self._sites: dict[str, Site] = {}  # by the key of each one's button
        self._is_travelling = False
        self.form.focus = "New expedition"

    def enter(self) -> None:
        self.shell.go_to(self)
        if self.file.run.offers:
            self._show_offers()

    def introduction(self) -> str:
        return "The Expedition's map"

    # Steps

    def _show_offers(self) -> None:
        self.shell.open(OfferDialog(self.shell, self.file.run, self._take))

    def _take(self, offer: Offer) -> None:
        self.file.step_to(self.file.run.taking(offer))
        self.view.show(self.file.run)
        self.shell.sound("star")
        self.form.focus = ""
        self.refresh()

    def _choose(self, site: Site) -> None:
        def set_out(start: Game) -> None:
            self.file.step_to(run := self.file.run.entering(site, start))
            self.view.show(run)
            self.view.glide_to(len(run.route))
            self._is_travelling = True
            self.shell.sound("shift")

        run = self.file.run
        if run.offers:
            self._show_offers()
        else:
            job = partial(lay_out, run, site)
            run_in_background(self.shell, "Laying out the fight", job, set_out)

    def _come_back(self) -> None:
        MapScreen(self.shell, self.file, self._start_again).enter()

    def fight(self) -> None:
        shell, file = self.shell, self.file

        def show_relics() -> None:
            shell.open(RelicList(shell, file.run))

        play(shell, ExpeditionFight(shell, file, self._come_back, show_relics))

    def _review(self, number: int) -> None:
        run = self.file.run
        match = LocalMatch(run.fights[number].game(), tags=fight_tags(run, number))
        play(self.shell, FightReview(self.shell, match, run.fights[number].site, self._come_back))

    # Input and time

    def handle(self, event: Input) -> None:
        if self._is_travelling:
            if event in (Command.CONFIRM, Command.BACK):
                self.fight()
        elif isinstance(event, Pointer) and self.view.rect.collidepoint(event.at):
            self._point_at_map(event)
        else:
            super().handle(event)

    def _point_at_map(self, pointer: Pointer) -> None:
        """A site stands for its button."""
        site = None if self.view.is_gliding else self.view.site_at(pointer.at)
        key = next((key for key, each in self._sites.items() if each == site), "")
        is_click = pointer.action == "release" and not pointer.secondary
        if key and (is_click or not self.file.run.is_over):
            was_focused, self.form.focus = self.form.focus == key, key
            if is_click and was_focused:
                super().handle(Command.CONFIRM)
            elif not was_focused:
                self.refresh()

    def advance(self, seconds: float) -> bool:
        has_moved = self.view.advance(1000 if self.shell.settings.reduced_motion else seconds)
        if self._is_travelling and not self.view.is_gliding and self.shell.top is self:
            self.fight()
        return has_moved

    def refresh(self) -> None:
        if not self._is_travelling:  # the cards stay as they were until the fight opens
            super().refresh()

    def update(self) -> None:
        run = self.file.run
        self._sites = {words.opponent(site): site for site in run.next_sites}
        if run.is_over:
            self._sites = {f"fight {n + 1}": fight.site for n, fight in enumerate(run.fights)}
        elif not self.form.find(self.form.focus):
            self.form.focus = next(iter(self._sites), "")
        self.view.chosen = site = self._sites.get(self.form.focus)
        if run.is_over and site:
            self.view.glide_to(site.stage + 1)

    # Widgets

    def _heading(self) -> Widget:
        run, theme = self.file.run, self.shell.style.theme
        if run.is_over:
            headline = "EXPEDITION WON" if run.is_won else "EXPEDITION OVER"
            return Label(headline, theme.accent if run.is_won else theme.warning, 32, BLACK, 0.5)
        stage = words.stage((run.next_sites or run.route)[-1])
        score = Label(f"{run.score:,} points", theme.accent, 16, BLACK, 1, wide=120).quiet()
        return Row(Label(stage, size=22, weight=BLACK), score, tight=True)

    def _choices(self, points: float) -> list[Widget]:
        run, theme = self.file.run, self.shell.style.theme
        if run.fight:
            return [Button("Back to the fight", self.fight, primary=True, size=52)]
        cards = (
            PathCard(key, partial(self._choose, site), run=run, site=site, size=points)
            for key, site in self._sites.items()
        )
        site = self.view.chosen
        twist = Label(words.twist(run, site) if site else "", theme.text, 14).quiet()
        board = Picture(54, partial(draw_carving, theme, site), 54) if site and site.holes else None
        return [*cards, Row(twist, board or _Strut(54), tight=True)]

    def _end_card(self) -> list[Widget]:
        run, theme, progress = self.file.run, self.shell.style.theme, self.shell.progress
        faces: list[Widget] = [
            FightButton("", partial(self._review, number), key=key, fight=fight, size=54)
            for number, (key, fight) in enumerate(zip(self._sites, run.fights, strict=True))
        ]
        rows = -(-len(faces) // _FACES_IN_A_ROW)
        across = -(-len(faces) // rows)
        faces += [Space(0) for _ in range(rows * across - len(faces))]
        fights = dict(zip(self._sites, run.fights, strict=True))
        focused = fights.get(self.form.focus)
        about = words.fought(focused) if focused else "Choose a fight to review it."
        best = progress.get(RECORDS, "score")
        record = "your best" if run.score >= best else f"your best is {best:,}"
        moves = counted(sum(fight.moves_made for fight in run.fights), "move")
        copy = partial(self.shell.copy, "line to share", run.line_to_share())
        return [
            Label(f"{run.score:,} points", size=40, weight=BLACK, align=0.5),
            Label(f"{words.name(run)}  ·  {moves}  ·  {record}", theme.muted, 13, align=0.5),
            Label(words.build(run), theme.curved, 16, BOLD, 0.5),
            *(Row(*faces[row * across : (row + 1) * across]) for row in range(rows)),
            Row(Label(about, theme.muted, 13, align=0.5).quiet(), _Strut(34), tight=True),
            Label(words.next_step(run), theme.accent, 14, BOLD, 0.5),
            Row(
                Button("New expedition", self._start_again, primary=True, size=44),
                Button("Copy to share", copy, size=44),
            ),
        ]

    def build(self) -> list[Widget]:
        style, run = self.shell.style, self.file.run
        room = self.shell.rect.inflate(-2 * style.px(_MARGIN), -2 * style.px(_MARGIN))
        is_roomy, is_wide = room.height > style.px(700), room.width >= room.height
        body = self._end_card() if run.is_over else self._choices(116 if is_roomy else 90)
        foot = Row(
            Button("See the offers", self._show_offers, primary=True)
            if run.offers
            else Button("Relics", lambda: self.shell.open(RelicList(self.shell, run))),
            Button("Main menu", self.back, hint="Esc"),
        )
        content = Column(self._heading(), Party(run), *body, foot, gap=12 if is_roomy else 7)
        panel = self._scroll.holding(content)
        width = style.px(_PANEL if room.width > style.px(1000) or not is_wide else _NARROW_PANEL)
        height = min(room.height, panel.content_height(style, width))
        rect, gap = pygame.Rect(0, 0, min(width, room.width), height), style.px(_MARGIN)
        if is_wide:
            side = max(1, min(room.height, room.width - width - gap))
            spare = (room.width - width - side) // 3
            disk = pygame.Rect(room.left + spare, room.centery - side // 2, side, side)
            rect.midright = room.right - spare, room.centery
        else:
            side = max(1, min(room.width, room.height - height - gap))
            disk = pygame.Rect(room.centerx - side // 2, room.top, side, side)
            rect.midtop = room.centerx, disk.bottom + gap
        self.view.rect = disk
        panel.place(style, rect.clamp(room))
        return [panel]

    def draw(self, surface: pygame.Surface) -> None:
        if self.stale:
            surface.fill(self.shell.style.theme.background)
            super().draw(surface)
        self.view.draw(surface, self.shell.style.theme)


class _Strut(Space):
    """It keeps a row's height as its words change, so that no button moves."""

    def width(self, style: Style) -> int:
        return 1
