/* Usage: train NETWORK SECONDS. Fits the network, from where the file left off if there is one.

   It plays games like the lines of a proof, and teaches each position what is seen two plies further on. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "expand.h"

enum { LESSONS = 1 << 17, REPEATS = 2 };

typedef struct {
    Position position;
    float chance, work;
} Lesson;

static _Alignas(HUGE_PAGE) struct {
    float rows[FEATURES][LANES];
    float
        errors[FEATURES]; /* Summed squares, by which a common feature learns more slowly than a rare one. */
} exact;
static Lesson lessons[LESSONS];
static uint64_t taught;
static float pace; /* Of learning. It falls from 1 as the time runs out. */

static void note_win(const Position *at, int pair) {}

static float uniform(void) { return drand48(); }
/* Gumbel's: the highest of some scores plus this is a draw by their softmax. */
static float noise(void) { return -logf(1e-9f - logf(0.999f * uniform() + 1e-9f)); }
static float chance_of(float odds) { return 1 / (1 + expf(-fmaxf(odds, -30))); }

static inline int rounded(float weight) { return rintf(fminf(fmaxf(weight * SCALE, -127), 127)); }

static inline void round_row(int feature) {
    const float *row = exact.rows[feature];
    int16_t words[LANES / 2];
    for (int lane = 0; lane < LANES / 2; lane++)
        words[lane] = rounded(row[lane]) + 128 + 256 * rounded(row[LANES / 2 + lane]);
    memcpy(&network.rows[feature], words, sizeof words);
}

static void learn(const Lesson *lesson) {
    Description seen;
    if (!describe(&lesson->position, &seen)) return;
    int placed = checkers(&lesson->position);
    float units[LANES] = {0}, steps[LANES], *to_odds = network.to_odds[placed],
          *to_work = network.to_work[placed];
    for (int slot = 0; slot < seen.listed; slot++)
        for (int lane = 0; lane < LANES; lane++) units[lane] += exact.rows[seen.features[slot]][lane];
    Guess guessed = network.bias[placed];
    for (int lane = 0; lane < LANES; lane++) {
        units[lane] = fmaxf(units[lane], 0);
        guessed.odds += units[lane] * to_odds[lane], guessed.work += units[lane] * to_work[lane];
    }
    /* The work matters only where there is a win to prove. */
    float odds_error = chance_of(guessed.odds) - lesson->chance;
    float work_error = 0.6f * sqrtf(lesson->chance) * fminf(fmaxf(guessed.work - lesson->work, -2), 2);
    float rate = 0.001f * pace;
    for (int lane = 0; lane < LANES; lane++) {
        steps[lane] = units[lane] > 0 ? odds_error * to_odds[lane] + work_error * to_work[lane] : 0;
        to_odds[lane] -= rate * odds_error * units[lane], to_work[lane] -= rate * work_error * units[lane];
    }
    network.bias[placed].odds -= 3 * rate * odds_error, network.bias[placed].work -= 3 * rate * work_error;
    for (int slot = 0; slot < seen.listed; slot++) {
        int feature = seen.features[slot];
        exact.errors[feature] += odds_error * odds_error + work_error * work_error;
        float step = pace * (0.0005f + 0.4f / sqrtf(900 + exact.errors[feature]));
        for (int lane = 0; lane < LANES; lane++) exact.rows[feature][lane] -= step * steps[lane];
        round_row(feature);
    }
}

static Result study(const Position *at, Node *node) {
    uint64_t before = positions;
    Result result = expand(at, node);
    Guess seen = result == FAILED ? (Guess){0, 0} : sum_up(node, positions - before);
    lessons[taught++ % LESSONS] = (Lesson){*at, result == FAILED ? 0 : chance_of(seen.odds), seen.work};
    for (int repeat = 0; repeat < REPEATS; repeat++)
        learn(&lessons[lrand48() % (taught < LESSONS ? taught : LESSONS)]);
    return result;
}

static const Reply *pick_reply(const Node *node, float keenness) {
    const Reply *best = NULL;
    float most = 0;
    for (const Reply *reply = node->replies; reply < node->replies + node->size; reply++) {
        float merit = noise() + keenness * (logf(reply->work) - reply->odds / 2);
        if (!best || merit > most) best = reply, most = merit;
    }
    return best;
}

static int pick_answer(const Answer *answers, int size, float blur, int but) {
    int best = but;
    float least = 1e9;
    for (int slot = 0; slot < size; slot++) {
        float price = answers[slot].price - blur * noise();
        if (answers[slot].pair != but && price < least) best = answers[slot].pair, least = price;
    }
    return best;
}

static Guess guess_at_first(int pair) {
    Position at = attack(&EMPTY, pair);
    Description seen;
    return describe(&at, &seen) ? guess(&seen, 1) : (Guess){0, 0};
}

static void play(const Answer *firsts) {
    Answer answers[2][MOST_MOVES * MOST_MOVES];
    Reply replies[2][MOST_MOVES];
    Node node = {.answers = answers[0], .replies = replies[0]},
         aside = {.answers = answers[1], .replies = replies[1]};
    Position at = attack(&EMPTY, pick_answer(firsts, PAIRS, 0.2f + pace * uniform(), -1));
    float keenness = 0.3f + 3 * uniform() * uniform();
    /* The first plies are few and slow to expand, so most games skip some of them. */
    for (int skipped = lrand48() % 4; skipped; skipped--) {
        int pair, winner;
        do pair = lrand48() % PAIRS;
        while (!(at.moves & BIT(pair)));
        Position next = defend(&at, pair);
        uint8_t size;
        if (list_answers(&next, answers[0], &size, &winner) != OPEN) return;
        at = attack(&next, pick_answer(answers[0], size, 0.3f, -1));
    }
    while (study(&at, &node) == OPEN) {
        const Reply *reply = pick_reply(&node, keenness);
        Position next = defend(&at, reply->pair);
        int pair = pick_answer(node.answers + reply->first, reply->size, 0.25f, -1);
        if (reply->size > 1) {
            /* The network must also know the moves that are not played. */
            at = attack(&next, pick_answer(node.answers + reply->first, reply->size,
                                           uniform() < 0.3f ? 10 : 1, pair));
            study(&at, &aside);
        }
        at = attack(&next, pair);
    }
}

static void start_afresh(void) {
    for (int feature = 0; feature < FEATURES; feature++)
        for (int lane = 0; lane < LANES; lane++) exact.rows[feature][lane] = 0.08f * (uniform() - 0.5f);
    for (int placed = 0; placed < CELLS; placed++) {
        network.bias[placed].work = 1 + 0.5f * (CELLS - placed);
        for (int lane = 0; lane < LANES; lane++)
            network.to_odds[placed][lane] = lane & 1 ? 0.35f : -0.35f,
            network.to_work[placed][lane] = lane & 2 ? 0.15f : -0.15f;
    }
}

static void save(const char *path) {
    char draft[4096];
    snprintf(draft, sizeof draft, "%s.part", path);
    FILE *file = fopen(draft, "wb");
    if (!file || !fwrite(&network, sizeof network, 1, file) || !fwrite(&exact, sizeof exact, 1, file) ||
        fclose(file) || rename(draft, path))
        perror(path), exit(1);
}

static void report(double spent) {
    bool shown[PAIRS] = {false};
    printf("%.0f s, %lu positions. Best first moves:", spent, (unsigned long)taught);
    for (int rank = 0; rank < 5; rank++) {
        int best = -1;
        for (int pair = 0; pair < PAIRS; pair++)
            if (!shown[pair] && (best < 0 || price_of(guess_at_first(pair)) < price_of(guess_at_first(best))))
                best = pair;
        Guess guessed = guess_at_first(best);
        printf(" %dx%d (%.0f%%, %.1e)", low_of[best], high_of[best], 100 * chance_of(guessed.odds),
               exp(guessed.work));
        shown[best] = true;
    }
    puts(""), fflush(stdout);
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("Usage: train NETWORK SECONDS\n", stderr), 2;
    set_up_network();
    madvise(&exact, sizeof exact, MADV_HUGEPAGE);
    FILE *file = fopen(argv[1], "rb");
    bool resumed = file && fread(&network, sizeof network, 1, file) && fread(&exact, sizeof exact, 1, file);
    if (resumed) {
        srand48(time(NULL)); /* So as not to play the same games again. */
    } else {
        start_afresh();
    }
    for (int feature = 0; feature < FEATURES; feature++) round_row(feature);
    double seconds = atof(argv[2]), spent = 0;
    for (double next_report = 10; spent < seconds; spent = (double)clock() / CLOCKS_PER_SEC) {
        pace = fmin(1, 0.03 + 1.5 * (1 - spent / seconds));
        Answer firsts[PAIRS];
        for (int pair = 0; pair < PAIRS; pair++)
            firsts[pair] = (Answer){.price = price_of(guess_at_first(pair)), .pair = pair};
        for (int game = 0; game < 100; game++) play(firsts);
        if (spent > next_report) save(argv[1]), report(spent), next_report += 10;
    }
    save(argv[1]), report(spent);
}
