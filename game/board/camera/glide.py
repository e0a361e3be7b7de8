"""Moving a camera smoothly from one place to another."""

from typing import Generic, TypeVar

from game.board.camera.mobius import Camera
from game.board.camera.perspective import Pose

GLIDE_SECONDS = 0.42
Place = TypeVar("Place", Camera, Pose)


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


class Glide(Generic[Place]):
    """A camera or a pose on its way to a target, which may change at any time."""

    def __init__(self, place: Place) -> None:
        self.current: Place = place
        self.target: Place = place
        self._start: Place = place
        self._progress, self._seconds = 1.0, GLIDE_SECONDS
        self._under_way = False

    def to(self, target: Place, seconds: float = GLIDE_SECONDS) -> None:
        if target == self.target:
            return
        # Restarting from rest on every repeat of a held key would stutter.
        self._under_way = self.moving
        self._start, self.target, self._progress, self._seconds = self.current, target, 0, seconds
        if not seconds:
            self.finish()

    def finish(self) -> None:
        self.current, self._progress = self.target, 1

    @property
    def moving(self) -> bool:
        return self._progress < 1

    def advance(self, seconds: float) -> None:
        if not self.moving:
            return
        self._progress += seconds / self._seconds
        if self._progress >= 1:
            self.finish()
        else:
            share = 1 - (1 - self._progress) ** 2 if self._under_way else ease(self._progress)
            self.current = self._start.toward(self.target, share)
