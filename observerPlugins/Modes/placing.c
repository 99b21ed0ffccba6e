/* Where a mode lies, by its participation factors (Perez-Arriaga, Verghese and Schweppe, 1982).
 *
 * A state's factor is the product of its parts in the left and the right eigenvector, and all of
 * them sum to 1. Without damping, that is its share of the mode's kinetic energy. So a light line
 * that follows a heavy hull counts for little, however far it moves. */
#include "modes.h"

#include <fhsim/mechanics/algebra.h>
#include <fhsim/names.h>

#include <string.h>

/* The left eigenvector comes from inverse iteration, with a shift this near the eigenvalue. It
 * stays so far from twins that it is equally near them all, and so keeps their blend. */
static const double nearness = 1e-6;
enum { ROUNDS = 3 };

static double largest_of(const study *of, const double complex *vector) {
    double largest = 0;
    for (size_t i = 0; i < of->order; i++) {
        largest = fmax(largest, fabs(creal(vector[i])) + fabs(cimag(vector[i])));
    }
    return largest;
}

/* Leaves it in `scratch`, scaled so that its product with the shape is 1. */
static fh_status find_left_vector(study *of, const mode *found, double spread) {
    double complex *left = of->scratch;
    FH_TRY(factor_shifted(of, &of->left,
                          found->value + fmax(nearness * cabs(found->value), 20 * spread)));
    for (size_t i = 0; i < of->order; i++) {
        left[i] = conj(found->shape[i]);
    }
    for (int round = 0; round < ROUNDS; round++) {
        fh_lu_solve(of->left.lu, (double *)left);
        const double factor = 1 / largest_of(of, left);
        for (size_t i = 0; i < of->order; i++) {
            left[i] *= factor;
        }
    }
    double complex product = 0;
    for (size_t i = 0; i < of->order; i++) {
        product += left[i] * found->shape[i];
    }
    const double complex factor = 1 / product;
    for (size_t i = 0; i < of->order; i++) {
        left[i] *= factor;
    }
    return FH_OK;
}

static double factor_of(const study *of, const mode *found, size_t state) {
    return creal(of->scratch[state] * found->shape[state]);
}

/* The factor of a direction in the position that starts at `first`, with that of its velocity. */
static double factor_along(const study *of, const mode *found, size_t first,
                           const double *direction, size_t width) {
    const size_t pairs = of->system->pair_count;
    double sum = 0;
    for (size_t half = 0; half < (first < pairs ? 2 : 1); half++) {
        double complex left = 0, right = 0;
        for (size_t c = 0; c < width; c++) {
            left += direction[c] * of->scratch[first + half * pairs + c];
            right += direction[c] * found->shape[first + half * pairs + c];
        }
        sum += creal(left * right);
    }
    return sum;
}

static const char *const body_motions[] = {"surge", "sway", "heave", "roll", "pitch", "yaw"};

/* A vessel keeps its heading with its position, and its other angles in states of their own. */
static bool is_heading(const state_note *note) {
    return note->role.kind == FH_STATE_ROLE_ANGLE && note->role.component_count == 1 &&
           note->role.first_component > 0;
}

static const char *name_of_state(const state_note *note) {
    for (size_t i = 0; i < FH_LENGTH(body_motions); i++) {
        if (fh_same_name(note->port->field->name, body_motions[i])) {
            return body_motions[i];
        }
    }
    return note->port->field->name;
}

/* The attitude of the object whose states these are; false if it cannot turn. */
static bool find_attitude(const study *of, const fh_context *object, fh_quat *attitude) {
    for (size_t i = 0; i < of->order; i++) {
        const state_note *note = &of->states[i];
        const double *values = of->system->states + i;
        if (note->owner == object && note->role.kind == FH_STATE_ROLE_ROTATION) {
            *attitude = fh_quat_from(values);
            return true;
        }
        if (note->owner == object && is_heading(note)) {
            *attitude = (fh_quat){cos(*values / 2), {0, 0, sin(*values / 2)}};
            return true;
        }
    }
    return false;
}

typedef struct choice {
    const char *name;
    double factor;
} choice;

static void offer(choice *best, const char *name, double factor) {
    if (!best->name || factor > best->factor) {
        *best = (choice){name, factor};
    }
}

/* The motions of a body that turns are named in its own axes. */
static void offer_body_motions(const study *of, const mode *found, size_t state, fh_quat attitude,
                               choice *best) {
    const fh_state_role *role = &of->states[state].role;
    if (role->kind == FH_STATE_ROLE_ANGLE) {
        offer(best, "yaw", factor_along(of, found, state, &(double){1}, 1));
        return;
    }
    for (size_t axis = 0; axis < 3 && axis < role->component_count; axis++) {
        double direction[4] = {0};
        direction[axis] = 1;
        const fh_vec3 unit = fh_vec3_from(direction);
        if (role->kind == FH_STATE_ROLE_BODY) {
            fh_vec3_to(direction, fh_apply(fh_rotation_of(attitude), unit));
        } else {
            fh_quat_to(direction, fh_quat_product(attitude, (fh_quat){0, unit}));
        }
        offer(best, body_motions[role->kind == FH_STATE_ROLE_BODY ? axis : axis + 3],
              factor_along(of, found, state, direction, role->component_count));
    }
}

static const char *name_motion(const study *of, const mode *found) {
    static const char *const directions[] = {"north", "east", "down"};
    const size_t pairs = of->system->pair_count;
    fh_quat attitude = {.w = 1};
    const bool turns = find_attitude(of, found->object, &attitude);
    double sums[3] = {0, 0, 0};
    choice best = {0};
    for (size_t i = 0; i < of->order; i++) {
        const state_note *note = &of->states[i];
        const fh_state_role_kind kind = note->role.kind;
        const size_t axis = note->component - note->role.first_component;
        if (note->owner != found->object || kind == FH_STATE_ROLE_MEMORY) {
            continue;
        }
        if (turns &&
            (kind == FH_STATE_ROLE_BODY || kind == FH_STATE_ROLE_ROTATION || is_heading(note))) {
            if (axis == 0 && (i < pairs || i >= 2 * pairs)) {
                offer_body_motions(of, found, i, attitude, &best);
            }
        } else if ((kind == FH_STATE_ROLE_BODY || kind == FH_STATE_ROLE_NODES) && axis < 3) {
            sums[axis] += factor_of(of, found, i);
        } else {
            offer(&best, name_of_state(note), (i < 2 * pairs ? 2 : 1) * factor_of(of, found, i));
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        offer(&best, directions[axis], sums[axis]);
    }
    return best.name;
}

fh_status place_mode(study *of, mode *found, double spread) {
    FH_TRY(find_left_vector(of, found, spread));
    double motion = 0;
    for (size_t i = 0; i < of->order; i++) {
        motion += of->states[i].role.kind == FH_STATE_ROLE_MEMORY ? 0 : factor_of(of, found, i);
    }
    if (!(motion > 0.5)) {
        return FH_RETRY;
    }

    /* An object's states lie in a few runs, so each run is summed and then added to its object's.
     */
    double *sums = (double *)(of->scratch + of->order);
    memset(sums, 0, of->order * sizeof *sums);
    size_t first = 0, best = 0; /* Each object's sum is kept at its first state. */
    for (size_t i = 0; i < of->order; i++) {
        const state_note *note = &of->states[i];
        if (!note->owner || note->role.kind == FH_STATE_ROLE_MEMORY) {
            continue;
        }
        if (of->states[first].owner != note->owner) {
            for (first = 0; of->states[first].owner != note->owner; first++) {
            }
        }
        sums[first] += factor_of(of, found, i);
    }
    for (size_t i = 0; i < of->order; i++) {
        best = sums[i] > sums[best] ? i : best;
    }
    found->object = of->states[best].owner;
    found->share = sums[best] / motion;
    found->motion = name_motion(of, found);
    return FH_OK;
}

double movement_of(const study *of, const double complex *shape, size_t state) {
    const size_t pairs = of->system->pair_count;
    const fh_state_role_kind kind = of->states[state].role.kind;
    if (state >= pairs && (!kind || kind == FH_STATE_ROLE_MEMORY || state < 2 * pairs)) {
        return 0;
    }
    return (kind == FH_STATE_ROLE_ROTATION ? 2 : 1) * cabs(shape[state]);
}

/* Any blend of the modes of one eigenvalue is a mode too. Gauss and Jordan's elimination picks
 * those that leave each other's largest movement still: surge and sway, and not two circles. */
void separate_twins(const study *of, mode *first, size_t count) {
    /* Rounding splits a repeated eigenvalue by far more than it moves their mean. */
    double complex mean = 0;
    for (const mode *each = first; each < first + count; each++) {
        mean += each->value / (double)count;
    }
    for (mode *own = first; own < first + count && count > 1; own++) {
        own->value = mean;
        size_t pivot = 0;
        double largest = 0;
        for (size_t i = 0; i < of->order; i++) {
            const double weight = of->states[i].role.kind == FH_STATE_ROLE_BODY ? 10 : 1;
            const double size = weight * movement_of(of, own->shape, i);
            if (size > largest) {
                largest = size;
                pivot = i;
            }
        }
        for (mode *other = first; other < first + count && largest > 0; other++) {
            const double complex part = other == own ? 0 : other->shape[pivot] / own->shape[pivot];
            for (size_t i = 0; i < of->order; i++) {
                other->shape[i] -= part * own->shape[i];
            }
        }
    }
}
