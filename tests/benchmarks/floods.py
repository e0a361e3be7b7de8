"""How long it takes to refuse a file past the limits, and how much memory, on Linux.

Each file is given to `cwb replay`, and dropped on a window with no display.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TAGS = '[Event "A"]\n[Site "B"]\n[Date "2026.01.01"]\n[Round "1"]\n[White "C"]\n[Black "D"]\n'
FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"
GAMES, SIZE = 250_001, 40_000_000
# What comes first, what is repeated to fill the file, and what comes last.
FLOODS = {
    "empty variations": ("1. e4 ", "(      )", " *"),
    "variations": ("1. e4 ", "(1. d4) ", " *"),
    "nested variations": ("1. e4 ", "(())", " *"),
    "nesting": ("1. e4 ", "(", " *"),
    "comments": ("1. e4 ", "{a}", " *"),
    "one comment": ("1. e4 {", "ab ", "} *"),
    "NAGs": ("1. e4 ", "$1 ", " *"),
    "moves": ("", "Nf3 Nf6 Ng1 Ng8 ", " *"),
    "blank lines": ("1. e4", "\n", "e5 *"),
    "remarks": ("1. e4 * ", "(a) ", ""),
    "tags": ("", '[A "b"]\n', "1. e4 *"),
    "broken tags": ("", "[\n", "1. e4 *"),
    "one tag": ('[Event "', "ab ", '"]\n1. e4 *'),
    "prose": ("", "a\n", "1. e4 *"),
    "moves under a FEN": (f"{FEN}\n", "e4\n", ""),
}
LISTS = {
    "short games": "1. e4 *\n",
    "tagged games": f'{TAGS}[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 1-0\n\n',
    "games with no result": "1. e4 e5\n\n",
    "games with no moves": '[Event "A"]\n\n[Event "B"]\n\n',
    "positions": f"{FEN}\n",
    "puzzles": f"a,{FEN},e2e4 e8e7,600\n",
}
IN_A_WINDOW = """
import sys, time
from pathlib import Path
from game.cli import prepare_process, window_commands
from game.ui.commands import Dropped
prepare_process()
app = window_commands.start()
app.shell.change(reduced_motion=True)
app.shell.handle(Dropped(Path(sys.argv[1])))
while not app.shell.notice and type(app.shell.top).__name__ == "ProgressDialog":
    app.frame(0.05)
    time.sleep(0.05)
print(app.shell.notice or "It opened.", file=sys.stderr)
"""


def measure(*arguments, home):
    dummies = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "CWB_HOME": home}
    process = subprocess.Popen(
        [sys.executable, *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | dummies,
        text=True,
    )
    said = process.stderr.read().strip().splitlines() or ["It was read."]
    usage = os.wait4(process.pid, 0)[2]
    return f"{usage.ru_utime + usage.ru_stime:4.1f} s {usage.ru_maxrss // 1024:4} MB", said[-1]


def main(names):
    """A child starts with its parent's peak memory, so each file is written in small parts."""
    files = {name: (a, b, SIZE // len(b), c) for name, (a, b, c) in FLOODS.items()}
    files |= {name: ("", item, GAMES, "") for name, item in LISTS.items()}
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "flood.pgn")
        for name in names or files:
            first, repeated, count, last = files[name]
            with path.open("w") as file:
                file.write(first + repeated * (count % 1000))
                file.writelines([repeated * 1000] * (count // 1000) + [last])
            command, said = measure("-m", "game", "replay", path, home=home)
            window, shown = measure("-c", IN_A_WINDOW, path, home=home)
            agreement = "" if said.endswith(shown) else f" | {shown}"
            print(f"{name:21} replay {command}, window {window}  {said}{agreement}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
