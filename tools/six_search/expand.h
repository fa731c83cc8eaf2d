/* Looks two plies ahead: every reply of the defender's, and a guess at every answer to it. */
#include "network.h"
#include "table.h"

enum { MOST_MOVES = 16 };
static const float CAUTION = 2; /* How much a risk of failure weighs beside the work. */

typedef struct Node Node;

typedef struct {
    Guess guess;
    float price; /* The lowest is tried first. */
    int pair;
    Node *node; /* Once it has been expanded. */
} Answer;

typedef struct {
    float odds, work; /* The best odds among its answers, and the work of the cheapest, not as a logarithm. */
    uint8_t pair, size, cheapest;
    uint16_t first; /* Among the node's answers. */
} Reply;

/* A position with the defender to move. It lists only the replies and answers that are still open. */
struct Node {
    int size, current;
    float grain; /* Of its finest survey. */
    uint64_t spent;
    Answer *answers;
    Reply *replies;
};

static uint64_t positions; /* The measure of work: how many have been described. */

static inline float price_of(Guess guess) {
    float risk = (sqrtf(guess.odds * guess.odds + 2) - guess.odds) / 2;
    return guess.work + CAUTION * risk;
}

static inline void sum_up_reply(const Node *node, Reply *reply) {
    const Answer *answers = node->answers + reply->first;
    float odds = answers[0].guess.odds, price = answers[0].price;
    int cheapest = 0;
    for (int slot = 1; slot < reply->size; slot++) {
        odds = fmaxf(odds, answers[slot].guess.odds);
        cheapest = answers[slot].price < price ? slot : cheapest;
        price = fminf(price, answers[slot].price);
    }
    reply->odds = odds, reply->cheapest = cheapest, reply->work = expf(answers[cheapest].guess.work);
}

static inline Guess sum_up(const Node *node, float more_work) {
    float odds = 20, work = more_work;
    for (int slot = 0; slot < node->size; slot++)
        odds = fminf(odds, node->replies[slot].odds), work += node->replies[slot].work;
    return (Guess){odds, logf(work)};
}

static inline bool wins_at_once(const Position *at) {
    EACH (pair, at->moves)
        if (has_six(attack(at, pair).attacker)) return true;
    return false;
}

/* The defender must have a move. */
static inline bool every_reply_loses_at_once(const Position *at) {
    EACH (pair, at->moves) {
        Position next = defend(at, pair);
        if (has_six(next.defender) || !wins_at_once(&next)) return false;
    }
    return true;
}

/* Lists the attacker's open moves, and says WON with the move in `winner` if one is known to win. */
static inline Result list_answers(const Position *at, Answer *answers, uint8_t *size, int *winner) {
    Position next[PAIRS];
    Description seen[PAIRS];
    int moves = 0, open = 0, placed = checkers(at) + 1;
    EACH (pair, at->moves) {
        next[moves] = attack(at, *winner = pair);
        if (has_six(next[moves].attacker)) return WON;
        moves += next[moves].moves != 0;
    }
    for (int move = 0; move < moves; move++) {
        positions++;
        if (!describe(&next[move], &seen[open])) continue;
        *winner = answers[open].pair = next[move].pair;
        if (!seen[open].safe_replies && every_reply_loses_at_once(&next[move])) return WON;
        prefetch(seen[open++].key, placed);
    }
    for (int move = 0; move < open; move++) answers[move].guess = guess(&seen[move], placed);
    *size = 0;
    for (int move = 0; move < open; move++) {
        Result known = recall(seen[move].key, placed);
        if (known == WON) return *winner = answers[move].pair, WON;
        if (known == OPEN)
            answers[(*size)++] =
                (Answer){answers[move].guess, price_of(answers[move].guess), answers[move].pair, NULL};
    }
    return *size ? OPEN : FAILED;
}

/* Told of each reply that is beaten without a search. */
static void note_win(const Position *at, int pair);

/* Fills the node, which must have room for every reply and answer. The defender must have a move. */
static Result expand(const Position *at, Node *node) {
    Position next[MOST_MOVES];
    int replies = 0, listed = 0, winner;
    positions += 2;
    EACH (pair, at->moves) {
        next[replies] = defend(at, pair);
        if (has_six(next[replies].defender) || !next[replies].moves) return FAILED;
        replies++;
    }
    node->size = 0;
    for (int slot = 0; slot < replies; slot++) {
        Reply *reply = &node->replies[node->size];
        *reply = (Reply){.pair = next[slot].pair, .first = listed};
        Result result = list_answers(&next[slot], node->answers + listed, &reply->size, &winner);
        if (result == FAILED) return FAILED;
        if (result == WON) {
            note_win(&next[slot], winner);
            continue;
        }
        sum_up_reply(node, reply);
        listed += reply->size, node->size++;
    }
    return node->size ? OPEN : WON;
}
