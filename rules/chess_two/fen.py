"""Reading and writing a position's FEN. The variant and its options are not part of it."""

import re
from collections.abc import Iterable, Mapping

from rules.chess_two.action_generator import advance_turn
from rules.chess_two.apply_action import imitated_by_fools
from rules.chess_two.attacks import checkers
from rules.chess_two.board import (
    BLACK,
    COLOURS,
    FOOL,
    KIND,
    KINDS,
    KING,
    LETTERS,
    LIFE,
    MOVED,
    NAMES,
    NO_FLAGS,
    NOWHERE,
    NUMBERS,
    PAWN,
    SHIELD,
    SHIELDED,
    SIDE_OF,
    SIZE,
    SQUARES,
    TRACKS_MOVED,
    WHITE,
    ray,
    rules_with,
)
from rules.chess_two.life_and_death import annihilated
from rules.chess_two.position import ChessTwoPosition
from rules.chess_two.state import State, forward, relative_rank
from rules.fen import parse_placement, pop_counters, pop_turn, split_fields, write_placement
from rules.position import RulesError
from rules.words import listed, quoted

_FIELDS = ("used", "bare", "moved", "immune", "fool", "ep")
_CELL_OF_LETTER = {
    letter: kind | BLACK * (letter.islower() and kind < LIFE)
    for kind in range(PAWN, len(LETTERS))
    for letter in (LETTERS[kind], LETTERS[kind].upper())
}
_CAN_BE_IMMUNE = frozenset(range(PAWN, LIFE)) - {KING}


def write_fen(state: State) -> str:
    cells = state.cells
    letters = [_letter(cells[square] & KIND, state.owner(square)).strip() for square in SQUARES]
    placement = write_placement(state.rules.grid, letters)
    bare = (each for each in SQUARES if cells[each] & KIND in SHIELDED and not cells[each] & SHIELD)
    values = (
        "s" * (not state.piece_slot_free) + "l" * (not state.life_slot_free),
        _named(bare) if state.rules.shields else "",
        _named(each for each in SQUARES if cells[each] & MOVED),
        NAMES[state.immune] if state.immune != NOWHERE else "",
        "".join(map(_letter, imitated_by_fools(cells, state.imitated), (WHITE, BLACK))).strip(),
        _named(state.en_passant),
    )
    fields = (f" {name}={value}" for name, value in zip(_FIELDS, values, strict=True) if value)
    return f"{placement} {SIDE_OF[state.colour][0]} - - 0 {state.number}{''.join(fields)}"


def _letter(kind: int, colour: int) -> str:
    return LETTERS[kind] if colour else LETTERS[kind].upper()


def _named(squares: Iterable[int]) -> str:
    return ",".join(NAMES[square] for square in squares)


def parse_position(text: str, options: Mapping[str, str]) -> ChessTwoPosition:
    """Tolerates any spacing, a BOM, missing counters, and its own fields in any order and case."""
    placement, *words = split_fields(text)
    cells = bytearray(parse_placement(placement.replace("10", "91"), _CELL_OF_LETTER, SIZE))
    rules, colour = rules_with(options), COLOURS[pop_turn(words)]
    for _ in range(2):  # castling and en passant, which mean nothing here
        if words and re.fullmatch(r"[-KQkq]+", words[0]):
            words.pop(0)
    (_, number), fields = pop_counters(words), _parse_fields(words)
    bare = _squares(fields, "bare", cells, SHIELDED)
    for square in SQUARES:
        if rules.shields and cells[square] & KIND in SHIELDED and square not in bare:
            cells[square] |= SHIELD
    for square in _squares(fields, "moved", cells, TRACKS_MOVED):
        cells[square] |= MOVED
    immune, *others = _squares(fields, "immune", cells, _CAN_BE_IMMUNE) or [NOWHERE]
    if others:
        raise RulesError("At most one piece is immune.")
    if set(used := fields.get("used", "").lower()) - set("sl"):
        raise RulesError(f"The slots used are s, l or sl, not {quoted(used)}.")
    imitated = imitated_by_fools(cells, _parse_imitated(fields.get("fool", "")))
    free = "s" not in used, "l" not in used
    en_passant = _parse_en_passant(fields, cells)
    state = State(rules, bytes(cells), colour, *free, immune, imitated, en_passant, number)
    _validate(state)
    return ChessTwoPosition(*advance_turn(state))


def _parse_fields(words: list[str]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for word in re.sub(r" ?([=,]) ?", r"\1", " ".join(words)).split():
        name, equals, value = word.partition("=")
        if name.lower() not in _FIELDS or not equals:
            known = listed((f"{each}=" for each in _FIELDS), "or")
            raise RulesError(f"A position may go on with {known}, but not with {quoted(word)}.")
        if name.lower() in fields:
            raise RulesError(f"The position gives {name.lower()}= twice.")
        fields[name.lower()] = value
    return fields


def _squares(
    fields: dict[str, str], name: str, cells: bytearray, kinds: frozenset[int] | None = None
) -> list[int]:
    found = []
    for word in filter(None, fields.get(name, "").lower().split(",")):
        if word not in NUMBERS:
            raise RulesError(f"{quoted(word)} in {name}= is not a square.")
        if kinds and cells[NUMBERS[word]] & KIND not in kinds:
            wanted = listed((KINDS[kind] for kind in sorted(kinds)), "or")
            raise RulesError(f"{name}= names {word}, where there is no {wanted}.")
        found.append(NUMBERS[word])
    return found


def _parse_imitated(text: str) -> tuple[int, int]:
    white, black = ("".join(filter(case, text)) for case in (str.isupper, str.islower))
    letters = LETTERS[PAWN:FOOL]
    if not text.isascii() or set(text.lower()) - set(letters) or max(len(white), len(black)) > 1:
        raise RulesError(f"fool= has at most a letter a side, from {letters}, not {quoted(text)}.")
    return LETTERS.index(white.lower()), LETTERS.index(black)


def _parse_en_passant(fields: dict[str, str], cells: bytearray) -> tuple[int, ...]:
    if not (squares := _squares(fields, "ep", cells)):
        return ()
    pawn = cells[squares[-1]]
    behind = ray(squares[-1], forward(~pawn & BLACK))[: len(squares) - 1]
    if pawn & KIND != PAWN or len(squares) not in (2, 3) or list(behind) != squares[-2::-1]:
        raise RulesError("ep= lists the one or two squares that a pawn crossed, and then its own.")
    return tuple(squares)


def _validate(state: State) -> None:
    plain = state.cells.translate(NO_FLAGS)
    kings = {colour: plain.count(KING | colour) for colour in SIDE_OF}
    captured = not state.rules.checkmate and sum(kings.values()) == 1
    for colour, count in kings.items():
        if count != 1 and not captured:
            raise RulesError(f"{SIDE_OF[colour].title()} needs one king and has {count or 'none'}.")
    for square, cell in enumerate(plain):
        if cell & KIND == PAWN and relative_rank(cell & BLACK, square) == SIZE:
            raise RulesError(f"The pawn on {NAMES[square]} would have promoted.")
    if touching := sorted(annihilated(state.cells)):
        squares = listed(NAMES[square] for square in touching)
        raise RulesError(f"Life and Death on {squares} would have annihilated each other.")
    waiting = state.colour ^ BLACK
    if state.piece_slot_free and state.life_slot_free and (checks := checkers(state, waiting)):
        raise RulesError(
            f"It is {SIDE_OF[state.colour].title()}'s turn, but {SIDE_OF[waiting].title()} is in "
            f"check from {state.name(checks[0])}."
        )
