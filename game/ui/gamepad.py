"""A gamepad's buttons and sticks as commands."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from game.ui.commands import REPEATING, Command

REPEAT_DELAY, REPEAT_INTERVAL = 0.32, 0.09  # seconds; the keyboard's too
_PUSHED, _RELEASED = 19000, 12000  # of 32767; the gap stops a stick from chattering
_PadError = RuntimeError  # the base of `pygame.error`, and of the one that older releases raise

BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Command.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Command.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Command.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Command.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Command.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Command.BACK,
    pygame.CONTROLLER_BUTTON_X: Command.PREVIEW,
    pygame.CONTROLLER_BUTTON_Y: Command.SHIFT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Command.PREVIOUS_CHOICE,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Command.NEXT_CHOICE,
    pygame.CONTROLLER_BUTTON_BACK: Command.NEXT_CONTROL,
    pygame.CONTROLLER_BUTTON_START: Command.HELP,
    pygame.CONTROLLER_BUTTON_LEFTSTICK: Command.TABLE,
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: Command.RESET_VIEW,
}
AXES = {  # pushed to the negative end, and to the positive
    pygame.CONTROLLER_AXIS_LEFTX: (Command.LEFT, Command.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Command.UP, Command.DOWN),
    pygame.CONTROLLER_AXIS_RIGHTX: (Command.PAN_LEFT, Command.PAN_RIGHT),
    pygame.CONTROLLER_AXIS_RIGHTY: (Command.PAN_UP, Command.PAN_DOWN),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: (Command.ZOOM_OUT, Command.ZOOM_OUT),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: (Command.ZOOM_IN, Command.ZOOM_IN),
}
HELP = (
    "Gamepad: the pad or left stick moves the cursor, A confirms, B goes back, X previews, "
    "Y shifts, the shoulders step through pieces, Back goes to the next control, the right stick "
    "pans, the triggers zoom, and a click of the left stick is the table view."
)


class Gamepads:
    def __init__(self) -> None:
        self._open: list[controller.Controller] = []  # a pad sends events only while held open
        self._held: dict[Command, float] = {}  # seconds until each repeats

    def listen(self) -> None:
        with suppress(_PadError):
            controller.init()

    def translate(self, event: pygame.Event) -> Command | None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(_PadError):  # it has gone again, or another program has it
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._held.clear()
            with suppress(_PadError):
                self._open = [pad for pad in self._open if pad.attached()]
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button in BUTTONS:
            return self._press(BUTTONS[event.button])
        elif event.type == pygame.CONTROLLERBUTTONUP and event.button in BUTTONS:
            self._held.pop(BUTTONS[event.button], None)
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in AXES:
            return self._push(AXES[event.axis], event.value)
        return None

    def _press(self, command: Command) -> Command:
        if command in REPEATING:
            self._held[command] = REPEAT_DELAY
        return command

    def _push(self, ends: tuple[Command, Command], value: int) -> Command | None:
        toward = ends[value > 0]
        for command in ends:
            if abs(value) < _RELEASED or command is not toward:
                self._held.pop(command, None)
        return self._press(toward) if abs(value) > _PUSHED and toward not in self._held else None

    def repeats(self, seconds: float) -> list[Command]:
        self._held = {command: wait - seconds for command, wait in self._held.items()}
        due = [command for command, wait in self._held.items() if wait <= 0]
        self._held.update(dict.fromkeys(due, REPEAT_INTERVAL))
        return due
