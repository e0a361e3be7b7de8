"""Getting about a screen with nothing but the arrows, Enter and Escape."""

from math import inf

from game.ui.controls import Stepper

ARROWS = "down", "right", "up", "left"
_PATIENCE = 24  # presses of one arrow: more than cross any board, and fewer than cross a long list


def hold(player, arrow):
    """Press an arrow until the focus moves or nothing else does, and give where the focus is."""
    form = player.top.form
    before = form.focus
    presses, page, pixels = 0, form.find(before), player.pixels()
    while presses < _PATIENCE:
        scrolled = getattr(page, "offset", 0)
        player.press(arrow)
        if form.focus != before or pixels == (pixels := player.pixels()):
            break
        presses += getattr(page, "offset", 0) == scrolled or arrow in ("left", "right")
    return form.focus


def gap(here, arrow, there):
    """How far one rectangle lies beyond another, or infinity if the arrow does not point to it."""
    gaps = {
        "down": there.top - here.bottom,
        "up": here.top - there.bottom,
        "right": there.left - here.right,
        "left": here.left - there.right,
    }
    is_level = gaps["down"] < 0 and gaps["up"] < 0
    return gaps[arrow] if gaps[arrow] >= 0 and (is_level or arrow in ("down", "up")) else inf


def unreachable(player, wanted=None):
    """Go by the arrows to each of those controls, or to all. Gives the ones that were not reached.

    It tries first the arrows that point to one, and in the end every arrow from every control.
    """
    form, ways, reached = player.top.form, {}, set()

    def next_arrow(controls, goals):
        frontier, first, choices = [form.focus], {form.focus: (0, None)}, []
        for key in frontier:
            steps, first_arrow = first[key]
            # Left and right would change a stepper's value, and with it perhaps the screen.
            for arrow in ("down", "up") if isinstance(controls[key], Stepper) else ARROWS:
                if (beyond := ways.get((key, arrow))) is None:
                    nearest = min((gap(controls[key].rect, arrow, at) for at in goals), default=inf)
                    choices.append((nearest == inf, steps, nearest, first_arrow or arrow))
                elif beyond in controls and beyond not in first:
                    first[beyond] = steps + 1, first_arrow or arrow
                    frontier.append(beyond)
        return min(choices)[-1] if choices else None

    for _ in range(40 * len(form.controls())):
        reached.add(here := form.focus)
        controls = {each.key: each for each in form.controls()}
        left = set(wanted or controls) - reached
        goals = [controls[key].rect for key in left if key in controls]
        if not (arrow := left and next_arrow(controls, goals)):
            return left
        ways[here, arrow] = hold(player, arrow)
    return left if ways else set(wanted or ())


def reach(player, key):
    assert not unreachable(player, [key]), f"the arrows never reach {key!r}: {player.words()}"


def choose(player, *keys):
    for key in keys:
        reach(player, key)
        player.press("return")
        player.settle()


def spell(player, text):
    """In the letter picker, whose keys are found by looking at them. It ends on Done."""

    def find(label):
        return player.top.form.find(f"letter {label}")

    for character in (*text, "Done"):
        label = character.replace(" ", "Space")
        if not find(label):
            spell_key(player, find, "Capitals")
        spell_key(player, find, label)


def spell_key(player, find, label):
    while not find(label).primary:
        current = next(each for each in player.top.form.controls() if getattr(each, "primary", 0))
        player.press("right" if current.rect.top == find(label).rect.top else "down")
    player.press("return")
