/* Memory that is handed out in pieces and freed at once. A zeroed arena is empty. */
#ifndef SDK_INTERNAL_CONTAINERS_ARENA_H
#define SDK_INTERNAL_CONTAINERS_ARENA_H

#include <fhsim/base.h>

typedef struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
    size_t total;
    /* A request has failed. As with ferror, work may go on and look at this once, at its end. */
    bool exhausted;
} arena;

/* Each gives zeroed memory, or null when there is none. */
void *arena_take(arena *from, size_t count, size_t size);
void *arena_take_padded(arena *from, size_t count, size_t size); /* To FH_PADDING doubles. */
void *arena_copy(arena *from, const void *items, size_t count, size_t size);
char *arena_text(arena *from, const char *text, size_t length);
char *arena_string(arena *from, const char *text);
char *arena_print(arena *from, const char *format, ...) FH_PRINTF(2, 3);

void arena_free(arena *whole);

/* Marks a local arena that is freed however its block is left: `SCOPED arena memory = {0};` */
#define SCOPED __attribute__((cleanup(arena_free)))

/* A growing array of pointers. A zeroed list is empty. */
typedef struct list {
    void **items;
    size_t count;
    size_t capacity;
} list;

/* False when `item` is null or there is no memory. */
bool list_add(arena *from, list *to, void *item);

/* Adds a new struct of `type`, with these initializers. */
#define list_add_new(from, to, type, ...)                                                          \
    list_add(from, to, arena_copy(from, &(type){__VA_ARGS__}, 1, sizeof(type)))

/* Null past the last. */
static inline void *list_at(const list *of, size_t index) {
    return index < of->count ? of->items[index] : NULL;
}

/* Declares `item` and loops over a list of pointers to `type`, which may grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH(type, item, of)                                                                   \
    for (size_t item##_at = 0, item##_on = 1; item##_on && item##_at < (of).count; item##_at++)    \
        for (type *item = (item##_on = 0, (of).items[item##_at]); !item##_on; item##_on = 1)

/* Drops the items for which `condition` is false, and keeps the order of the others. */
#define KEEP_IF(type, item, of, condition)                                                         \
    do {                                                                                           \
        size_t item##_kept = 0;                                                                    \
        FOR_EACH (type, item, of) {                                                                \
            (of).items[item##_kept] = item;                                                        \
            item##_kept += (condition);                                                            \
        }                                                                                          \
        (of).count = item##_kept;                                                                  \
    } while (0)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
