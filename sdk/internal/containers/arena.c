#include "arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__) || defined(BLOCK_FOR_EACH_PIECE)
/* So that the sanitizer sees the bounds of each piece, and a test can refuse each. */
enum { SMALLEST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { SMALLEST_BLOCK = 1024, LARGEST_BLOCK = 1 << 20 };
#endif

typedef struct arena_block {
    struct arena_block *previous;
} arena_block;

static char *align_up(char *address, size_t alignment) {
    return address + (-(uintptr_t)address & (alignment - 1));
}

static void *take(arena *from, size_t count, size_t size, size_t alignment) {
    if (size != 0 && count > SIZE_MAX / 4 / size) {
        from->exhausted = true;
        return NULL;
    }
    const size_t bytes = (count * size + alignment - 1) & ~(alignment - 1);
    const size_t needed = bytes + alignment;
    if (needed > from->left) {
        /* Blocks grow with the arena; a large piece gets a block to itself. */
        size_t usual = from->total / 2 > LARGEST_BLOCK ? LARGEST_BLOCK : from->total / 2;
        usual = usual > SMALLEST_BLOCK ? usual : SMALLEST_BLOCK;
        arena_block *block = calloc(1, sizeof *block + (needed > usual ? needed : usual));
        if (!block) {
            from->exhausted = true;
            return NULL;
        }
        block->previous = from->blocks;
        from->blocks = block;
        if (needed > usual) {
            return align_up((char *)(block + 1), alignment);
        }
        from->next = (char *)(block + 1);
        from->left = usual;
        from->total += usual;
    }
    char *piece = align_up(from->next, alignment);
    from->left -= (size_t)(piece - from->next) + bytes;
    from->next = piece + bytes;
    return piece;
}

void *arena_take(arena *from, size_t count, size_t size) {
    return take(from, count, size,
                size % _Alignof(max_align_t) ? sizeof(double) : _Alignof(max_align_t));
}

void *arena_take_padded(arena *from, size_t count, size_t size) {
    return take(from, count, size, FH_PADDING * sizeof(double));
}

void *arena_copy(arena *from, const void *items, size_t count, size_t size) {
    void *copy = arena_take(from, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(arena *from, const char *text, size_t length) {
    char *copy = take(from, length + 1, 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *arena_string(arena *from, const char *text) {
    return arena_text(from, text, strlen(text));
}

char *arena_print(arena *from, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : take(from, (size_t)length + 1, 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void arena_free(arena *whole) {
    /* The arena may lie in one of its own blocks. */
    arena_block *block = whole->blocks;
    *whole = (arena){0};
    while (block) {
        arena_block *previous = block->previous;
        free(block);
        block = previous;
    }
}

bool list_add(arena *from, list *to, void *item) {
    if (item && to->count == to->capacity) {
        const size_t capacity = to->capacity ? 2 * to->capacity : 2;
        void **items = arena_take(from, capacity, sizeof *items);
        if (!items) {
            return false;
        }
        for (size_t i = 0; i < to->count; i++) {
            items[i] = to->items[i];
        }
        *to = (list){items, to->count, capacity};
    }
    if (item) {
        to->items[to->count++] = item;
    }
    return item != NULL;
}
