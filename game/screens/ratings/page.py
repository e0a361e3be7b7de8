"""The page of a player's rating and results, where a wrong result is corrected."""

from collections.abc import Callable, Sequence
from functools import partial

from game.modes.local import new_local_game
from game.modes.record import correct_result, earlier_record, other_player
from game.profiles.profile import Profile
from game.ratings.levels import LEVEL_RATINGS, fair_level
from game.ratings.results import Result, Standing, Verdict
from game.ratings.words import date_words, rating_words, record_words, unrated_words
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.introduction import when_introduced
from game.screens.dialogs.item_list import Entry
from game.screens.dialogs.progress import run_in_background, when_prepared
from game.screens.play.screen import play
from game.screens.ratings.graph import RatingGraph, draw_level_scale
from game.screens.ratings.lists import GameList, Total, TotalList, totals
from game.screens.shell import Shell
from game.ui.controls import Button, Label, heading
from game.ui.text import BLACK, BOLD
from game.ui.widget import Column, Fixed, Picture, Row, Widget
from rules import Game
from rules.catalogue import RULE_SETS
from rules.position import SIDES, opponent

_GAMES, _WORLDS, _OPPONENTS = _TABS = "Games", "By world", "By opponent"
_VERDICTS: dict[Verdict, str] = {
    "won": "Won against",
    "drawn": "Drew with",
    "lost": "Lost to",
    "void": "Struck out: against",
}
_CORRECTIONS: dict[Verdict, str] = {
    "won": "Won",
    "drawn": "Drawn",
    "lost": "Lost",
    "void": "Strike out",
}
_LIST_POINTS = 270
_KINDS = {"ladder": "ladder", "expedition": "expedition", "lan": "LAN", "guest": "guest"}


def show_ratings(shell: Shell, profile: Profile | None = None) -> None:
    whose = profile or shell.profile
    _when_replayed(shell, whose, lambda known: shell.open(RatingsPage(shell, whose, known)))


def _when_replayed(shell: Shell, profile: Profile, then: Callable[[Standing], object]) -> None:
    log = profile.results
    run_in_background(shell, "Working out the rating", lambda _: log.standing(), then)


def _world(result: Result) -> str:
    return RULE_SETS[result.rules].name if result.rules in RULE_SETS else result.rules


def _opponent(result: Result) -> str:
    name, kind = result.rival.name, _KINDS.get(result.rival.kind)
    return f"{name} ({kind})" if kind and kind != name.lower() else name


class RatingsPage(Dialog):
    width = 760

    def __init__(self, shell: Shell, profile: Profile, standing: Standing) -> None:
        super().__init__(shell)
        self._profile, self._earlier, self._tab = profile, earlier_record(profile), _GAMES
        self.title = f"{profile.name}'s rating" if profile.given_name else "Your rating"
        self._games = GameList(self._entry, self._ask_for_correction, 48, "No game is listed yet")
        self._games.click_selects = True
        self._take(standing)
        self.form.focus = self._games.key

    def _take(self, standing: Standing) -> None:
        self._standing, results = standing, standing.results
        self._games.items = [each for each in reversed(results) if each.verdict != "void"]
        self._graph = RatingGraph(standing) if any(each.is_rated for each in results) else None
        earlier = [Total("Earlier games", self._earlier)] if self._earlier else []
        worlds = totals(results, lambda each: each.rules, _world)
        opponents = totals(results, lambda each: each.rival.id or _opponent(each), _opponent)
        self._totals = {
            _WORLDS: TotalList(worlds + earlier),
            _OPPONENTS: TotalList(opponents + earlier),
        }
        self.tall = bool(self._graph)
        self.refresh()

    def _marked(self) -> Result | None:
        games = self._games
        return games.items[games.current] if games.items and self._tab == _GAMES else None

    def update(self) -> None:
        if self._graph:
            self._graph.marked = marked.id if (marked := self._marked()) else ""

    # Corrections

    def _entry(self, result: Result) -> Entry:
        is_struck = result.counts_as == "void"
        corrected = "corrected" if result.correction and not is_struck else ""
        unrated = "" if result.is_rated or is_struck else unrated_words(result)
        details = _world(result), date_words(result.date), result.odds, corrected, unrated
        return Entry(
            f"{_VERDICTS[result.counts_as]} {_opponent(result)}",
            " · ".join(filter(None, details)),
            rating_words(self._standing, result.id) if result.is_rated else "",
            is_struck,
        )

    def _ask_for_correction(self, result: Result) -> None:
        rival = other_player(self.shell.profiles, self._profile, result)
        now = "is struck out" if result.counts_as == "void" else f"counts as {result.counts_as}"
        detail = (
            f"{_world(result)} against {_opponent(result)}, on {date_words(result.date)}, {now}. "
            f"{'Both records and ratings' if rival else 'The record and the rating'} "
            "follow the answer, which can be changed again."
        )
        answers: dict[str, Callable[[], object]] = {
            label: partial(self._correct, result, verdict)
            for verdict, label in _CORRECTIONS.items()
            if verdict != result.counts_as
        }
        self.shell.open(Confirmation.among(self.shell, "What was the result?", detail, answers))

    def _correct(self, result: Result, verdict: Verdict) -> None:
        correct_result(self.shell.profiles, self._profile, result, verdict)
        _when_replayed(self.shell, self._profile, self._take)

    # A fair match

    def _play_fair_match(self) -> None:
        """In the world of the last rated game. The colours take turns."""
        shell, rated = self.shell, [each.rules for each in self._standing.results if each.is_rated]
        game = Game.start(next(each for each in (*rated[-1:], *RULE_SETS) if each in RULE_SETS))
        players = {opponent(SIDES[len(rated) % 2]): str(fair_level(self._standing.rating))}
        mode = partial(new_local_game, shell, game, None, players)
        begin = partial(when_prepared, shell, game, lambda: play(shell, mode()))
        when_introduced(shell, game.rule_set, begin)

    # Widgets

    def header(self) -> Widget:
        theme, rating = self.shell.style.theme, self._standing.rating
        record = self._standing.record + self._earlier
        title, games = heading(self.title), Label(record_words(record), theme.muted)
        if not self._graph:
            return Column(title, games if record else None, gap=0)
        figure = Label(str(rating), theme.accent, 24, BLACK, 1, wide=100)
        doubt = f"give or take {round(rating.deviation, -1):.0f}"
        doubt = f"Provisional, {doubt}" if rating.is_provisional else doubt.capitalize()
        return Column(
            Row(title, figure.captioned(str(round(rating.value))), tight=True),
            Row(games, Label(doubt, theme.muted, align=1)),
            gap=0,
        )

    def _how_to_begin(self) -> Widget:
        style, rating = self.shell.style, self._standing.rating
        how = "Play the computer or another player, from the usual start and with no help."
        levels = ", ".join(f"level {level} is {each}" for level, each in LEVEL_RATINGS.items())
        scale = Picture(74, partial(draw_level_scale, style, rating))
        return Column(
            Label("No rated game yet", size=18, weight=BOLD, align=0.5),
            Label(how, style.theme.muted, align=0.5),
            scale.captioned(f"A rating starts at {rating.value:.0f}. The computer's {levels}"),
            pad=14,
            fill=style.theme.card,
        )

    def _show(self, tab: str) -> None:
        self._tab = tab

    def content(self) -> Sequence[Widget | None]:
        if not (self._games.items or self._earlier):
            return [self._how_to_begin()]
        tabs = (
            Button(tab, partial(self._show, tab), on=tab == self._tab, size=32, group="tabs")
            for tab in _TABS
        )
        # The lists share one height, so that the tabs stay put. The graph has the rest.
        style, lists = self.shell.style, [self._games, *self._totals.values()]
        most = min(style.px(_LIST_POINTS), self.shell.rect.height // 3)
        needed = max(each.count() * style.px(each.row_points) for each in lists) + style.px(10)
        shown = Fixed(self._totals.get(self._tab, self._games), min(most, needed))
        return [self._graph or self._how_to_begin(), Row(*tabs), shown]

    def buttons(self) -> Sequence[Widget]:
        marked, level = self._marked(), fair_level(self._standing.rating)
        fair = Button(
            f"A fair match: level {level}", self._play_fair_match, key="A fair match", primary=True
        )
        correct = Button(
            "Correct this result", partial(self._ask_for_correction, marked) if marked else None
        )
        return [
            *[fair] * (self._profile is self.shell.profile),
            *[correct] * bool(self._games.items),
            *super().buttons(),
        ]
