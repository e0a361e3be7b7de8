"""Writing a comment on a move, and giving it signs such as !? and +=."""

from collections.abc import Sequence
from functools import partial

from game.match.match import Match
from game.match.move_rows import move_number
from game.screens.dialogs.dialog import Dialog
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.widget import Row, Widget, Wrap
from rules.notes import MEANINGS, MOVE_NAGS, POSITION_NAGS, SIGNS, prose_in

_LONGEST_COMMENT = 5000
_CHOICES = {"The move": (3, 1, 5, 6, 2, 4), "The position": (18, 16, 14, 10, 13, 15, 17, 19)}


class AnnotationDialog(Dialog):
    width = 560

    def __init__(self, shell: Shell, match: Match) -> None:
        super().__init__(shell)
        self._editor, self._node = match.editor, (node := match.history.cursor)
        self.title = (
            f"Comment on {move_number(node)} {node.san}" if node.move else "Comment on the game"
        )
        self._nags = list(node.nags)
        self._others = [
            nag for nag in node.nags if not any(nag in each for each in _CHOICES.values())
        ]
        limit = max(_LONGEST_COMMENT, len(node.comment))
        self._field = TextField("comment", "Write a comment", self._save, limit=limit)
        self._field.set(node.comment)
        before = prose_in(node.comments_before)
        self._before = TextField(
            "before", "Before the move", self._save, limit=max(limit, len(before))
        )
        self._before.set(before)
        self.form.focus = self._field.key

    def _toggle(self, nag: int) -> None:
        rivals = next((each for each in (MOVE_NAGS, POSITION_NAGS) if nag in each), (nag,))
        kept = [each for each in self._nags if each not in rivals]
        self._nags = kept if nag in self._nags else [*kept, nag]

    def _save(self) -> None:
        self.shell.close(self)
        comment, before = (" ".join(each.value.split()) for each in (self._field, self._before))
        self._editor.annotate(self._node, comment, self._nags, before)

    def _signs(self, group: str, nags: Sequence[int]) -> list[Widget]:
        said = "".join(
            f": {MEANINGS[nag]}" for nag in nags if nag in self._nags and nag in MEANINGS
        )
        buttons = (
            Button(
                SIGNS.get(nag, f"${nag}"),
                partial(self._toggle, nag),
                on=nag in self._nags,
                group=group,
            ).captioned(MEANINGS.get(nag, ""))
            for nag in nags
        )
        caption = Label(group + said, self.shell.style.theme.muted, 13)
        return [caption, Row(*buttons, gap=5) if group in _CHOICES else Wrap(*buttons)]

    def content(self) -> Sequence[Widget | None]:
        groups = {**_CHOICES, "Other signs": self._others}
        if not self._node.move:
            del groups["The move"]
        is_long = len(self._field.value) > 60  # the field then shows only a part
        return [
            self._before if self._node.comments_before else None,
            self._field,
            Label(self._field.value[:_LONGEST_COMMENT], size=13).quiet() if is_long else None,
            *(each for group, nags in groups.items() if nags for each in self._signs(group, nags)),
        ]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Save", self._save, primary=True), Button("Cancel", self.back, hint="Esc")]
