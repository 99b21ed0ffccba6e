/* A hash table from names, in any letter case, to pointers. A zeroed map is empty. */
#ifndef SDK_INTERNAL_CONTAINERS_NAME_MAP_H
#define SDK_INTERNAL_CONTAINERS_NAME_MAP_H

#include "arena.h"

typedef struct name_map {
    struct name_slot *slots;
    size_t count;
    size_t capacity;
} name_map;

/* Null if it is absent. */
void *name_map_find(const name_map *map, const char *name, size_t length);
void *name_map_get(const name_map *map, const char *name);

/* Adds or replaces. `name` must outlive the map. False when it is null or there is no memory. */
bool name_map_put(arena *from, name_map *map, const char *name, void *value);

#endif
