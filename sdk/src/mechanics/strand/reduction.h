/* Block cyclic reduction (Buzbee, Golub and Nielson, 1970) of a symmetric block-tridiagonal system:
 * a chain of nodes with `width` unknowns each, in which a link joins each node to the next.
 *
 * Eliminating a chain from one end is serial, and leaves the vector unit idle. Here each level
 * instead eliminates every second node, FH_LANES at a time, which leaves a chain of half the
 * length. The first and the last node are never eliminated, so what remains in the end is the Schur
 * complement on them. It is Gaussian elimination in another order, and as stable.
 *
 * `width` is a constant in every call, so that all loops over it unroll. */
#ifndef SDK_STRAND_REDUCTION_H
#define SDK_STRAND_REDUCTION_H

#include "../wide_algebra.h"

#define UNROLLED _Pragma("GCC unroll 64")
#define EACH(index, count) UNROLLED for (int index = 0; index < (count); index++)

enum { MOST_WIDTH = 6, MOST_LEVELS = 40 };

/* Where things lie in a vector of nodes: the lower triangle of each one's own matrix, its load, and
 * its link, whose rows are its own and whose columns are the next node's. */
#define TRIANGLE(width) ((width) * ((width) + 1) / 2)
#define OWN(row, column) (TRIANGLE(row) + (column))
#define LOAD(width, row) (TRIANGLE(width) + (row))
#define LINK(width, row, column) (TRIANGLE(width) + (width) + (row) * (width) + (column))
#define NODE_SIZE(width) LINK(width, width, 0)

/* What an eliminated node leaves for finding its unknowns x from its neighbours':
 * L' x = FREE - LEFT x_before - RIGHT x_after, where L is at OWN. */
#define FREE(width, row) LOAD(width, row)
#define LEFT(width, row, column) LINK(width, row, column)
#define RIGHT(width, row, column) (LINK(width, row, column) + (width) * (width))
#define FACTOR_SIZE(width) (NODE_SIZE(width) + (width) * (width))

/* How many vectors hold this many nodes. */
FH_INLINE size_t vectors_for(size_t nodes) {
    return (nodes + FH_LANES - 1) / FH_LANES;
}

/* The memory is the nodes and the unknowns of the level in hand, and then each level's factors. */
typedef struct reduction {
    size_t links;
    fh_wide *nodes;
    fh_wide *unknowns;
    fh_wide *factors;
} reduction;

FH_INLINE reduction reduction_in(double *memory, size_t links, int width) {
    const size_t vectors = vectors_for(links + 1) + 2;
    fh_wide *nodes = (fh_wide *)memory;
    fh_wide *unknowns = nodes + vectors * (size_t)NODE_SIZE(width);
    return (reduction){links, nodes, unknowns, unknowns + vectors * (size_t)width};
}

/* The two ends of the chain, once all between them is eliminated. */
typedef struct chain_ends {
    double first[NODE_SIZE(MOST_WIDTH)];
    double last[LINK(MOST_WIDTH, 0, 0)];
} chain_ends;

/* L D L' of the nodes' matrices. `own` becomes L, and `pivots` the inverse of D, or zero outside
 * `exists`. */
FH_INLINE void factor(fh_wide *own, fh_mask exists, int width, fh_wide *pivots) {
    EACH(k, width) {
        pivots[k] = fh_where(exists, 1 / own[OWN(k, k)]);
        UNROLLED for (int row = width - 1; row > k; row--) {
            const fh_wide ratio = own[OWN(row, k)] * pivots[k];
            UNROLLED for (int column = k + 1; column <= row; column++) {
                own[OWN(row, column)] -= ratio * own[OWN(column, k)];
            }
            own[OWN(row, k)] = ratio;
        }
    }
}

/* The same for three unknowns, from the minors of an elimination without division (Bareiss, 1968).
 * It rounds alike, and no division waits for another. */
FH_INLINE void factor_three(fh_wide *own, fh_mask exists, fh_wide *pivots) {
    const fh_wide first = own[OWN(0, 0)];
    const fh_wide second = first * own[OWN(1, 1)] - own[OWN(1, 0)] * own[OWN(1, 0)];
    const fh_wide mixed = first * own[OWN(2, 1)] - own[OWN(2, 0)] * own[OWN(1, 0)];
    const fh_wide last = first * own[OWN(2, 2)] - own[OWN(2, 0)] * own[OWN(2, 0)];
    pivots[0] = fh_where(exists, 1 / first);
    const fh_wide per_second = fh_where(exists, 1 / second);
    pivots[1] = first * per_second;
    pivots[2] = fh_where(exists, first * second / (second * last - mixed * mixed));
    own[OWN(1, 0)] *= pivots[0];
    own[OWN(2, 0)] *= pivots[0];
    own[OWN(2, 1)] = mixed * per_second;
}

/* Eliminates the odd nodes of two vectors, and writes the even ones to `merged`. `passed` gets what
 * is to be added to the node after each. Lanes outside `has_odd` keep their links as they are. */
FH_INLINE void merge_pairs(const fh_wide *low, const fh_wide *high, fh_mask has_odd, int width,
                           fh_wide *factors, fh_wide *merged, fh_wide *passed) {
    fh_wide own[TRIANGLE(MOST_WIDTH)], pivots[MOST_WIDTH];
    fh_wide left[MOST_WIDTH][MOST_WIDTH], right[MOST_WIDTH][MOST_WIDTH + 1];

    EACH(i, TRIANGLE(width)) {
        own[i] = fh_odds(low[i], high[i]);
    }
    if (width == 3) {
        factor_three(own, has_odd, pivots);
    } else {
        factor(own, has_odd, width, pivots);
    }
    EACH(row, width) {
        EACH(k, row) {
            factors[OWN(row, k)] = own[OWN(row, k)];
        }
    }

    /* Forward substitution in its two links and its load, which is the last column of `right`. */
    EACH(row, width) {
        EACH(column, width) {
            left[row][column] =
                fh_evens(low[LINK(width, column, row)], high[LINK(width, column, row)]);
            right[row][column] =
                fh_odds(low[LINK(width, row, column)], high[LINK(width, row, column)]);
        }
        right[row][width] = fh_odds(low[LOAD(width, row)], high[LOAD(width, row)]);
        EACH(k, row) {
            EACH(column, width) {
                left[row][column] -= own[OWN(row, k)] * left[k][column];
            }
            EACH(column, width + 1) {
                right[row][column] -= own[OWN(row, k)] * right[k][column];
            }
        }
        factors[FREE(width, row)] = pivots[row] * right[row][width];
        EACH(column, width) {
            factors[LEFT(width, row, column)] = pivots[row] * left[row][column];
            factors[RIGHT(width, row, column)] = pivots[row] * right[row][column];
        }
    }

    /* The Schur complement on the two neighbours. Where there is no odd node the pivots are zero,
     * so `left` is still the link itself. */
    EACH(row, width) {
        fh_wide load = fh_evens(low[LOAD(width, row)], high[LOAD(width, row)]);
        fh_wide passed_load = fh_splat(0);
        EACH(k, width) {
            load -= left[k][row] * factors[FREE(width, k)];
            passed_load -= right[k][row] * factors[FREE(width, k)];
        }
        merged[LOAD(width, row)] = load;
        passed[LOAD(width, row)] = passed_load;
        EACH(column, row + 1) {
            fh_wide entry = fh_evens(low[OWN(row, column)], high[OWN(row, column)]);
            fh_wide passed_entry = fh_splat(0);
            EACH(k, width) {
                entry -= left[k][row] * factors[LEFT(width, k, column)];
                passed_entry -= right[k][row] * factors[RIGHT(width, k, column)];
            }
            merged[OWN(row, column)] = entry;
            passed[OWN(row, column)] = passed_entry;
        }
        EACH(column, width) {
            fh_wide entry = fh_where(~has_odd, left[column][row]);
            EACH(k, width) {
                entry -= left[k][row] * factors[RIGHT(width, k, column)];
            }
            merged[LINK(width, row, column)] = entry;
        }
    }
}

/* Reduces the chain whose nodes are in place, and overwrites them. The last node stays out of the
 * levels: what its neighbour passes on to it is gathered in `ends`, which may be null. */
FH_INLINE void reduce_chain(const reduction *of, int width, chain_ends *ends) {
    const size_t size = (size_t)NODE_SIZE(width);
    const int unlinked = LINK(width, 0, 0);
    if (ends) {
        const fh_wide *last = of->nodes + of->links / FH_LANES * size;
        EACH(i, unlinked) {
            ends->last[i] = last[i][of->links % FH_LANES];
        }
    }
    fh_wide *factors = of->factors;
    for (size_t links = of->links; links > 1; links = (links + 1) / 2) {
        const size_t vectors = vectors_for((links + 1) / 2);
        fh_wide passed[LINK(MOST_WIDTH, 0, 0)], last_passed[LINK(MOST_WIDTH, 0, 0)];
        fh_wide odd_numbers = 2 * fh_lane_numbers() + 1;
        EACH(i, unlinked) {
            passed[i] = fh_splat(0);
        }
        for (size_t v = 0; v < vectors; v++, factors += FACTOR_SIZE(width)) {
            const fh_wide *low = of->nodes + 2 * v * size;
            const fh_wide *high = (2 * v + 1) * FH_LANES < links ? low + size : low;
            fh_wide merged[NODE_SIZE(MOST_WIDTH)];
            EACH(i, unlinked) {
                last_passed[i] = passed[i];
            }
            merge_pairs(low, high, odd_numbers < (double)(int64_t)links, width, factors, merged,
                        passed);
            fh_wide *to = of->nodes + v * size;
            EACH(i, unlinked) {
                to[i] = merged[i] + fh_lanes_before(last_passed[i], passed[i]);
            }
            EACH(i, width * width) {
                to[unlinked + i] = merged[unlinked + i];
            }
            odd_numbers += 2 * FH_LANES;
        }
        if (ends && links % 2 == 0) {
            EACH(i, unlinked) {
                ends->last[i] += passed[i][(links / 2 - 1) % FH_LANES];
            }
        }
    }
    if (ends) {
        EACH(i, NODE_SIZE(width)) {
            ends->first[i] = of->nodes[i][0];
        }
    }
}

/* Given the unknowns of the first and the last node, finds those of all, level by level. Every lane
 * past the last node gets that node's. */
FH_INLINE void substitute_chain(const reduction *of, int width, const double *first,
                                const double *last) {
    size_t counts[MOST_LEVELS];
    size_t levels = 0;
    const fh_wide *factors = of->factors;
    for (size_t links = of->links; links > 1; links = (links + 1) / 2) {
        counts[levels++] = links;
        factors += vectors_for((links + 1) / 2) * (size_t)FACTOR_SIZE(width);
    }
    const size_t size = (size_t)width;
    EACH(i, width) {
        of->unknowns[i] = fh_choose(fh_lane_numbers() < 1, fh_splat(first[i]), fh_splat(last[i]));
    }

    /* From the last vector to the first, so that each level can take the place of the one above. */
    while (levels-- > 0) {
        const size_t links = counts[levels];
        const size_t vectors = vectors_for((links + 1) / 2);
        fh_wide following[MOST_WIDTH];
        EACH(i, width) {
            following[i] = of->unknowns[2 * vectors * size + (size_t)i] = fh_splat(last[i]);
        }
        for (size_t v = vectors; v-- > 0;) {
            factors -= FACTOR_SIZE(width);
            const fh_mask has_odd =
                2 * fh_lane_numbers() + (double)(int64_t)(2 * v * FH_LANES + 1) <
                (double)(int64_t)links;
            fh_wide before[MOST_WIDTH], after[MOST_WIDTH], odd[MOST_WIDTH];
            EACH(i, width) {
                before[i] = of->unknowns[v * size + (size_t)i];
                after[i] = fh_lanes_after(before[i], following[i]);
                following[i] = before[i];
            }
            UNROLLED for (int row = width - 1; row >= 0; row--) {
                fh_wide from_before = factors[FREE(width, row)], from_after = fh_splat(0);
                EACH(k, width) {
                    from_before -= factors[LEFT(width, row, k)] * before[k];
                    from_after += factors[RIGHT(width, row, k)] * after[k];
                }
                odd[row] = from_before - from_after;
                UNROLLED for (int k = width - 1; k > row; k--) {
                    odd[row] -= factors[OWN(k, row)] * odd[k];
                }
            }
            EACH(i, width) {
                const fh_wide between = fh_choose(has_odd, odd[i], fh_splat(last[i]));
                of->unknowns[2 * v * size + (size_t)i] = fh_woven_low(before[i], between);
                of->unknowns[(2 * v + 1) * size + (size_t)i] = fh_woven_high(before[i], between);
            }
        }
    }
}

#endif
