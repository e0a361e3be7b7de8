"""Getting about a screen with nothing but the arrows, Enter and Escape."""

from game.ui.controls import Stepper

ARROWS = "down", "right", "up", "left"
_PATIENCE = 24  # presses of one arrow: more than cross any board, and fewer than cross a long list


def hold(player, arrow):
    """Press an arrow until the focus moves, and give where it is then."""
    form = player.top.form
    before = form.focus
    presses, page = 0, form.find(before)
    while form.focus == before and presses < _PATIENCE:
        scrolled = getattr(page, "offset", 0)
        player.press(arrow)
        presses += getattr(page, "offset", 0) == scrolled or arrow in ("left", "right")
    return form.focus


def wander(player):
    """Gives each control as the arrows reach it. Every arrow is tried from every one reached."""
    form, ways = player.top.form, {}

    def untried(key):
        # Left and right would change a stepper's value, and with it perhaps the screen.
        arrows = ("down", "up") if isinstance(form.find(key), Stepper) else ARROWS
        return [arrow for arrow in arrows if arrow not in ways.get(key, ())]

    def next_arrow():
        frontier, first = [form.focus], {form.focus: None}
        for key in frontier:
            if untried(key):
                return first[key] or untried(key)[0]
            for arrow, beyond in ways[key].items():
                if beyond not in first and form.find(beyond):
                    first[beyond] = first[key] or arrow
                    frontier.append(beyond)
        return None

    yield form.focus
    for _ in range(40 * len(form.controls())):
        if not (arrow := next_arrow()):
            return
        here = form.focus
        ways.setdefault(here, {})[arrow] = hold(player, arrow)
        yield form.focus


def reach(player, key):
    assert key in wander(player), f"the arrows never reach {key!r}: {player.words()}"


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
