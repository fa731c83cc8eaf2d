/* Loaded into the bot with LD_PRELOAD by slow_disk.py: makes the database's files feel like a slow disk.
 *
 * A read is slow unless the system's cache would have served it, which is when this process has already
 * read or written that page. With EVERY_READ=1 there is no such cache.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PAGE = 4096, MOST_PAGES = 1 << 20 };
static char cached[2][MOST_PAGES];

/* The cache's flags for the database or its log, or NULL for any other file. */
static char *pages_of(int file) {
    char link[32], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (readlink(link, path, sizeof path - 1) < 0 || !strstr(path, "/factorline.db")) return NULL;
    return cached[strstr(path, ".db-wal") != NULL];
}

/* Puts the range in the cache, and says whether all of it was there before. */
static int touch(char *pages, off64_t start, size_t size) {
    int warm = 1;
    for (off64_t page = start / PAGE; page * PAGE < start + (off64_t)size; page++) {
        warm &= page < MOST_PAGES && pages[page];
        if (page < MOST_PAGES) pages[page] = 1;
    }
    return warm;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

#define SLOW_READ(name, offset)                                                     \
    ssize_t name(int file, void *into, size_t size, offset start) {                 \
        char *pages = pages_of(file);                                               \
        if (pages && (!touch(pages, start, size) || EVERY_READ)) usleep(READ_MICROS); \
        return REAL(name)(file, into, size, start);                                 \
    }

#define CACHED_WRITE(name, offset)                                        \
    ssize_t name(int file, const void *from, size_t size, offset start) { \
        char *pages = pages_of(file);                                     \
        if (pages) touch(pages, start, size);                             \
        return REAL(name)(file, from, size, start);                       \
    }

#define SLOW_SYNC(name)          \
    int name(int file) {         \
        usleep(SYNC_MICROS);     \
        return REAL(name)(file); \
    }

SLOW_READ(pread, off_t)
SLOW_READ(pread64, off64_t)
CACHED_WRITE(pwrite, off_t)
CACHED_WRITE(pwrite64, off64_t)
SLOW_SYNC(fsync)
SLOW_SYNC(fdatasync)
