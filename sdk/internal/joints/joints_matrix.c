/* Lays out the matrix of the bodies. */
#include "block_lu.h"
#include "joints.h"

#include <stdlib.h>

/* Up to this order, a full elimination takes less time than a sparse one's bookkeeping. */
enum { MOST_FULL_ORDER = 15 };

/* Where two bodies meet in the matrix, and who wants to know. Nobody does where only the
 * elimination fills it. */
typedef struct block {
    const member *row;
    const member *column;
    size_t *place;
} block;

static int compare(size_t one, size_t other, size_t next_one, size_t next_other) {
    return one != other ? (one > other) - (one < other)
                        : (next_one > next_other) - (next_one < next_other);
}

static int compare_blocks(const void *first, const void *second) {
    const block *one = first, *other = second;
    return compare(one->row->first_row, other->row->first_row, one->column->first_row,
                   other->column->first_row);
}

static int compare_couplings(const void *first, const void *second) {
    const coupling *one = first, *other = second;
    return compare(one->one, other->one, one->other, other->other);
}

static block block_at(const member *of, size_t i) {
    if (is_body(of)) {
        return (block){i == 0 ? of : of->partners[i - 1], of, &of->places[i]};
    }
    return (block){of->joints[i / of->joint_count].body, of->joints[i % of->joint_count].body,
                   &of->places[i]};
}

/* With null `blocks` it only counts them. */
static size_t list_blocks(const joints *self, block *blocks) {
    size_t count = 0;
    for (const member *each = self->members; each < self->members + self->all_count; each++) {
        for (size_t i = 0; i < place_count(each); i++) {
            const block found = block_at(each, i);
            if (found.row && found.column && blocks) {
                blocks[count] = found;
            }
            count += found.row && found.column;
        }
    }
    return count;
}

/* Lays out the rows of the body whose sorted blocks are given. */
static void lay_out_rows(const block *blocks, size_t count, size_t *starts, size_t *columns) {
    const member *body = blocks->row;
    size_t next = starts[body->first_row];
    for (size_t row = body->first_row; row < body->first_row + body->rows; row++) {
        for (size_t i = 0; i < count; i++) {
            const member *other = blocks[i].column;
            for (size_t k = 0; k < other->rows && (i == 0 || other != blocks[i - 1].column); k++) {
                columns[next++] = other->first_row + k;
            }
            if (row == body->first_row && blocks[i].place) {
                *blocks[i].place = next - other->rows;
            }
        }
        starts[row + 1] = next;
    }
}

static void lay_out_full(const block *blocks, size_t count, size_t order, size_t *starts) {
    for (size_t row = 0; row <= order; row++) {
        starts[row] = row * order;
    }
    for (size_t i = 0; i < count; i++) {
        *blocks[i].place = blocks[i].row->first_row * order + blocks[i].column->first_row;
    }
}

/* The bodies take their rows in the `sequence` of their numbers, or without one as they come. */
static size_t number_rows(const joints *self, const size_t *sequence) {
    size_t order = 0;
    for (size_t i = 0; i < self->all_count; i++) {
        member *each = &self->members[sequence ? sequence[i] : i];
        each->first_row = order;
        each->rows = is_body(each) ? each->unknowns : 0;
        each->rows = sequence ? (each->rows + 2) / 3 * 3 : each->rows;
        order += each->rows;
    }
    return order;
}

/* The numbers after the pattern are the scratch of solve_in_blocks. */
static size_t *allocate_matrix(fh_context *context, joints *self, size_t order, size_t entries) {
    size_t *starts =
        fh_reserve(context, &self->buffers[4], 2 * order + 1 + entries, sizeof(size_t));
    self->solution = fh_reserve(context, &self->buffers[5], order + entries, sizeof(double));
    if (!starts || !self->solution) {
        return NULL;
    }
    self->matrix = (fh_sparse){order, starts, starts + order + 1, self->solution + order};
    self->scratch = starts + order + 1 + entries;
    return starts;
}

static fh_status refuse_size(fh_context *context) {
    return fh_fail(context, "there is not enough memory for the system of the bodies");
}

static bool order_bodies(const joints *self, const block *blocks, size_t count,
                         elimination_order *order) {
    coupling *given = calloc(2 * count + 1, sizeof *given);
    if (!given) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const size_t row = (size_t)(blocks[i].row - self->members);
        const size_t column = (size_t)(blocks[i].column - self->members);
        given[2 * i] = (coupling){row, column};
        given[2 * i + 1] = (coupling){column, row};
    }
    qsort(given, 2 * count, sizeof *given, compare_couplings);
    const bool is_ordered = order_elimination(self->all_count, given, 2 * count, order);
    free(given);
    return is_ordered;
}

/* `blocks` has room for those that are filled in. */
static fh_status lay_out_sparse(fh_context *context, joints *self, block *blocks, size_t count,
                                const elimination_order *chosen) {
    const size_t order = number_rows(self, chosen->sequence);
    size_t entries = 0; /* At most. */
    for (size_t i = 0; i < chosen->coupling_count; i++) {
        const member *one = &self->members[chosen->couplings[i].one];
        const member *other = &self->members[chosen->couplings[i].other];
        blocks[count++] = (block){one, other, NULL};
        blocks[count++] = (block){other, one, NULL};
    }
    for (size_t i = 0; i < count; i++) {
        entries += blocks[i].row->rows * blocks[i].column->rows;
    }
    size_t *starts = allocate_matrix(context, self, order, entries);
    if (!starts) {
        return FH_FAIL;
    }
    qsort(blocks, count, sizeof(block), compare_blocks);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && blocks[end].row == blocks[first].row) {
            end++;
        }
        lay_out_rows(blocks + first, end - first, starts, starts + order + 1);
    }
    return FH_OK;
}

static fh_status lay_out_blocks(fh_context *context, joints *self, block **blocks, size_t count) {
    const size_t order = number_rows(self, NULL);
    self->is_full = order <= MOST_FULL_ORDER;
    if (self->is_full) {
        size_t *starts = allocate_matrix(context, self, order, order * order);
        if (!starts) {
            return FH_FAIL;
        }
        lay_out_full(*blocks, count, order, starts);
        return FH_OK;
    }
    elimination_order chosen = {0};
    block *grown = NULL;
    if (order_bodies(self, *blocks, count, &chosen)) {
        grown = realloc(*blocks, (count + 2 * chosen.coupling_count + 1) * sizeof *grown);
    }
    *blocks = grown ? grown : *blocks;
    const fh_status status =
        grown ? lay_out_sparse(context, self, grown, count, &chosen) : refuse_size(context);
    free(chosen.sequence);
    free(chosen.couplings);
    return status;
}

fh_status lay_out_joints(fh_context *context, joints *self) {
    block *blocks = calloc(list_blocks(self, NULL) + 1, sizeof *blocks);
    if (!blocks) {
        return refuse_size(context);
    }
    const size_t count = list_blocks(self, blocks);
    const fh_status status = lay_out_blocks(context, self, &blocks, count);
    free(blocks);
    return status;
}
