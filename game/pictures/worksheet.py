"""A set of puzzles to print, with the answers on a page of their own."""

from collections.abc import Callable, Iterator, Sequence

from game.errors import UserError
from game.pictures.credit import CREDIT, PROGRAM
from game.pictures.diagram import PageColumn, boards_with_notes, write_task
from game.pictures.drawing import Drawing, Item, Text, line
from game.pictures.formats import A4, PAGE_MARGIN, Export
from game.pictures.inks import Ink
from game.pictures.subject import of_puzzle
from game.training.puzzles import IDEAS, MOST_STARS, Puzzle

MOST_PUZZLES = 120
_WIDTH = 1000  # of a page between its margins
_SCALE = (A4.real - 2 * PAGE_MARGIN) / _WIDTH  # points for each unit
_HEIGHT = (A4.imag - 2 * PAGE_MARGIN) / _SCALE
_BLANKS = 640  # where the lines to write on begin
_FOOT = 30
_GAP = 22
_LEAST_SHRUNK = 0.8  # a puzzle's boards may shrink this far, so that one more fits on a page
_TWO_BOARDS = (
    "A shift changes the board in play, and counts as a move. On the curved board, rooks follow "
    "the lines and pawns their arrows."
)
_REPLIES = (
    "The other side's replies are in brackets. After the first move, other ways may work too."
)


def worksheet(
    title: str,
    puzzles: Sequence[Puzzle],
    ink: Ink,
    progress: Callable[[float], None],
    first: int = 1,
) -> Export:
    """The puzzles are numbered from `first`."""
    from game.pictures.pdf import pdf_of

    if not 0 < len(puzzles) <= MOST_PUZZLES:
        raise UserError(f"A worksheet has from 1 to {MOST_PUZZLES} puzzles.")

    def blocks() -> Iterator[Drawing]:
        for number, puzzle in enumerate(puzzles, start=first):
            progress((number - first) / len(puzzles))
            yield _puzzle(number, puzzle, ink)

    def pages() -> Iterator[Drawing]:
        has_shift = any(each.game().position.in_other_geometry() for each in puzzles)
        heading = _heading(title, _TWO_BOARDS * has_shift, ink)
        heading.items += _blank("Name", complex(_BLANKS, 24), ink)
        yield from _pages(heading, blocks(), ink, _GAP, _LEAST_SHRUNK)
        answers = (_answer(number, each, ink) for number, each in enumerate(puzzles, first))
        yield from _pages(_heading(f"Answers: {title}", _REPLIES, ink), answers, ink, 0, 1)

    numbered = (_on_paper(page, number, ink) for number, page in enumerate(pages(), start=1))
    return Export(pdf_of(numbered, title))


def _heading(title: str, key: str, ink: Ink) -> Drawing:
    column = PageColumn(drawing := Drawing(0), 0, _BLANKS)
    column.write(title, 30, ink.theme.text, 2, bold=True)
    column.width = _WIDTH
    column.write(key, 14, ink.theme.muted)
    column.skip(_GAP / 2)
    drawing.size = complex(_WIDTH, column.at.imag)
    return drawing


def _blank(label: str, at: complex, ink: Ink) -> list[Item]:
    """A line to write on."""
    text = Text(label, at, 16, ink.theme.muted)
    start = text.start + text.width + 8
    return [text, line([start, complex(_WIDTH, start.imag)], ink.theme.muted, 1)]


def _puzzle(number: int, puzzle: Puzzle, ink: Ink) -> Drawing:
    subject, drawing = of_puzzle(puzzle), Drawing(0)
    drawing.items.append(label := Text(f"{number}.", 14j, 22, ink.theme.text, is_bold=True))
    column = PageColumn(drawing, label.width + 10, _WIDTH * 0.55)
    write_task(column, subject, ink)
    drawing.items += _blank("Answer", complex(_BLANKS, 14), ink)
    body = boards_with_notes(subject, ink)
    drawing.add(body, top := 1j * (column.at.imag + 8))
    drawing.size = complex(_WIDTH, top.imag + body.size.imag)
    return drawing


def _solution(puzzle: Puzzle) -> str:
    """Such as "Shift (Kd2) Nz6#"."""
    game, words = puzzle.game(), list[str]()
    for move in puzzle.solution.split():
        is_reply = game.turn != game.positions[0].turn
        words.append(f"({game.san(move)})" if is_reply else game.san(move))
        game = game.play(move)
    return " ".join(words)


def _answer(number: int, puzzle: Puzzle, ink: Ink) -> Drawing:
    theme, column = ink.theme, PageColumn(drawing := Drawing(0), 60 + 3j, _WIDTH * 0.55)
    drawing.items.append(Text(f"{number}.", 48 + 16j, 19, theme.text, 1, is_bold=True))
    column.write(_solution(puzzle), 19, theme.text)
    ideas = PageColumn(drawing, complex(_WIDTH * 0.6, 6), _WIDTH * 0.4)
    stars = "★" * puzzle.stars + "☆" * (MOST_STARS - puzzle.stars) if puzzle.stars else ""
    ideas.write(f"{stars} {' · '.join(IDEAS[each].name for each in puzzle.ideas)}", 14, theme.muted)
    drawing.size = complex(_WIDTH, max(column.at.imag, ideas.at.imag) + 12)
    return drawing


def _pages(
    heading: Drawing, blocks: Iterator[Drawing], ink: Ink, gap: float, least: float
) -> Iterator[Drawing]:
    """As many blocks on each as fit when they are shrunk to the `least` share of their size."""
    room, held = _HEIGHT - heading.size.imag - _FOOT, list[Drawing]()

    def scale(chosen: Sequence[Drawing]) -> float:
        return min(1, room / sum(each.size.imag + gap for each in chosen))

    def page() -> Drawing:
        drawing, top = Drawing(complex(_WIDTH, _HEIGHT), [*heading.items]), heading.size.imag
        for block in held:
            drawing.items.append(line([1j * top, _WIDTH + 1j * top], ink.theme.outline, 1))
            drawing.add(block, 1j * (top + gap / 2 + 4), scale(held))
            top += (block.size.imag + gap) * scale(held)
        return drawing

    for block in blocks:
        if held and scale([*held, block]) < least:
            yield page()
            held.clear()
        held.append(block)
    yield page()


def _on_paper(page: Drawing, number: int, ink: Ink) -> Drawing:
    paper, foot = Drawing(A4), 1j * (_HEIGHT - 4)
    page.items.append(Text(f"{PROGRAM} · {CREDIT}", foot, 12, ink.theme.muted))
    page.items.append(Text(f"Page {number}", foot + _WIDTH, 12, ink.theme.muted, 1))
    paper.add(page, PAGE_MARGIN * (1 + 1j), _SCALE)
    return paper
