/* What each state's errors are measured against: its range, its mesh and its memory. */
#include <fhsim/accuracy.h>
#include <fhsim/mechanics/structure.h>

/* A body whose own modes are within this factor of a mesh's is a junction of its lines. It is as
 * light as their nodes and rings with them, so its errors are judged as theirs are. */
static const double JUNCTION_SLOWNESS = 4;

/* A mesh that moves less than this, in m/s, is as good as at rest. */
static const double RESTING_SPEED = 0.01;

/* A range against which no error counts, unless it is not finite. */
static const double BOUNDLESS = 1e30;

/* A bound on the magnitude of the part's eigenvalues, in 1/s. No root of s^2 + c s + k lies further
 * from zero than c / 2 + sqrt(c^2 / 4 + k). */
static double spectral_radius(const fh_part *part) {
    double largest = 0;
    for (size_t i = 0; i < part->mode_count; i++) {
        const double half = part->modes[i].damping / 2;
        largest = fmax(largest, half + sqrt(half * half + part->modes[i].stiffness));
    }
    return largest;
}

/* The time for which an error lingers. An oscillation dies away as exp(-c t / 2), so that is 2 / c
 * for the least damped mode, or the whole run if that is shorter. */
static double memory_of(const fh_part *part, double duration) {
    double damping = part->mode_count > 0 ? INFINITY : 0;
    for (size_t i = 0; i < part->mode_count; i++) {
        damping = fmin(damping, part->modes[i].damping);
    }
    if (damping * duration > 2) {
        return 2 / damping;
    }
    return duration;
}

/* Gives the part's states their memory, and its positions and velocities their mesh. */
static void mark_states(fh_context *context, fh_accuracy *accuracy, const fh_part *part,
                        size_t mesh, double memory) {
    const fh_system *system = fh_system_of(context);
    for (size_t index = part->first_signal; index < part->end_signal; index++) {
        const fh_signal *signal = fh_signal_at(context, index);
        for (size_t c = 0; c < signal->width && signal->offset < system->continuous_count; c++) {
            const size_t state = signal->offset + c * signal->stride;
            accuracy->memory[state] = memory;
            accuracy->mesh_of[state] = state < 2 * system->pair_count ? mesh : 0;
        }
    }
}

/* A state that only serves its object's own forces starts with the range that the object declares.
 */
static void widen_to_scales(fh_context *object, const fh_system *system, fh_accuracy *accuracy) {
    fh_state_role roles[FH_MAX_STATE_ROLES];
    const size_t count = fh_state_roles_of(object, roles);
    for (const fh_state_role *role = roles; role < roles + count; role++) {
        const double scale = role->kind == FH_STATE_ROLE_MEMORY ? BOUNDLESS : role->scale;
        if (role->kind == FH_STATE_ROLE_SETTLED || role->kind == FH_STATE_ROLE_MEMORY) {
            const size_t stride = role->state->stride;
            const size_t first =
                (size_t)(role->state->value - system->states) + role->first_component * stride;
            for (size_t i = 0; scale > 0 && i < role->component_count * stride; i++) {
                accuracy->high[first + i] += scale;
            }
        }
    }
}

static fh_status allocate_arrays(fh_context *context, fh_accuracy *accuracy, size_t count,
                                 size_t objects) {
    accuracy->low = fh_reserve(context, &accuracy->buffers[0], 3 * count, sizeof(double));
    accuracy->mesh_of = fh_reserve(context, &accuracy->buffers[1], count, sizeof(size_t));
    accuracy->meshes = fh_reserve(context, &accuracy->buffers[2], objects + 1, sizeof(fh_mesh));
    if (!accuracy->low || !accuracy->mesh_of || !accuracy->meshes) {
        return FH_FAIL;
    }
    accuracy->high = accuracy->low + count;
    accuracy->memory = accuracy->high + count;
    accuracy->mesh_count = 0;
    return FH_OK;
}

fh_status fh_accuracy_prepare(fh_context *context, const fh_stepper *stepper,
                              fh_accuracy *accuracy) {
    const fh_system *system = stepper->system;
    FH_TRY(fh_evaluate(context, fh_time(context), FH_INPUTS));

    /* The slowest mesh sets how fast a body must be to count as a junction. */
    double slowest_mesh = INFINITY;
    size_t objects = 0;
    for (fh_part part = {0}; fh_next_part(context, &part); objects++) {
        if (part.meshed && part.mode_count > 0) {
            slowest_mesh = fmin(slowest_mesh, spectral_radius(&part));
        }
    }
    FH_TRY(allocate_arrays(context, accuracy, system->continuous_count, objects));

    for (fh_part part = {0}; fh_next_part(context, &part);) {
        /* Each line, net and junction is a mesh of its own. */
        size_t mesh = 0;
        if (!part.first_order && JUNCTION_SLOWNESS * spectral_radius(&part) >= slowest_mesh) {
            mesh = ++accuracy->mesh_count;
            accuracy->meshes[mesh].has_nodes = part.meshed;
        }
        mark_states(context, accuracy, &part, mesh, memory_of(&part, stepper->duration));
    }

    /* Each range starts as the initial value alone. */
    for (size_t i = 0; i < system->continuous_count; i++) {
        accuracy->low[i] = accuracy->high[i] = system->states[i];
    }
    for (size_t i = 0; i < objects; i++) {
        widen_to_scales(fh_object_at(context, i), system, accuracy);
    }
    fh_track_ranges(stepper, accuracy);
    return FH_OK;
}

void fh_track_ranges(const fh_stepper *stepper, fh_accuracy *accuracy) {
    const fh_system *system = stepper->system;
    const double *restrict states = system->states;
    double *restrict low = accuracy->low;
    double *restrict high = accuracy->high;

    /* Whole blocks and plain selections let the compiler use vector minima and maxima. */
    for (size_t block = 0; block < system->continuous_count; block += FH_PADDING) {
        for (size_t i = 0; i < FH_PADDING; i++) {
            const double value = states[block + i];
            low[block + i] = value < low[block + i] ? value : low[block + i];
            high[block + i] = value > high[block + i] ? value : high[block + i];
        }
    }

    /* A mesh is measured by the ranges of its velocities, which follow the positions. */
    for (size_t mesh = 1; mesh <= accuracy->mesh_count; mesh++) {
        accuracy->meshes[mesh].widest = RESTING_SPEED;
        accuracy->meshes[mesh].total = 0;
    }
    for (size_t i = system->pair_count; i < 2 * system->pair_count; i++) {
        if (accuracy->mesh_of[i]) {
            fh_mesh *mesh = &accuracy->meshes[accuracy->mesh_of[i]];
            const double range = high[i] - low[i];
            mesh->widest = range > mesh->widest ? range : mesh->widest;
            mesh->total += range + RESTING_SPEED;
        }
    }
}
