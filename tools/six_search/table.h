/* What has been proved about positions with the defender to move. No two positions can be confused: the
   hash is one to one, and the bits of it that an entry leaves out are those that chose its bucket. */
#include <stdint.h>

typedef enum { FAILED, WON, OPEN } Result;
enum { BUCKET = 8 };
enum { TABLE_CHECKERS = 25 }; /* Later positions are quicker to prove again than to fetch. */

static uint64_t (*table)[BUCKET]; /* An entry is 56 bits of the hash, 7 of effort and one of result. */
static int table_bits;            /* At least 8, or 0 for no table. */

static inline uint64_t hash(uint64_t key) {
    key *= 0x2545F4914F6CDD1D;
    return (key ^ key >> 32) * 0x5851F42D4C957F2D;
}

static inline uint64_t *bucket_of(uint64_t key) { return table[hash(key) >> (64 - table_bits)]; }

static inline int is_kept(int placed) { return table_bits && placed <= TABLE_CHECKERS; }

static inline void prefetch(uint64_t key, int placed) {
    if (is_kept(placed)) __builtin_prefetch(bucket_of(key));
}

static inline uint64_t entry_of(uint64_t key) {
    uint64_t *bucket = bucket_of(key), wanted = hash(key) << 8, found = 0;
    for (int slot = 0; slot < BUCKET; slot++) found |= (bucket[slot] ^ wanted) < 256 ? bucket[slot] : 0;
    return found;
}

static inline Result recall(uint64_t key, int placed) {
    uint64_t entry = is_kept(placed) ? entry_of(key) : 0;
    return entry ? entry & 1 : OPEN;
}

/* The bits in the number of positions that the proof took, or 0 if it isn't kept. */
static inline int effort_of(uint64_t key) { return (uint8_t)entry_of(key) >> 1; }

/* Replaces the entry that took the least effort. */
static inline void remember(uint64_t key, int placed, Result result, uint64_t spent) {
    if (!is_kept(placed)) return;
    uint64_t *bucket = bucket_of(key);
    int least = 0;
    for (int slot = 1; slot < BUCKET; slot++)
        if ((uint8_t)bucket[slot] < (uint8_t)bucket[least]) least = slot;
    bucket[least] = hash(key) << 8 | (64 - __builtin_clzll(spent | 1)) << 1 | result;
}
