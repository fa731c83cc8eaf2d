/* A best-first search for a win. It keeps the open part of the proof as a tree, turns to the reply that is
   likeliest to refute a move, and leaves a move when another seems cheaper to prove. */
#include <stdio.h>
#include <stdlib.h>

#include "expand.h"

/* A choice of answer is reconsidered after this many positions, plus this share of the work it seemed. */
static const float LEAST_BUDGET = 100, SHARE = 0.25f;
/* Taken off the price of an answer that has been begun. */
static const float LOYALTY = 0.3f;
/* A reply interrupts another if its odds are worse by ALARM, counting no odds as better than SAFE_ODDS. */
static const float ALARM = 1, SAFE_ODDS = 4;
/* A reply of this much work is first surveyed in so many parts, with each answer priced within MARGIN. */
static const float SURVEY_FROM = 30000, SURVEY_PARTS = 1000, FINEST_GRAIN = 3000, MARGIN = 0.7f;

static void discard(Node *node);

static void discard_answers(Node *node, const Reply *reply) {
    for (int slot = 0; slot < reply->size; slot++)
        if (node->answers[reply->first + slot].node) discard(node->answers[reply->first + slot].node);
}

static void discard(Node *node) {
    for (int slot = 0; slot < node->size; slot++) discard_answers(node, &node->replies[slot]);
    free(node);
}

/* Brings the answer up to date with its node, or closes it. */
static Result conclude(const Position *at, Answer *answer, Result result, uint64_t spent) {
    Node *node = answer->node;
    if (result == OPEN) {
        node->spent += spent;
        answer->guess = sum_up(node, 1);
        answer->price = price_of(answer->guess) - LOYALTY;
        return OPEN;
    }
    if (node) spent += node->spent, discard(node), answer->node = NULL;
    remember(key_of(rows_at(at), at->pair), checkers(at), result, spent);
    return result;
}

static Result grow(const Position *at, Answer *answer) {
    Answer answers[MOST_MOVES * MOST_MOVES];
    Reply replies[MOST_MOVES];
    Node draft = {.current = -1, .grain = 1e30f, .answers = answers, .replies = replies};
    uint64_t before = positions;
    Result result = expand(at, &draft);
    if (result == OPEN) {
        int listed = replies[draft.size - 1].first + replies[draft.size - 1].size;
        Node *node = answer->node =
            malloc(sizeof draft + draft.size * sizeof *replies + listed * sizeof *answers);
        if (!node) perror("the tree"), exit(1);
        *node = draft;
        node->replies = memcpy(node + 1, replies, draft.size * sizeof *replies);
        node->answers = memcpy(node->replies + draft.size, answers, listed * sizeof *answers);
    }
    return conclude(at, answer, result, positions - before);
}

/* Takes in the result of one answer to a reply, and gives that of the node. A beaten reply leaves the list.
 */
static Result absorb(const Position *replied, Node *node, Reply *reply, Answer *answer, Result result) {
    if (result == WON) {
        note_win(replied, answer->pair);
        discard_answers(node, reply);
        *reply = node->replies[--node->size];
        node->current = -1;
        return node->size ? OPEN : WON;
    }
    if (result == FAILED) *answer = node->answers[reply->first + --reply->size];
    if (!reply->size) return FAILED;
    sum_up_reply(node, reply);
    return OPEN;
}

static Result survey(const Position *at, Answer *answer, float grain);

/* The cheapest answer that is near enough to the best to deserve a survey, and has not had it. */
static Answer *unsurveyed(Node *node, const Reply *reply, float grain) {
    Answer *answers = node->answers + reply->first, *found = NULL;
    if (reply->work < grain) return NULL;
    for (Answer *answer = answers; answer < answers + reply->size; answer++)
        if ((!answer->node || answer->node->grain > grain) &&
            answer->price <= answers[reply->cheapest].price + MARGIN &&
            (!found || answer->price < found->price))
            found = answer;
    return found;
}

/* One step of a survey: an expansion, or a survey of what has been expanded. */
static Result survey_answer(const Position *replied, Node *node, Reply *reply, Answer *answer, float grain) {
    Position next = attack(replied, answer->pair);
    return absorb(replied, node, reply, answer,
                  answer->node ? survey(&next, answer, grain) : grow(&next, answer));
}

/* Improves the guesses, by expanding the likely proofs until each of their open ends is less work than
 * `grain`. */
static Result survey(const Position *at, Answer *answer, float grain) {
    Node *node = answer->node;
    uint64_t before = positions;
    Result result = OPEN;
    for (int slot = 0; slot < node->size && result == OPEN;) {
        Reply *reply = &node->replies[slot];
        Answer *next = unsurveyed(node, reply, grain);
        if (next) {
            Position replied = defend(at, reply->pair);
            result = survey_answer(&replied, node, reply, next, grain);
        } else
            slot++;
    }
    node->grain = grain;
    return conclude(at, answer, result, positions - before);
}

/* The riskiest, but it stays with one that it has begun unless another is much riskier. */
static Reply *most_urgent(Node *node) {
    int best = 0;
    for (int slot = 1; slot < node->size; slot++)
        if (node->replies[slot].odds < node->replies[best].odds) best = slot;
    if (node->current < 0 ||
        node->replies[best].odds + ALARM < fminf(node->replies[node->current].odds, SAFE_ODDS))
        node->current = best;
    return &node->replies[node->current];
}

static Result pursue(const Position *at, Answer *answer, uint64_t until);

/* Does some work on beating the reply that has left this position, and gives the result of its node. */
static Result advance(const Position *replied, Node *node, Reply *reply, uint64_t until) {
    if (reply->work > SURVEY_FROM) {
        /* In steps, so that a small change in the work doesn't call for another survey. */
        float grain = fmaxf(FINEST_GRAIN, exp2f(2 * ceilf(log2f(reply->work / SURVEY_PARTS) / 2)));
        Answer *answer = unsurveyed(node, reply, grain);
        if (answer) return survey_answer(replied, node, reply, answer, grain);
    }
    Answer *answer = &node->answers[reply->first + reply->cheapest];
    Position next = attack(replied, answer->pair);
    uint64_t limit = positions + (uint64_t)(LEAST_BUDGET + SHARE * reply->work);
    return absorb(replied, node, reply, answer, pursue(&next, answer, limit < until ? limit : until));
}

/* Works on the position that the answer leaves, until it is settled or `positions` has passed `until`. */
static Result pursue(const Position *at, Answer *answer, uint64_t until) {
    if (!answer->node) return grow(at, answer);
    uint64_t before = positions;
    Result result;
    do {
        Reply *reply = most_urgent(answer->node);
        Position replied = defend(at, reply->pair);
        result = advance(&replied, answer->node, reply, until);
    } while (result == OPEN && positions < until);
    return conclude(at, answer, result, positions - before);
}
