/* A network that looks at what an attacker's move leaves, and guesses whether it wins and how much work the
   proof is. Its guesses decide only how long the search takes, never what is proved. */
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "game.h"

enum { LANES = 64, SCALE = 64, MOST_FEATURES = 56, MOST_ANSWERS = 11, HUGE_PAGE = 1 << 21 };
/* Where each kind of feature starts. The contents of the 14 lines are first. */
enum {
    EDGE_IN_REACH = LINES * ROWS,
    REPLY = EDGE_IN_REACH + EDGES * SIDE * ROWS,
    REPLIES = REPLY + PAIRS * 2 * (MOST_ANSWERS + 1),
    DEFENDERS_ROOM = REPLIES + 17,
    ATTACKERS_ROOM = DEFENDERS_ROOM + PAIRS,
    CHECKERS = ATTACKERS_ROOM + PAIRS,
    FEATURES = CHECKERS + CELLS + 1,
};

typedef struct {
    float odds; /* Of a win. Both are logarithms. */
    float work;
} Guess;

/* The weights of a feature, two to a word: lane i plus 128 in the low byte, and lane i + 32 in the high. */
typedef int16_t Words __attribute__((vector_size(LANES)));

static _Alignas(HUGE_PAGE) struct {
    Words rows[FEATURES];
    float to_odds[CELLS][LANES], to_work[CELLS][LANES]; /* By the number of checkers, as is `bias`. */
    Guess bias[CELLS];
} network;

typedef struct {
    uint64_t key;
    Set safe_replies;
    int listed;
    uint16_t features[MOST_FEATURES];
} Description;

typedef uint16_t Rows __attribute__((vector_size(32))); /* Each line as a number in base three. */
typedef Set Threats __attribute__((vector_size(16)));   /* The attacker's cells, and the defender's. */

/* The first cell and the stride of each line: the edges, the other rows and columns, and the diagonals. */
static const int LINE_STEPS[LINES][2] = {{0, 1},  {30, 1}, {0, 6}, {5, 6}, {6, 1}, {12, 1}, {18, 1},
                                         {24, 1}, {1, 6},  {2, 6}, {3, 6}, {4, 6}, {0, 7},  {5, 5}};
static Rows rows_of[SIDE][64], first_features;
static Threats threatened[LINES][4];
static uint8_t threats_in[ROWS];
static Set corner_pairs, edge_cells[EDGES];
static uint16_t reach_features[EDGES][CELLS];

static inline Set pairs_in(const Set *by_cell, Set cells) {
    Set pairs = 0;
    EACH (cell, cells) pairs |= by_cell[cell];
    return pairs;
}

static inline Rows rows_at(const Position *at) {
    Rows mine = {0}, theirs = {0};
    for (int row = 0; row < SIDE; row++) {
        mine += rows_of[row][at->attacker >> SIDE * row & 63];
        theirs += rows_of[row][at->defender >> SIDE * row & 63];
    }
    return mine + theirs + theirs;
}

/* Names a position exactly, as `key` in rules/computer/sixbook.py does: by the board's rows, from the last.
 */
static inline uint64_t key_of(Rows rows, int pair) {
    uint64_t key = rows[1];
    for (int line = EDGES + 3; line >= EDGES; line--) key = key * ROWS + rows[line];
    return (key * ROWS + rows[0]) * PAIRS + pair;
}

/* With the defender to move. False if a reply fills the last free cell of a six. */
static inline bool describe(const Position *at, Description *out) {
    Rows sum = rows_at(at), features = sum + first_features;
    uint16_t rows[16];
    memcpy(rows, &sum, sizeof sum);
    memcpy(out->features, &features, sizeof features);
    Threats threats = {0};
    for (int line = 0; line < LINES; line++) threats |= threatened[line][threats_in[rows[line]]];
    Set free = ~(at->attacker | at->defender);
    if (at->moves & pairs_in(pairs_of, threats[1] & free)) return false;

    out->key = key_of(sum, at->pair);
    Set defenders_room = at->free_pairs & ~pairs_in(pairs_reaching, threats[0] & free);
    Set attackers_room = at->free_pairs & ~pairs_in(pairs_reaching, threats[1] & free), in_reach = 0;
    out->safe_replies = at->moves & defenders_room;
    uint16_t *next = out->features + LINES;
    *next++ = REPLIES + count(out->safe_replies);
    *next++ = DEFENDERS_ROOM + count(defenders_room);
    *next++ = ATTACKERS_ROOM + count(attackers_room);
    *next++ = CHECKERS + checkers(at);
    EACH (pair, out->safe_replies) {
        Set answers = next_pairs[pair] & attackers_room & ~pairs_of[cell_of[pair]];
        int kind = 2 * pair + ((answers & corner_pairs) != 0), many = count(answers);
        *next++ = REPLY + kind * (MOST_ANSWERS + 1) + (many < MOST_ANSWERS ? many : MOST_ANSWERS);
        in_reach |= BIT(cell_of[pair]);
    }
    for (int edge = 0; edge < EDGES; edge += 2)
        EACH (cell, in_reach & (edge_cells[edge] | edge_cells[edge + 1])) {
            int which = edge + (edge_cells[edge + 1] >> cell & 1);
            *next++ = reach_features[which][cell] + rows[which];
        }
    out->listed = next - out->features;
    return true;
}

static inline Guess guess(const Description *seen, int placed) {
    Words whole = {0}, high = {0};
    for (int slot = 0; slot < seen->listed; slot++) {
        Words row = network.rows[seen->features[slot]];
        whole += row, high += row >> 8;
    }
    Words low = whole - (high << 8) - (int16_t)(128 * seen->listed);
    union {
        Words halves[2];
        int16_t lanes[LANES];
    } units = {{low & (low > 0), high & (high > 0)}};
    float odds = 0, work = 0;
    for (int lane = 0; lane < LANES; lane++) {
        odds += units.lanes[lane] * network.to_odds[placed][lane];
        work += units.lanes[lane] * network.to_work[placed][lane];
    }
    return (Guess){network.bias[placed].odds + odds / SCALE, network.bias[placed].work + work / SCALE};
}

static void set_up_network(void) {
    set_up_game();
    madvise(&network, HUGE_PAGE, MADV_HUGEPAGE);
    corner_pairs = pairs_in(pairs_of, BIT(0) | BIT(5) | BIT(30) | BIT(35));
    for (int line = 0; line < LINES; line++) {
        Set cells = 0;
        for (int place = 0, power = 1; place < SIDE; place++, power *= 3) {
            int cell = LINE_STEPS[line][0] + place * LINE_STEPS[line][1];
            cells |= BIT(cell);
            for (int bits = 0; bits < 64; bits++)
                rows_of[cell / SIDE][bits][line] += power * (bits >> cell % SIDE & 1);
            if (line < EDGES) reach_features[line][cell] = EDGE_IN_REACH + (line * SIDE + place) * ROWS;
        }
        if (line < EDGES) edge_cells[line] = cells;
        first_features[line] = line * ROWS;
        for (int sides = 0; sides < 4; sides++)
            threatened[line][sides] = (Threats){cells * (sides & 1), cells * (sides >> 1)};
    }
    for (Set mine = 0; mine < 64; mine++)
        for (Set theirs = 0; theirs < 64; theirs++) {
            if (mine & theirs) continue;
            EACH (cell, 63 & ~(mine | theirs))
                threats_in[rows_of[0][mine][0] + 2 * rows_of[0][theirs][0]] |=
                    has_six(mine | changed_by(mine, theirs, cell)) |
                    has_six(theirs | changed_by(theirs, mine, cell)) << 1;
        }
}
