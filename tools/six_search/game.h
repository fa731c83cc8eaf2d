/* Line of Six on the standard board. Cells and pairs are numbered as in rules/computer/masks.py.
   The attacker wants to win, and the defender is content with a draw. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t Set;
enum { SIDE = 6, CELLS = 36, PAIRS = 45, LINES = 14, EDGES = 4, ROWS = 729 };

#define BIT(index) ((Set)1 << (index))
#define EACH(member, set) \
    for (Set left_ = (set), member; left_ && (member = __builtin_ctzll(left_), 1); left_ &= left_ - 1)
#define count __builtin_popcountll

typedef struct {
    Set attacker, defender, free_pairs;
    Set moves; /* Of the side to move. */
    int pair;  /* Where the markers stand. */
} Position;

static const Position EMPTY = {0, 0, BIT(PAIRS) - 1, BIT(PAIRS) - 1, 0};

static int low_of[PAIRS], high_of[PAIRS], cell_of[PAIRS];
static Set next_pairs[PAIRS], pairs_of[CELLS], rays[CELLS][8];
static Set pairs_reaching[CELLS]; /* Those that leave the cell free and let the next player cover it. */

/* The new checker and those that it turns. Four rays run to lower cells, and four to higher. */
static inline Set changed_by(Set mine, Set theirs, int cell) {
    Set changed = BIT(cell);
    for (int ray = 0; ray < 4; ray++) {
        Set down = rays[cell][ray], up = rays[cell][4 + ray];
        Set end = BIT(63 - __builtin_clzll((down & ~theirs) | 1)) & mine & down;
        changed |= -2 * end & down;
        end = up & ~theirs;
        end &= -end & mine;
        changed |= (end - (end != 0)) & up;
    }
    return changed;
}

static inline bool has_six(Set cells) {
    const Set left_edge = 0x041041041, diagonal = 0x810204081, other_diagonal = 0x042108420;
    Set across = cells & cells >> 1 & cells >> 2, down = cells & cells >> 6 & cells >> 12;
    return (((across & across >> 3 & left_edge) | (down & down >> 18)) != 0) | !(diagonal & ~cells) |
           !(other_diagonal & ~cells);
}

static inline Position attack(const Position *from, int pair) {
    Set changed = changed_by(from->attacker, from->defender, cell_of[pair]);
    Set left = from->free_pairs & ~pairs_of[cell_of[pair]];
    return (Position){from->attacker | changed, from->defender & ~changed, left, left & next_pairs[pair],
                      pair};
}

static inline Position defend(const Position *from, int pair) {
    Set changed = changed_by(from->defender, from->attacker, cell_of[pair]);
    Set left = from->free_pairs & ~pairs_of[cell_of[pair]];
    return (Position){from->attacker & ~changed, from->defender | changed, left, left & next_pairs[pair],
                      pair};
}

static inline int checkers(const Position *at) { return count(at->attacker | at->defender); }

static void set_up_game(void) {
    bool is_product[82] = {false};
    for (int low = 1, pair = 0; low <= 9; low++)
        for (int high = low; high <= 9; high++, pair++)
            low_of[pair] = low, high_of[pair] = high, is_product[low * high] = true;
    for (int pair = 0; pair < PAIRS; pair++) {
        for (int product = 1; product < low_of[pair] * high_of[pair]; product++)
            cell_of[pair] += is_product[product];
        pairs_of[cell_of[pair]] |= BIT(pair);
        for (int other = 0; other < PAIRS; other++)
            if ((BIT(low_of[pair]) | BIT(high_of[pair])) & (BIT(low_of[other]) | BIT(high_of[other])))
                next_pairs[pair] |= BIT(other);
    }
    const int steps[8][2] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    for (int cell = 0; cell < CELLS; cell++) {
        EACH (pair, pairs_of[cell]) pairs_reaching[cell] |= next_pairs[pair] & ~pairs_of[cell];
        for (int ray = 0; ray < 8; ray++) {
            unsigned row = cell / SIDE, column = cell % SIDE;
            while ((row += steps[ray][0]) < SIDE && (column += steps[ray][1]) < SIDE)
                rays[cell][ray] |= BIT(row * SIDE + column);
        }
    }
}
