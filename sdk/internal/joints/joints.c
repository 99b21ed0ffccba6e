/* Assembles and solves the system of the bodies. */
#include "joints.h"

#include "block_lu.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* The most unknowns of an element's end. */
enum { MOST_END_FREEDOMS = 6 };

static size_t row_length(const joints *self, const member *body) {
    return self->matrix.starts[body->first_row + 1] - self->matrix.starts[body->first_row];
}

static void add_body(joints *self, const member *body) {
    double *values = self->matrix.values + body->places[0];
    for (size_t row = 0; row < body->unknowns; row++, values += row_length(self, body)) {
        self->solution[body->first_row + row] += body->condensate.load[row];
        for (size_t column = 0; column < body->unknowns; column++) {
            values[column] += body->condensate.matrix[row * body->unknowns + column];
        }
    }
    for (size_t row = body->unknowns; row < body->rows; row++, values += row_length(self, body)) {
        values[row] = 1;
    }
}

/* What a body adds to the equation of one of its group. */
static void add_to_partner(joints *self, const member *body, size_t index) {
    const member *partner = body->partners[index];
    double *values = self->matrix.values + body->places[1 + index];
    for (size_t row = 0; row < partner->unknowns; row++, values += row_length(self, partner)) {
        for (size_t i = 0; i < 6; i++) {
            const double motion = partner->condensate.group_motion[i * partner->unknowns + row];
            const double *entries =
                body->condensate.group_matrix + (6 * index + i) * body->unknowns;
            self->solution[partner->first_row + row] +=
                motion * body->condensate.group_load[6 * index + i];
            for (size_t column = 0; column < body->unknowns; column++) {
                values[column] += motion * entries[column];
            }
        }
    }
}

/* How unknown `row` of an end moves with each of its body's `freedoms`. */
INLINE const double *motion_row(const joint *end, size_t row, size_t freedoms) {
    if (row < 3) {
        return end->motion + row * freedoms;
    }
    return end->body->condensate.angular_motion + (row - 3) * freedoms;
}

/* Adds the block between two ends, which their motions turn into the bodies' degrees of freedom.
 * The sizes are constants in the call for two points, so that its loops unroll. */
INLINE void add_block(joints *self, const member *element, size_t end, size_t far, size_t width,
                      size_t rows, size_t columns) {
    const joint *own = &element->joints[end], *other = &element->joints[far];
    const double *block = element->condensate.matrix + width * (end * element->unknowns + far);
    double *values = self->matrix.values + element->places[end * element->joint_count + far];
    const size_t stride = row_length(self, own->body);
    for (size_t row = 0; row < rows; row++) {
        double turned[MOST_END_FREEDOMS] = {0};
        double load = 0;
#pragma GCC unroll 3
        for (size_t i = 0; i < width; i++) {
            const double motion = motion_row(own, i, rows)[row];
            load += motion * element->condensate.load[width * end + i];
#pragma GCC unroll 3
            for (size_t k = 0; k < width; k++) {
                turned[k] += motion * block[i * element->unknowns + k];
            }
        }
#pragma GCC unroll 3
        for (size_t column = 0; column < columns; column++) {
            double sum = 0;
#pragma GCC unroll 3
            for (size_t k = 0; k < width; k++) {
                sum += turned[k] * motion_row(other, k, columns)[column];
            }
            values[row * stride + column] += sum;
        }
        if (far == end) {
            self->solution[own->body->first_row + row] += load;
        }
    }
}

static void add_element(joints *self, const member *element) {
    const size_t width = end_width(element);
    for (size_t end = 0; end < element->joint_count; end++) {
        const member *own = element->joints[end].body;
        for (size_t far = 0; own && far < element->joint_count; far++) {
            const member *other = element->joints[far].body;
            if (other && width == 3 && own->unknowns == 3 && other->unknowns == 3) {
                add_block(self, element, end, far, 3, 3, 3);
            } else if (other) {
                add_block(self, element, end, far, width, own->unknowns, other->unknowns);
            }
        }
    }
}

static void hand_back(const joints *self, const member *to) {
    if (is_body(to)) {
        for (size_t i = 0; i < to->unknowns; i++) {
            to->changes[i] = self->solution[to->first_row + i];
        }
        return;
    }
    const size_t width = end_width(to);
    for (size_t end = 0; end < to->joint_count; end++) {
        const member *body = to->joints[end].body;
        for (size_t i = 0; body && i < width; i++) {
            const double *motion = motion_row(&to->joints[end], i, body->unknowns);
            double sum = 0;
            for (size_t k = 0; k < body->unknowns; k++) {
                sum += motion[k] * self->solution[body->first_row + k];
            }
            to->changes[width * end + i] = sum;
        }
    }
}

/* Gaussian elimination of a full matrix. Mass, damping and stiffness make it definite, so it needs
 * no exchange of rows. The diagonal is left as the inverses of the pivots. */
INLINE fh_status solve_full(size_t order, double *matrix, double *vector) {
#pragma GCC unroll 3
    for (size_t k = 0; k < order; k++) {
        double *pivots = matrix + k * order;
        const double inverse = 1 / pivots[k];
        if (!isfinite(inverse)) {
            return FH_RETRY;
        }
        pivots[k] = inverse;
        for (size_t row = k + 1; row < order; row++) {
            double *entries = matrix + row * order;
            const double ratio = entries[k] * inverse;
            for (size_t column = k + 1; column < order; column++) {
                entries[column] -= ratio * pivots[column];
            }
            vector[row] -= ratio * vector[k];
        }
    }
#pragma GCC unroll 3
    for (size_t k = order; k-- > 0;) {
        const double value = vector[k] * matrix[k * order + k];
        vector[k] = value;
        for (size_t row = 0; row < k; row++) {
            vector[row] -= matrix[row * order + k] * value;
        }
    }
    return FH_OK;
}

fh_status solve_joints(joints *self) {
    const size_t order = self->matrix.order;
    const member *const end = self->members + self->all_count;
    memset(self->solution, 0, (order + self->matrix.starts[order]) * sizeof(double));
    for (const member *each = self->members; each < end; each++) {
        if (is_body(each)) {
            add_body(self, each);
            for (size_t i = 0; i < each->group_count; i++) {
                if (each->partners[i]) {
                    add_to_partner(self, each, i);
                }
            }
        } else if (each->condensate.is_joined) {
            add_element(self, each);
        }
    }
    if (!self->is_full) {
        FH_TRY(solve_in_blocks(&self->matrix, self->solution, self->scratch));
    } else if (order == 3) {
        FH_TRY(solve_full(3, self->matrix.values, self->solution)); /* One point, unrolled. */
    } else {
        FH_TRY(solve_full(order, self->matrix.values, self->solution));
    }
    for (const member *each = self->members; each < end; each++) {
        if (each->condensate.is_joined) {
            hand_back(self, each);
        }
    }
    return FH_OK;
}
