"""The Expedition's widgets: the party, a path, an offer and a fight that has been fought."""

from dataclasses import dataclass

import pygame

import sprites
from game.expedition import words
from game.expedition.armies import in_words
from game.expedition.offers import Offer
from game.expedition.run import Fight, Run
from game.expedition.sites import GOALS, Site
from game.screens.expedition.pictures import (
    draw_army,
    draw_enemies,
    draw_relic,
    draw_reward,
    land_colour,
)
from game.ui import paint, text
from game.ui.controls import Button
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import Colour, Style, Theme, ink_on, mix
from game.ui.widget import UiState, Widget
from rules.catalogue import RELICS
from rules.position import Side
from rules.words import capitalised, listed

_PRICE = 138  # points, at the foot of an offer


class Party(Widget):
    """The army and the lives and, below them, the relics of both sides."""

    def __init__(self, run: Run) -> None:
        self._run = run

    def spoken(self) -> str:
        relics = [RELICS[name].name for name in self._run.relics]
        return words.standing(self._run) + (f" Your relics: {listed(relics)}." if relics else "")

    def height(self, style: Style, width: int) -> int:
        return style.px(92 if self._run.relics else 54)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        run, theme, px, rect = self._run, ui.style.theme, ui.style.px, self.rect
        paint.box(surface, rect, px(14), theme.panel, theme.outline)
        left, right = (complex(x, rect.top + px(27)) for x in (rect.left, rect.right))
        size = min(px(40), (rect.width - px(24 + 24 * run.lives)) / (len(run.army) + 1) / 0.8)
        draw_army(surface, "white", "K" + run.army, left + px(10), size)
        for life in range(run.lives):
            heart = sprites.mark("heart", px(24), theme.red)
            paint.stamp(surface, heart, right - px(22 + 24 * life))
        below = px(42) * 1j
        theirs = len(run.enemy_relics) + len(run.enemy_recruits) * 0.8
        step = min(px(33), (rect.width - px(36)) / max(1, len(run.relics) + theirs))
        for place, name in enumerate(run.relics):
            at = left + below + px(12) + step * (place + 0.5)
            draw_relic(surface, theme, name, "white", at, step * 0.92)
        right += below - px(12)
        right -= draw_enemies(surface, theme, run.enemy_recruits, right, step * 0.9, 1)
        for place, name in enumerate(run.enemy_relics):
            draw_relic(surface, theme, name, "black", right - step * (place + 0.5), step * 0.92)


@dataclass(eq=False, kw_only=True)
class _Card(Button):
    def draw_card(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, is_lit = ui.style.theme, self.key in (ui.focus, ui.hover)
        fill, border = (theme.button, theme.horizon) if is_lit else (theme.card, theme.outline)
        paint.box(surface, self.rect, ui.style.px(14), fill, border)
        self.draw_focus(surface, ui, 14)


def _plain(theme: Theme) -> Colour:
    return mix(theme.light, theme.dark, 0.3)


def _draw_tag(
    surface: pygame.Surface, style: Style, tag: str, fill: Colour, at: complex, align: float = 0
) -> int:
    font = Font(style.px(12), BOLD)
    rect = pygame.Rect(0, 0, text.width(tag, font) + style.px(14), style.px(20))
    paint.box(
        surface, rect := rect.move_to(midleft=paint.xy(at - align * rect.width)), style.px(10), fill
    )
    text.draw(surface, tag, font, ink_on(fill), rect.center, 0.5)
    return rect.width + style.px(5)


@dataclass(eq=False, kw_only=True)
class PathCard(_Card):
    run: Run
    site: Site

    def spoken(self) -> str:
        return f"{self.label}, button. {words.path(self.run, self.site)}"

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        self.draw_card(surface, ui)
        site, style, rect = self.site, ui.style, self.rect
        theme, px, row = style.theme, style.px, rect.height * 0.3j
        face = min(rect.height - px(22), rect.width * 0.2)
        middle = complex(rect.left + px(10) + face / 2, rect.centery)
        paint.stamp(surface, sprites.emblem(site.opponent, face), middle)
        left, name = middle + face / 2 + px(10), Font(px(19), BLACK)
        wide = text.draw(surface, self.label, name, theme.text, paint.xy(left - row)) + px(8)
        colour = (
            theme.warning if site.boss else (theme.muted, theme.accent, theme.warning)[site.danger]
        )
        about = f"{words.danger(site)}  ·  level {self.run.level_at(site)}"
        text.draw(
            surface, about, Font(px(12), BOLD), colour, paint.xy(left - row + wide + px(2) * 1j)
        )
        wide = _draw_tag(surface, style, words.world(site), land_colour(site), left)
        _draw_tag(surface, style, GOALS[site.goal].name, _plain(theme), left + wide)
        army = "K" + self.run.enemy_at(site)
        length = draw_enemies(surface, theme, army, left + row, min(px(27), rect.height * 0.26))
        if rule := site.boss or site.relic:
            draw_relic(surface, theme, rule, "black", left + row + length + px(16), px(24))
        prize = complex(rect.right - px(33), rect.centery - px(7))
        draw_reward(surface, theme, site, prize, px(46))
        text.draw(
            surface, "REWARD", Font(px(10), BOLD), theme.muted, paint.xy(prize + px(32) * 1j), 0.5
        )


@dataclass(eq=False, kw_only=True)
class OfferCard(_Card):
    """What the player gains, above what the enemy does."""

    offer: Offer
    gain: str
    kin: int = 0  # how many relics of its build the player has

    def spoken(self) -> str:
        kin = f"It goes with {self.kin} of your relics. " * bool(self.kin)
        return f"{self.label}, button. {self.gain} {kin}{words.price(self.offer)}"

    def _price_lines(self, style: Style, width: int) -> list[tuple[str, Font]]:
        offer, room = self.offer, width - style.px(20)
        if not offer.enemy_relic:
            recruits = offer.enemy_recruits and capitalised(in_words(offer.enemy_recruits))
            return [(recruits, Font(style.px(16), BLACK))] if recruits else []
        relic, small = RELICS[offer.enemy_relic], Font(style.px(13))
        sentence = [(line, small) for line in text.wrapped(relic.said_of("their"), small, room)]
        return [(relic.name, Font(style.px(16), BLACK)), *sentence]

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        self.draw_card(surface, ui)
        offer, rect, theme, px = self.offer, self.rect, ui.style.theme, ui.style.px
        size = rect.height * 0.18
        top = complex(rect.centerx, rect.top + px(14) + size / 2)
        if offer.relic:
            draw_relic(surface, theme, offer.relic, "white", top, size)
            build = f"{RELICS[offer.relic].build.title()} build" + f": you have {self.kin}" * bool(
                self.kin
            )
            at = complex(rect.centerx, rect.bottom - px(_PRICE + 22))
            _draw_tag(surface, ui.style, build, theme.gold if self.kin else _plain(theme), at, 0.5)
        else:
            draw_army(surface, "white", offer.recruits, top, size, 0.5)
        y, plain = top.imag + size / 2 + px(20), Font(px(14))
        text.draw(surface, self.label, Font(px(19), BLACK), theme.text, (rect.centerx, y), 0.5)
        for row, line in enumerate(text.wrapped(self.gain, plain, rect.width - px(20))):
            below = y + px(26) + row * plain.line_height
            text.draw(surface, line, plain, theme.text, (rect.centerx, below), 0.5)
        self._draw_price(surface, ui.style)

    def _draw_price(self, surface: pygame.Surface, style: Style) -> None:
        offer, theme, px = self.offer, style.theme, style.px
        rect = self.rect.inflate(-px(10), -px(10))
        rect = rect.move_to(height=px(_PRICE), bottom=rect.bottom)
        lines = self._price_lines(style, rect.width)
        tint, ink = (theme.red, theme.warning) if lines else (theme.green, theme.muted)
        paint.box(surface, rect, px(10), mix(theme.panel, tint, 0.1))
        caption = "EVERY ENEMY GAINS" if lines else "THE ENEMY GAINS NOTHING"
        y = rect.top + px(15) if lines else rect.centery
        text.draw(surface, caption, Font(px(11), BOLD), ink, (rect.centerx, y), 0.5)
        at = complex(rect.centerx, y + px(27 if offer.enemy_relic else 44))
        if offer.enemy_relic:
            draw_relic(surface, theme, offer.enemy_relic, "black", at, px(32))
        draw_enemies(surface, theme, offer.enemy_recruits, at, px(48), 0.5)
        y = round(at.imag) + px(29 if offer.enemy_relic else 44)
        for line, font in lines:
            text.draw(surface, line, font, theme.text, (rect.centerx, y), 0.5)
            y += font.line_height


@dataclass(eq=False, kw_only=True)
class FightButton(Button):
    """A face, in a gold ring if the fight was won, and struck through in red if not."""

    fight: Fight

    def spoken(self) -> str:
        return f"{words.fought(self.fight)} Button, to review it."

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, at, size = ui.style.theme, complex(*self.rect.center), min(self.rect.size)
        is_won = self.fight.result == "won"
        self.draw_focus(surface, ui, 14)
        pygame.draw.aacircle(
            surface, theme.gold if is_won else theme.red, paint.xy(at), size / 2 - 2
        )
        paint.stamp(surface, sprites.emblem(self.fight.site.opponent, size * 0.8), at)
        badge, mark = at + size * (0.3 + 0.3j), "✓" if is_won else "✗"
        pygame.draw.aacircle(surface, theme.edge, paint.xy(badge), size * 0.19)
        font = Font(round(size * 0.24), BLACK)
        text.draw(surface, mark, font, theme.gold if is_won else theme.red, paint.xy(badge), 0.5)


class RelicPicture(Widget):
    def __init__(self, name: str, side: Side) -> None:
        self._name, self._side = name, side

    def width(self, style: Style) -> int:
        return style.px(40)

    def height(self, style: Style, width: int) -> int:
        return style.px(40)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        at = complex(*self.rect.center)
        draw_relic(surface, ui.style.theme, self._name, self._side, at, ui.style.px(40))
