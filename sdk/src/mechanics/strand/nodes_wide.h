/* Between the states, which hold only the inner nodes, and vectors of FH_LANES nodes. Every load is
 * of a whole aligned vector, and neighbours come from shifting lanes: an unaligned load would stall
 * on numbers that were just stored. */
#ifndef SDK_STRAND_NODES_WIDE_H
#define SDK_STRAND_NODES_WIDE_H

#include "../seabed_wide.h"
#include "parts.h"

FH_INLINE fh_wide node_numbers(size_t first) {
    return fh_lane_numbers() + (double)(int64_t)first;
}

/* Reads a state's array from end A on, a vector at a time. */
typedef struct node_reader {
    const double *values;
    size_t stride;
    size_t segments;
    fh_wide3 last;
} node_reader;

/* The nodes from `first` on, with `at_b` for end B and all after it. `last` starts as end A. */
FH_INLINE fh_wide3 read_nodes(node_reader *from, size_t first, const double at_b[3]) {
    const fh_wide3 next =
        first + 1 < from->segments ? fh_load3(from->values + first, from->stride) : fh_zero3();
    const fh_wide3 nodes = fh_before3(from->last, next);
    from->last = next;
    if (first + FH_LANES <= from->segments) {
        return nodes;
    }
    return fh_choose3(node_numbers(first) < (double)(int64_t)from->segments, nodes,
                      fh_splat3(at_b));
}

/* Writes the inner nodes after node `first` to a state's array, given two vectors from there on. */
FH_INLINE void write_nodes(double *values, size_t stride, size_t segments, size_t first,
                           fh_wide3 low, fh_wide3 high) {
    fh_wide3 inner = fh_after3(low, high);
    if (first + FH_LANES >= segments) {
        inner = fh_where3(node_numbers(first + 1) < (double)(int64_t)segments, inner);
    }
    fh_store3(values + first, stride, inner);
}

#endif
