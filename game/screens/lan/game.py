"""The play screen in a LAN game: the link's state, offers and chat."""

from functools import partial

from game.link.guest import Guest
from game.link.host import Host
from game.link.ledger import DRAW, REMATCH, TAKE_BACK, Offer
from game.link.match import LanMatch
from game.link.messages import MAX_CHAT
from game.link.peer import Pace, Peer
from game.link.seat import load_seat
from game.match.archive import Autosave
from game.match.match import Action
from game.screens.play.dialogs import resign_button
from game.screens.play.screen import BOARD, PlayScreen
from game.screens.shell import Shell
from game.screens.working import work
from game.ui.controls import Button, Label
from game.ui.field import TextField
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Widget
from rules.position import Side

_ASKS = {DRAW: "offers a draw", TAKE_BACK: "asks to take a move back", REMATCH: "wants a rematch"}
_CHAT_LINES = 4


def sit_down(shell: Shell, peer: Peer) -> None:
    match = LanMatch(peer)
    name = f"lan-{peer.seat.id}-{match.ledger.round + 1}.pgn"
    autosave = Autosave(shell.games, shell.writer, match, name=name)
    autosave.save()  # at once, for Continue to find
    shell.notify("")  # whatever it said of the last game
    screen = LanScreen(shell, match)
    screen.autosave = autosave
    shell.go_to(screen)


def leave(shell: Shell, peer: Peer) -> None:
    peer.close()
    shell.writer.submit(peer, "close the link", peer.wait_closed)  # so that quitting waits for it


def resume(shell: Shell, seat_id: str) -> None:
    def reopen(_: object) -> Peer:
        shell.writer.flush()
        seat = load_seat(shell.seats / f"{seat_id}.json")
        return (Host if seat.role == "host" else Guest)(seat, shell.seats, Pace())

    def begin(peer: Peer) -> None:
        peer.start()
        sit_down(shell, peer)

    work(shell, "Returning to the game", reopen, begin)


class LanScreen(PlayScreen):
    match: LanMatch

    def __init__(self, shell: Shell, match: LanMatch) -> None:
        super().__init__(shell, match)
        self._chat = TextField("chat", "Say something", self._say, limit=MAX_CHAT)
        self._keeps_link, self._over = False, bool(match.game.outcome())

    def closed(self) -> None:
        if not self._keeps_link:
            leave(self.shell, self.match.peer)

    def advance(self, seconds: float) -> bool:
        match, peer, before = self.match, self.match.peer, self.match.ledger
        if peer.view.ledger and peer.view.ledger.round != before.round:
            self._keeps_link = True
            sit_down(self.shell, peer)
            return False
        while peer.notices:
            self.shell.notify(peer.notices.popleft())
        if match.follow():
            self._announce_offer(had=before.offer, digest=before.digest)
            # `acted` has shown any change to the game, but an offer then scrolls the panel.
            if match.ledger.offer or match.ledger.digest == before.digest:
                self.refresh()
            if match.ledger.chat != before.chat:
                self._announce_chat()
        return super().advance(seconds)

    def _announce_chat(self) -> None:
        by, words = self.match.ledger.chat[-1]
        if by != self.match.peer.seat.role:
            self.shell.sound("select")
            if self.shell.top is not self or not self.panel.scroll.rect.contains(self._chat.rect):
                self.shell.notify(f"{self.match.view.opponent}: {words}")

    def _announce_offer(self, had: Offer | None, digest: str) -> None:
        ledger, name, role = self.match.ledger, self.match.view.opponent, self.match.peer.seat.role
        if ledger.offer and ledger.offer != had and ledger.offer.by != role:
            self.shell.sound("low-time")
            self.panel.scroll.offset = 0
            if self.shell.top is not self:  # a dialog hides the panel
                self.shell.notify(f"{name} {_ASKS[ledger.offer.what]}.")
        elif had and had.by == role and not ledger.offer and ledger.digest == digest:
            self.shell.notify(f"{name} declined.")

    def thinker(self) -> Side | None:
        game, linked = self.match.game, self.match.view.status == "up"
        return game.turn if linked and self.selection.waiting and not game.outcome() else None

    def acted(self, action: Action) -> None:
        was_over, self._over = self._over, bool(self.match.game.outcome())
        if was_over and self._over:  # only its delivery is news
            self.refresh()
        else:
            super().acted(action)

    def rematch(self) -> None:
        self.match.send("offer", REMATCH)

    def ways_to_end(self) -> list[Button]:
        return [
            resign_button(self.shell, self.selection),
            Button("Offer a draw", partial(self.match.send, "offer", DRAW)),
            Button("Ask to take back", partial(self.match.send, "offer", TAKE_BACK)),
        ]

    def _say(self) -> None:
        if self._chat.value.strip():
            self.match.send("chat", self._chat.value)
        self._chat.set("")
        self.form.focus = BOARD

    def _link_state(self) -> Widget:
        view, theme, peer = self.match.view, self.shell.style.theme, self.match.peer
        if view.status == "up":
            return Label(f"● Linked with {view.opponent}", theme.focus, 13, BOLD)
        if view.status == "failed":
            return Label(f"✗ {view.trouble}", theme.warning, 13, BOLD)
        doing = f"Waiting at {peer.invites[0]}" if isinstance(peer, Host) else "Reconnecting."
        stopped = ", clocks stopped" if self.match.clock else ""
        return Label(f"○ Link down{stopped}. {doing} {view.trouble}", theme.warning, 13, BOLD)

    def _offer(self) -> Widget | None:
        offer, theme = self.match.ledger.offer, self.shell.style.theme
        if not offer:
            return None
        if offer.by == self.match.peer.seat.role:
            verb = "offered" if offer.what == DRAW else "asked for"
            return Label(f"You have {verb} a {offer.what}. No answer yet.", theme.accent, 13)
        answers = Row(
            Button("Accept", partial(self.match.send, "accept", offer.what), primary=True),
            Button("Decline", partial(self.match.send, "decline", offer.what)),
        )
        asked = Label(f"{self.match.view.opponent} {_ASKS[offer.what]}.", theme.accent, weight=BOLD)
        return Column(asked, answers, pad=10, fill=theme.card)

    def lead(self) -> Widget:
        standing = self.panel.standing(None, self.rematch, self.finish)
        return Column(self._link_state(), self._offer(), standing, gap=6)

    def aside(self) -> Widget:
        seat, theme = self.match.peer.seat, self.shell.style.theme
        lines = (
            Label(
                f"{seat.name if by == seat.role else self.match.view.opponent}: {words}",
                theme.muted if by == seat.role else theme.text,
                13,
            )
            for by, words in self.match.ledger.chat[-_CHAT_LINES:]
        )
        held = self.match.view.status == "down" and self.match.ledger.chat
        note = Label("What you say now is sent when the link returns.", theme.warning, 13)
        return Column(*lines, note if held else None, self._chat, gap=3)
