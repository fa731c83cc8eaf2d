/* Usage: prove NETWORK JOURNAL TABLE_BITS < QUESTIONS

   A question is a line `attacker defender pair moves`: can the attacker win by one of these moves?
   Each gets a line with the pair that does, or -1. Progress goes to standard error.

   The journal gets an entry for each early or laborious win, after those that it rests on. The next run
   starts from them. */
#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "search.h"

enum { EARLY_CHECKERS = 11, MOST_CHECKERS = 17, LABORIOUS_EFFORT = 13, POSITIONS_A_REPORT = 20000000 };

typedef struct {
    uint64_t before, after; /* The keys on each side of the winning move. */
    uint64_t effort;
} Entry;

static FILE *journal;

static void note_win(const Position *at, int pair) {
    if (checkers(at) > MOST_CHECKERS) return;
    Position next = attack(at, pair);
    Entry entry = {key_of(rows_at(at), at->pair), key_of(rows_at(&next), pair), 0};
    entry.effort = effort_of(entry.after);
    if (checkers(at) <= EARLY_CHECKERS || entry.effort >= LABORIOUS_EFFORT)
        fwrite(&entry, sizeof entry, 1, journal);
}

static void take_up(void) {
    off_t whole = 0;
    for (Entry entry; fread(&entry, sizeof entry, 1, journal); whole += sizeof entry)
        if (!entry_of(entry.after)) remember(entry.after, 0, WON, BIT(entry.effort) / 2);
    /* A run that was killed may have left half an entry. */
    if (ftruncate(fileno(journal), whole)) perror("the journal"), exit(1);
    fseek(journal, 0, SEEK_END);
}

static void report(const Node *root) {
    fflush(journal);
    fprintf(stderr, "%.0f s, %.2e positions:", (double)clock() / CLOCKS_PER_SEC, (double)positions);
    const Answer *answer = &root->answers[root->replies->cheapest];
    fprintf(stderr, " trying %dx%d, with %d replies open, odds %+.1f and about %.1e positions to go\n",
            low_of[answer->pair], high_of[answer->pair], answer->node ? answer->node->size : MOST_MOVES,
            answer->guess.odds, exp(answer->guess.work));
}

static int winning_move(const Position *at) {
    Answer answers[PAIRS];
    Reply reply = {0};
    Node root = {.size = 1, .answers = answers, .replies = &reply};
    int winner;
    Result result = list_answers(at, answers, &reply.size, &winner);
    if (result == WON) note_win(at, winner);
    if (result == OPEN) sum_up_reply(&root, &reply);
    for (uint64_t until = positions + POSITIONS_A_REPORT; result == OPEN;) {
        result = advance(at, &root, &reply, until);
        if (result == OPEN && positions >= until) report(&root), until = positions + POSITIONS_A_REPORT;
        if (result == WON) list_answers(at, answers, &reply.size, &winner);
    }
    return result == WON ? winner : -1;
}

int main(int argc, char **argv) {
    if (argc != 4) return fputs("Usage: prove NETWORK JOURNAL TABLE_BITS < QUESTIONS\n", stderr), 2;
    set_up_network();
    FILE *weights = fopen(argv[1], "rb");
    if (!weights || !fread(&network, sizeof network, 1, weights)) return perror(argv[1]), 1;
    if (!(journal = fopen(argv[2], "a+b"))) return perror(argv[2]), 1;
    table_bits = atoi(argv[3]);
    size_t bytes = sizeof *table << table_bits;
    table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (table == MAP_FAILED) return perror("the table"), 1;
    madvise(table, bytes, MADV_HUGEPAGE);
    take_up();
    for (Position at; scanf("%" SCNu64 " %" SCNu64 " %d %" SCNu64, &at.attacker, &at.defender, &at.pair,
                            &at.moves) == 4;) {
        at.free_pairs = EMPTY.free_pairs & ~pairs_in(pairs_of, at.attacker | at.defender);
        int move = winning_move(&at);
        if (fflush(journal)) return perror("the journal"), 1;
        printf("%d\n", move), fflush(stdout);
    }
    fprintf(stderr, "%.0f s, %.2e positions\n", (double)clock() / CLOCKS_PER_SEC, (double)positions);
}
