#include "name_map.h"

#include <fhsim/names.h>
#include <internal/hash.h>

#include <string.h>

typedef struct name_slot {
    const char *name;
    void *value;
} name_slot;

/* The slot that holds the name, or the empty one where it belongs. */
static name_slot *slot_for(const name_map *map, const char *name, size_t length) {
    uint64_t hash = FIRST_HASH;
    for (size_t i = 0; i < length; i++) {
        const unsigned char letter = fh_folded(name, i);
        hash = hash_bytes(hash, &letter, 1);
    }
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || fh_is_name(name, length, slot->name)) {
            return slot;
        }
    }
}

void *name_map_find(const name_map *map, const char *name, size_t length) {
    return map->capacity ? slot_for(map, name, length)->value : NULL;
}

void *name_map_get(const name_map *map, const char *name) {
    return name_map_find(map, name, strlen(name));
}

static bool grow(arena *from, name_map *map) {
    name_map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 4};
    larger.slots = arena_take(from, larger.capacity, sizeof *larger.slots);
    if (!larger.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        const name_slot *slot = &map->slots[i];
        if (slot->name) {
            *slot_for(&larger, slot->name, strlen(slot->name)) = *slot;
        }
    }
    *map = larger;
    return true;
}

bool name_map_put(arena *from, name_map *map, const char *name, void *value) {
    if (!name) {
        return false;
    }
    name_slot *slot = map->capacity ? slot_for(map, name, strlen(name)) : NULL;
    if (!slot || !slot->name) {
        if (4 * map->count >= 3 * map->capacity && !grow(from, map)) {
            return false;
        }
        slot = slot_for(map, name, strlen(name));
        map->count++;
    }
    *slot = (name_slot){name, value};
    return true;
}
