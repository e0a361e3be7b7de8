"""A run's map: its tree of sites on the hyperbolic plane, seen in the Poincaré disk."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pygame

import sprites
from game.board.tiling import on_each
from game.expedition.run import Run
from game.expedition.sites import Site, sites_after
from game.screens.expedition.land import draw_land, inverse
from game.screens.expedition.pictures import draw_reward, land_colour
from game.ui import paint
from game.ui.paint import Points
from game.ui.theme import Theme, mix
from rules.hyperbolic import Motion

# Lengths are in the plane's own measure. With these two, no branches of the tree ever meet.
_ROAD, _FORK = 1.45, math.radians(25)
_LOOK_AHEAD, _LOOK_BACK = Motion.advance(0.5), Motion.advance(-_ROAD)
_DEPTH = 4  # of the sites that are shown beyond any on the route
_SITE = 0.36  # across a site in the middle, in radii of the disk
_GLIDE_SECONDS = 1.1
_LEAST_FACE = 13  # pixels; a smaller site is a dot
_ALONG_ROAD = np.tanh(np.linspace(-_ROAD, 0, 13) / 2).astype(np.complex128)


class _Place(NamedTuple):
    site: Site
    frame: Motion  # it carries 0 to the site, and the real axis along the road that leads there
    state: Literal["passed by", "ahead", "open", "lost", "won"]


def _onward(frame: Motion, way: int, share: float = 1) -> Motion:
    """That share of the way along a road, and of the turn into it."""
    turn = way * _FORK
    return (
        frame @ Motion.turn(turn) @ Motion.advance(_ROAD * share) @ Motion.turn(turn * (share - 1))
    )


def _branches(
    seed: int, route: tuple[Site, ...], frame: Motion, depth: int
) -> Iterator[tuple[tuple[Site, ...], Motion]]:
    for site in sites_after(seed, route) if depth else ():
        yield (further := (*route, site)), (there := _onward(frame, site.way))
        yield from _branches(seed, further, there, depth - 1)


class MapView:
    """It looks from a place along the route, where 0 is the start and 1 the first site."""

    def __init__(self, run: Run) -> None:
        self.rect = pygame.Rect()
        self.chosen: Site | None = None
        self._land: tuple[object, pygame.Surface] | None = None
        self._from = self._to = float(len(run.route))
        self._glided = 1.0
        if run.is_over:  # it goes over the whole route once more
            self._from = self._glided = 0
        self.show(run)

    def show(self, run: Run) -> None:
        self._look = _LOOK_BACK if run.is_won else _LOOK_AHEAD  # where there is more to see
        self._route, self._frames = run.route, [Motion()]
        results = {fight.site: fight.result for fight in run.fights}
        places: dict[tuple[int, ...], _Place] = {}
        for step in range(len(run.route) + (not run.is_won)):
            before, is_last = run.route[:step], step == len(run.route) and not run.is_over
            for route, frame in _branches(run.seed, before, self._frames[step], _DEPTH):
                is_open = route[-1] in run.next_sites
                place = _Place(route[-1], frame, "open" if is_open else "ahead")
                ways = tuple(site.way for site in route)
                places[ways] = place if is_last else place._replace(state="passed by")
            for site in run.route[step : step + 1]:
                self._frames.append(frame := _onward(self._frames[step], site.way))
                ways = tuple(each.way for each in (*before, site))
                is_open = site in run.paths or not results[site]
                state: Literal["won", "lost"] = "won" if results[site] == "won" else "lost"
                places[ways] = _Place(site, frame, "open" if is_open else state)
        self._places = list(places.values())
        self._roads = on_each((place.frame for place in self._places), _ALONG_ROAD)

    # The glide

    def glide_to(self, step: int) -> None:
        if step != self._to:
            self._from, self._to, self._glided = self._along, step, 0

    @property
    def is_gliding(self) -> bool:
        return self._glided < 1

    def advance(self, seconds: float) -> bool:
        whole = _GLIDE_SECONDS * max(1, abs(self._to - self._from)) ** 0.65
        was_gliding, self._glided = self.is_gliding, min(1, self._glided + seconds / whole)
        return was_gliding

    @property
    def _along(self) -> float:
        return self._from + (self._to - self._from) * (1 - math.cos(math.pi * self._glided)) / 2

    def _traveller(self) -> Motion:
        step, share = divmod(self._along, 1)
        frame = self._frames[int(step)]
        return _onward(frame, self._route[int(step)].way, share) if share else frame

    # On screen

    @property
    def _radius(self) -> float:
        return self.rect.width * 0.485

    def _pixels(self, seen: Points) -> Points:
        return complex(*self.rect.center) + self._radius * seen.conj()

    def _seen(self, points: Points) -> Points:
        eye = inverse(self._traveller() @ self._look)
        return on_each([eye], points.ravel()).reshape(points.shape)

    def _spots(self) -> Iterator[tuple[_Place, complex, float]]:
        """Each site's middle and width in pixels, the smallest first."""
        seen = self._seen(self._roads[:, -1])
        sizes, middles = _SITE * self._radius * (1 - np.abs(seen) ** 2), self._pixels(seen)
        for number in np.argsort(sizes).tolist():
            if sizes[number] > 3:
                yield self._places[number], complex(middles[number]), float(sizes[number])

    def site_at(self, at: tuple[int, int]) -> Site | None:
        near = (
            place.site
            for place, middle, size in self._spots()
            if abs(complex(*at) - middle) < size / 2 and place.state not in ("ahead", "passed by")
        )
        return next(near, None)

    def draw(self, surface: pygame.Surface, theme: Theme) -> None:
        if self.is_gliding:
            self._draw_land(surface, self.rect, theme)
        else:
            surface.blit(self._still_land(theme), self.rect)
        rim = max(2, round(self._radius / 130))
        pygame.draw.aacircle(surface, theme.horizon, self.rect.center, self._radius + rim - 1, rim)
        self._draw_roads(surface, theme)
        for place, middle, size in self._spots():
            self._draw_site(surface, theme, place, middle, size)
        self._draw_king(surface, theme)

    def _still_land(self, theme: Theme) -> pygame.Surface:
        """Drawn at twice the size for smooth edges, and kept."""
        key = self._along, theme, self.rect.size, len(self._places)
        if not self._land or self._land[0] != key:
            large = pygame.Surface(self.rect.scale_by(2).size, 0, 32)
            self._draw_land(large, large.get_rect(), theme)
            self._land = key, pygame.transform.smoothscale(large, self.rect.size)
        return self._land[1]

    def _draw_land(self, surface: pygame.Surface, rect: pygame.Rect, theme: Theme) -> None:
        surface.fill(theme.background, rect)
        colours = np.array([land_colour(place.site) for place in self._places])
        camera, sites = self._traveller() @ self._look, self._seen(self._roads[:, -1])
        radius = self._radius * rect.width / self.rect.width
        draw_land(surface, theme, complex(*rect.center), radius, camera, sites, colours)

    def _draw_roads(self, surface: pygame.Surface, theme: Theme) -> None:
        seen = self._seen(self._roads)
        widths = self._radius * 0.03 * (1 - np.abs(seen) ** 2)
        for number in np.flatnonzero(widths.max(axis=1) > 0.45).tolist():
            place, road, width = self._places[number], self._pixels(seen[number]), widths[number]
            if place.site in self._route and place.state != "passed by":
                colour = theme.gold
            elif place.state == "open":
                colour = theme.cursor if place.site == self.chosen else theme.lavender
            else:
                faint = 0.4 if place.state == "passed by" else 0.85
                colour, width = mix(theme.void, theme.muted, faint), width * 0.5
            if width.max() > 2:
                is_lit = place.state not in ("ahead", "passed by")
                paint.stroke(
                    surface,
                    road,
                    (theme.edge if is_lit else theme.void, width * 1.6),
                    (colour, width),
                )
            else:
                pygame.draw.aalines(surface, colour, False, paint.pairs(road[::2]))

    def _draw_site(
        self, surface: pygame.Surface, theme: Theme, place: _Place, at: complex, size: float
    ) -> None:
        site, state = place.site, place.state
        size *= {"open": 1, "passed by": 0.6}.get(state, 0.8)
        ring = {"won": theme.gold, "lost": theme.red}.get(state, land_colour(site))
        ring = mix(theme.void, ring, 0.45) if state == "passed by" else ring
        is_chosen = site == self.chosen and state not in ("ahead", "passed by")
        if is_chosen:
            pygame.draw.aacircle(surface, theme.cursor, paint.xy(at), size * 0.59)
        pygame.draw.aacircle(surface, theme.edge, paint.xy(at), size * 0.53)
        pygame.draw.aacircle(surface, ring, paint.xy(at), size / 2)
        if size < _LEAST_FACE:
            return
        opacity = 90 if state == "passed by" else 255
        paint.stamp(surface, sprites.emblem(site.opponent, size * 0.86, opacity), at)
        if site.boss:
            crown = sprites.mark("crown", size * 0.5, theme.gold, opacity)
            paint.stamp(surface, crown, at - size * 0.56j)
        if state in ("open", "ahead"):
            draw_reward(surface, theme, site, at + size * (0.38 + 0.36j), size * 0.44)

    def _draw_king(self, surface: pygame.Surface, theme: Theme) -> None:
        """At a site he stands beside it, so as not to hide the face."""
        aside = Motion.advance(-0.42 * min(self._along, 1))
        seen = self._seen(np.array([(self._traveller() @ aside)(0)]))
        at, size = complex(self._pixels(seen)[0]), self._radius * 0.21 * (1 - abs(seen[0]) ** 2)
        pygame.draw.aacircle(surface, theme.edge, paint.xy(at), size * 0.55)
        pygame.draw.aacircle(surface, theme.gold, paint.xy(at), size / 2)
        paint.stamp(surface, sprites.piece("white", "king", size * 0.84), at)
