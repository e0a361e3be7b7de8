/* A quick search of Pocket positions, to tell the puzzle finder where to look.
 *
 * puzzle_sieve.py fills the tables from the game's own rules. En passant and stalemate are left out,
 * so nothing here counts as a proof. Cells are those of rules/orthodox/cells.py.
 */
#include <stdint.h>

enum { TILES = 109, ANCHORS = 64, CELLS = 64, STOPS = 48, MOST_MOVES = 320 };
enum { PAWN = 1, KING = 6, KIND = 7, BLACK = 8, END = 255, SHIFT = 255, MATE = 30000 };
enum { TO_EMPTY = 1, TO_ENEMY = 2 };

/* A piece on `tile` ends its ray, and the next ray begins at `skip`. */
typedef struct { uint8_t tile, skip, allowed, becomes; } Stop;
typedef struct { uint64_t cells; uint8_t tile, skip; } Attacker;
typedef struct { uint8_t origin, target, becomes, worth; } Move;
typedef struct { uint8_t cells[TILES], colour, flat, lock, kings[2], men[2]; int16_t lead; } Position;

Stop stops[2][CELLS][TILES][STOPS];
Attacker attackers[2][2][TILES][2 * STOPS];
int16_t placement[2][CELLS][TILES]; /* with the piece's value, for its owner */
static const int POINTS[] = {0, 1, 3, 3, 5, 9, 0};

static int attacked(const Position *p, int flat, int colour) {
    const Attacker *all = attackers[flat][!colour][p->kings[colour / BLACK]];
    for (const Attacker *a = all; a->tile != END;) {
        int cell = p->cells[a->tile];
        if (a->cells >> cell & 1) return 1;
        a = cell ? all + a->skip : a + 1;
    }
    return 0;
}

static int in_check(const Position *p) { return attacked(p, p->flat, p->colour); }

static int is_bare(const Position *p) { return !p->men[p->colour / BLACK]; }

/* The best captures come first. A move may leave the king attacked: `play` says so. */
static int list_moves(const Position *p, Move *moves, int quiet_too) {
    int count = 0, captures = 0;
    if (is_bare(p)) return 0;
    for (int origin = 0; origin < (p->flat ? ANCHORS : TILES); origin++) {
        int cell = p->cells[origin];
        if (!cell || (cell & BLACK) != p->colour) continue;
        const Stop *all = stops[p->flat][cell][origin];
        for (const Stop *s = all; s->tile != END; s = p->cells[s->tile] ? all + s->skip : s + 1) {
            int taken = p->cells[s->tile];
            int there = !taken ? TO_EMPTY : (taken ^ cell) & BLACK ? TO_ENEMY : 0;
            if (!(s->allowed & there)) continue;
            int gain = POINTS[taken & KIND] + POINTS[s->becomes & KIND] - POINTS[cell & KIND];
            Move move = {origin, s->tile, s->becomes, gain ? 8 * gain + 7 - (cell & KIND) : 0};
            if (gain) {
                int at = captures++;
                moves[count++] = moves[at];
                for (; at && moves[at - 1].worth < move.worth; at--) moves[at] = moves[at - 1];
                moves[at] = move;
            } else if (quiet_too) moves[count++] = move;
        }
    }
    if (quiet_too && !p->lock) moves[count++] = (Move){SHIFT, SHIFT, 0, 0};
    return count;
}

static int play(const Position *p, Move move, Position *next) {
    *next = *p;
    next->colour ^= BLACK;
    next->lead = -(p->lead + move.worth / 8);
    if (move.origin == SHIFT) {
        next->flat ^= 1;
        next->lock = 2;
    } else {
        next->lock -= p->lock > 0;
        next->men[next->colour / BLACK] -= p->cells[move.target] > 0;
        next->cells[move.origin] = 0;
        next->cells[move.target] = move.becomes;
        if ((move.becomes & KIND) == KING) next->kings[p->colour / BLACK] = move.target;
    }
    return !attacked(next, next->flat, p->colour);
}

#define EACH_MOVE(p, quiet_too)                                    \
    Move moves[MOST_MOVES];                                        \
    Position next;                                                 \
    for (int i = 0, n = list_moves(p, moves, quiet_too); i < n; i++) \
        if (play(p, moves[i], &next))

static int can_move(const Position *p) {
    EACH_MOVE(p, 1) return 1;
    return 0;
}

static int has_lost(const Position *p) { return is_bare(p) || (in_check(p) && !can_move(p)); }

static int can_win(const Position *p) {
    EACH_MOVE(p, 1) if (has_lost(&next)) return 1;
    return 0;
}

/* Whether the mover's lead is at least `bar` once the captures are played out. */
static int reaches(const Position *p, int bar, int ply) {
    int must_move = ply < 8 && in_check(p);
    if (!must_move && (p->lead >= bar || ply >= 8)) return p->lead >= bar;
    EACH_MOVE(p, must_move) if (!reaches(&next, 1 - bar, ply + 1)) return 1;
    return 0;
}

static int ends_in_any_move; /* or else material must be won by a capture on the last turn */
static int can_force(const Position *p, int turns, int wanted);

/* With the defender to move. `wanted` is the attacker's lead, or MATE. */
static int is_forced(const Position *p, int turns, int wanted) {
    if (!turns) return wanted == MATE ? has_lost(p) : !reaches(p, 1 - wanted, 0) && !can_win(p);
    EACH_MOVE(p, 1) if (!can_force(&next, turns, wanted)) return 0;
    return 1;
}

static int can_force(const Position *p, int turns, int wanted) {
    int quiet_too = turns > 1 || wanted == MATE || ends_in_any_move;
    EACH_MOVE(p, quiet_too) if (is_forced(&next, turns - 1, wanted)) return 1;
    return 0;
}

/* How many first moves force the goal, up to two. Quiet ones may be left out, but not the shift. */
int first_moves(const Position *p, int turns, int gain, int quiet_too, int any_ending,
                Move *found) {
    int count = 0;
    ends_in_any_move = any_ending;
    EACH_MOVE(p, 1) {
        if (!quiet_too && !in_check(&next) && (turns > 2 || (!moves[i].worth && moves[i].becomes)))
            continue;
        if (is_forced(&next, turns - 1, gain ? p->lead + gain : MATE)) {
            *found = moves[i];
            if (++count == 2) break;
        }
    }
    return count;
}

/* Alpha-beta on material and placement, in hundredths of a pawn. */
int score(const Position *p, int depth, int alpha, int beta) {
    int must_move = depth > 0 || (depth > -3 && in_check(p)), best = -MATE, standing = 0;
    if (!must_move) {
        for (int tile = 0; tile < TILES; tile++) {
            int cell = p->cells[tile], worth = placement[p->flat][cell][tile];
            standing += (cell & BLACK) == p->colour ? worth : -worth;
        }
        if ((best = standing) >= beta || depth < -6) return best;
    }
    EACH_MOVE(p, must_move) {
        if (!must_move && standing + moves[i].worth / 8 * 110 + 100 < alpha) return alpha;
        int value = -score(&next, depth - 1, -beta, best > alpha ? -best : -alpha);
        if (value > best && (best = value) >= beta) break;
    }
    return best;
}

/* How many tiles beside the mover's king are attacked, on the live board and on the other. */
int pressure(const Position *p) {
    Position probe = *p;
    int king = p->kings[p->colour / BLACK], count = 0;
    probe.cells[king] = 0;
    for (int flat = 0; flat < 2; flat++)
        for (const Stop *s = stops[flat][KING][king]; s->tile != END; s++) {
            probe.kings[p->colour / BLACK] = s->tile;
            count += attacked(&probe, flat, p->colour);
        }
    return count;
}

/* Of a few random moves, plays the one that presses most, and loses no material by captures. */
static int play_at_random(Position *p, int choices, int slack, uint32_t *state, Move *played) {
    Move moves[MOST_MOVES];
    Position next, chosen;
    int count = list_moves(p, moves, 1), most = -1;
    for (int tries = 0; count && tries < (most < 0 ? 60 : choices); tries++) {
        *state = *state * 1664525 + 1013904223;
        Move move = moves[(*state >> 8) % count];
        if (move.origin != SHIFT) {
            int before = placement[p->flat][p->cells[move.origin]][move.origin];
            if (placement[p->flat][move.becomes][move.target] < before - slack) continue;
        }
        if (!play(p, move, &next)) continue;
        int presses = choices > 1 ? pressure(&next) : 0;
        if (presses > most && !reaches(&next, 1 - p->lead, 2)) {
            most = presses;
            chosen = next;
            *played = move;
        }
    }
    if (most >= 0) *p = chosen;
    return most >= 0;
}

static int needs_its_shadows(Position p, int turns, int gain) {
    Move first;
    if (!p.flat) return 0;
    for (int tile = ANCHORS; tile < TILES; tile++)
        if ((p.cells[tile] & BLACK) == p.colour) p.cells[tile] = 0;
    return !first_moves(&p, turns, gain, 0, 0, &first);
}

int vary(const Position *p, int plies, int tries, int slack, uint32_t seed, int turns, int gain,
         int quiet_too, int by_shadow, Move *line);

/* Lines in which a piece goes to an extra tile, mostly with check, and the opponent shifts. */
static int leave_a_shadow(const Position *p, int slack, uint32_t *state, int turns, int gain,
                          Move *line) {
    const Move shift = {SHIFT, SHIFT, 0, 0};
    Position flat;
    EACH_MOVE(p, 1) {
        if (moves[i].target < ANCHORS || !moves[i].becomes || next.lock) continue;
        *state = *state * 1664525 + 1013904223;
        if ((!in_check(&next) && *state >> 27) || !play(&next, shift, &flat)) continue;
        int more = vary(&flat, 4, 4, slack, *state, turns, gain, 0, 1, line + 2);
        if (!more) continue;
        line[0] = moves[i];
        line[1] = shift;
        return more + 2;
    }
    return 0;
}

/* Plays random lines in which the side to move presses, until one has the goal and no quicker way.
 * Returns its length, or 0. */
int vary(const Position *p, int plies, int tries, int slack, uint32_t seed, int turns, int gain,
         int quiet_too, int by_shadow, Move *line) {
    while (tries--) {
        Position varied = *p;
        Move first;
        for (int played = 0; played < plies;) {
            if (by_shadow && !p->flat && !varied.flat) {
                int more = leave_a_shadow(&varied, slack, &seed, turns, gain, line + played);
                if (more) return played + more;
            }
            if (!play_at_random(&varied, gain ? 3 : 12, slack, &seed, line + played++)) break;
            if (!play_at_random(&varied, 1, slack, &seed, line + played++)) break;
            if (!in_check(&varied) && (varied.flat || !by_shadow)
                && first_moves(&varied, turns, gain, quiet_too, 0, &first) == 1
                && (!by_shadow || needs_its_shadows(varied, turns, gain))
                && (turns == 1 || !first_moves(&varied, turns - 1, gain, 1, 1, &first)))
                return played;
        }
    }
    return 0;
}
