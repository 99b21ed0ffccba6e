/* Setting a strand up, and the extensions that it offers. */
#include "parts.h"

#include <fhsim/ext/migration.h>
#include <fhsim/ext/statics.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/simd.h>

#include <string.h>

FH_SIMD_DECLARE(strand_loop, fh_strand_pull_loop);
FH_SIMD_DECLARE(strand_loop, fh_strand_force_loop);
FH_SIMD_DECLARE(strand_loop, fh_strand_rate_loop);
FH_SIMD_DECLARE(probe_loop, fh_strand_probe_loop);
FH_SIMD_DECLARE(condense_loop, fh_strand_condense_loop);
FH_SIMD_DECLARE(expand_loop, fh_strand_expand_loop);

static strand_work *work_of(const fh_context *context) {
    return ((const fh_strand *)context->self)->work;
}

static fh_status take_sections(fh_context *context, const fh_section *sections, size_t count) {
    strand_work *work = work_of(context);
    work->sections = fh_allocate(context, count, sizeof *sections);
    if (!work->sections) {
        return FH_FAIL;
    }
    work->section_count = count;
    for (size_t i = 0; i < count; i++) {
        fh_section *each = &work->sections[i];
        *each = sections[i];
        if (!((each->length > 0 || isnan(each->length)) && each->diameter > 0 &&
              each->mass_per_length > 0 && each->axial_stiffness > 0)) {
            return fh_fail(context, "each section of a strand needs a length, a diameter, "
                                    "a mass and an axial stiffness above 0");
        }
        if (isnan(each->axial_damping)) {
            each->axial_damping = FH_AXIAL_DAMPING_TIME * each->axial_stiffness;
        }
        work->bends |= each->bending_stiffness > 0 || has_stiffener(each);
        work->has_law |= each->law != NULL;
        work->has_friction |= each->friction_across > 0 || each->friction_along > 0;
    }
    if (count > 0) {
        return FH_OK;
    }
    return fh_fail(context, "a strand needs a section");
}

static fh_status size_states(fh_context *context) {
    fh_strand *self = context->self;
    const size_t segments = self->work->segments;
    FH_TRY(fh_resize(context, &self->position, 3, segments - 1));
    FH_TRY(fh_resize(context, &self->velocity, 3, segments - 1));
    FH_TRY(fh_resize(context, &self->tension, segments, 1));
    if (self->work->has_friction) {
        const fh_field shear =
            FH_STATE(fh_strand, shear, "Shear", "m", "The seabed's give under each node",
                     .width = 3, .flags = FH_REPEATED | FH_HIDDEN);
        FH_TRY(fh_declare(context, &shear, &self->shear));
        FH_TRY(fh_resize(context, &self->shear, 3, segments + 1));
    }
    return FH_OK;
}

/* A bound on what reduction.h lays out, for any number of lanes: the nodes and unknowns with their
 * margins, and factors for all nodes and for a part of a vector in each level. Each of several
 * spans has its own margins. */
static size_t reduction_size(size_t links, size_t width, size_t spans) {
    const size_t node = width * (width + 1) / 2 + width + width * width;
    const size_t levels = (size_t)ceil(log2((double)links)) + 1;
    return (links + spans * 4 * RUN) * (node + width) +
           (links + spans * levels * (RUN + 1)) * (node + width * width);
}

/* Which of the named clumps have something attached is not yet known. */
static fh_status allocate_junctions(fh_context *context) {
    strand_work *work = work_of(context);
    size_t most = 0;
    for (size_t i = 0; i < work->clump_count && most < MOST_JUNCTIONS; i++) {
        most += work->clumps[i].given.name != NULL;
    }
    if (most == 0) {
        return FH_OK;
    }
    const size_t order = (work->bends ? 9 : 3) * (most + 2);
    work->junctions = fh_allocate(context, most, sizeof(placed_clump *));
    work->spans = fh_allocate(
        context, reduction_size(work->segments, work->bends ? 6 : 3, most + 1), sizeof(double));
    work->junction_rows = fh_allocate(context, order * (order + 2), sizeof(double));
    return work->junctions && work->spans && work->junction_rows ? FH_OK : FH_FAIL;
}

static fh_status allocate_memory(fh_context *context) {
    strand_work *work = work_of(context);
    const size_t blocks = count_blocks(node_count(work)) + 1;
    work->run = blocks * RUN;

    /* A pointer that is shifted into the last block reaches into one more. */
    work->coefficients = fh_allocate(context, blocks + 1, sizeof(coefficient_block));
    work->forces = fh_allocate(context, blocks + 1, sizeof(force_block));
    work->contacts = fh_allocate(context, blocks + 1, sizeof(contact_block));
    work->runs = fh_allocate(context, RUN_COUNT * work->run, sizeof(double));
    work->reduction_size = reduction_size(work->segments, work->bends ? 6 : 3, 1);
    work->reduction = fh_allocate(context, work->reduction_size, sizeof(double));
    work->end_rows = fh_allocate(context, END_UNKNOWNS * (END_UNKNOWNS + 1), sizeof(double));
    work->own_keeping = fh_allocate(context, 2 * kept_run(work), sizeof(double));
    const bool has_all = work->coefficients && work->forces && work->contacts && work->runs &&
                         work->reduction && work->end_rows && work->own_keeping;
    return has_all ? FH_OK : FH_FAIL;
}

fh_status fh_strand_create(fh_context *context, const fh_section *sections, size_t count) {
    fh_strand *self = context->self;
    strand_work *work = self->work = fh_allocate(context, 1, sizeof *work);
    if (!work) {
        return FH_FAIL;
    }
    FH_TRY(take_sections(context, sections, count));
    FH_TRY(fh_strand_divide(context));
    FH_TRY(size_states(context));
    FH_TRY(fh_strand_create_law_states(context));
    FH_TRY(allocate_memory(context));
    FH_TRY(allocate_junctions(context));
    FH_TRY(fh_strand_declare_layout(context));
    FH_TRY(fh_strand_declare_clamps(context));
    FH_TRY(fh_strand_declare_torsion(context));
    FH_TRY(fh_strand_declare_connectors(context));
    fh_simd set;
    FH_TRY(fh_choose_simd(context, &set));
    work->find_pulls = FH_SIMD_PICK(fh_strand_pull_loop, set);
    work->find_forces = FH_SIMD_PICK(fh_strand_force_loop, set);
    work->accelerate = FH_SIMD_PICK(fh_strand_rate_loop, set);
    work->probe_loads = FH_SIMD_PICK(fh_strand_probe_loop, set);
    work->condense = FH_SIMD_PICK(fh_strand_condense_loop, set);
    work->expand = FH_SIMD_PICK(fh_strand_expand_loop, set);
    return fh_strand_create_track(context);
}

static bool can_be_computed(const strand_work *work) {
    double sum = 0;
    for (size_t node = 0; node <= work->segments; node++) {
        const coefficient_block *own = AT_POINT(work->coefficients, node);
        if (!isnormal(*own->blur) || !isnormal(*own->dry_mass * *own->dry_mass)) {
            return false;
        }
        sum += *own->weight + *own->stiffness * *own->inverse_length / *own->dry_mass +
               *own->damping * *own->inverse_length + *own->drag_across + *own->drag_along +
               *own->added_across + *own->added_along + *AT_POINT(work->contacts, node)->stiffness;
    }
    return isfinite(sum);
}

fh_status fh_strand_prepare(fh_context *context) {
    fh_strand *self = context->self;
    strand_work *work = self->work;
    work->sea = self->own_sea ? self->own_sea : fh_sea_or_still(self->sea);
    if (self->ignores_waves) {
        work->sea = fh_without_waves(work->sea, &work->calm);
    }
    work->is_fixed[0] = fh_is_constant(context, &self->a.position);
    work->is_fixed[1] = fh_is_constant(context, &self->b.position);
    work->turns = work->bends && !(fh_is_constant(context, &work->clamps[0].attitude) &&
                                   fh_is_constant(context, &work->clamps[1].attitude));
    fh_strand_prepare_connectors(context);
    FH_TRY(fh_find_barriers(context, &work->barriers));
    if (work->layout) {
        work->layout->checksum = 0;
    }
    memset(work->payments, 0, sizeof work->payments);
    work->hauling[0] = work->hauling[1] = 0;
    work->broken = 0;
    work->interpolated = NULL;
    fh_strand_fill_coefficients(self);
    if (!can_be_computed(work)) {
        return fh_fail(context, "its segments' size, mass or stiffness is too large or too small "
                                "to compute with; check that the parameters are in SI units");
    }
    FH_TRY(fh_strand_watch_laws(context));
    return fh_track_prepare(context, &work->track, work->sea);
}

fh_status fh_strand_start(fh_context *context) {
    work_of(context)->laws->has_warned = false;
    layout *own = work_of(context)->layout;
    if (own) {
        own->is_open = own->needs_mesh = own->seeks_length = false;
    }
    return fh_track_start(context, &work_of(context)->track);
}

static double next_tick(fh_context *context) {
    return fh_track_next(context, &work_of(context)->track);
}

static fh_status tick(fh_context *context) {
    return fh_track_fire(context, &work_of(context)->track);
}

static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    return fh_track_save(&work_of(context)->track, bytes, length);
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    return fh_track_restore(context, &work_of(context)->track, bytes, length);
}

static const double *joint(fh_context *context, size_t index) {
    const fh_strand *self = context->self;
    const size_t own = self->work->junction_count;
    if (index < own) {
        return self->work->junctions[index]->point.attached.joint;
    }
    if (index > own + 1) {
        return NULL;
    }
    return index == own ? self->a.joint : self->b.joint;
}

static size_t count_own_joints(fh_context *context) {
    return work_of(context)->junction_count;
}

static fh_status condense(fh_context *context, const fh_implicit_step *step, fh_condensate *into) {
    fh_strand *self = context->self;
    if (self->work->segments == 1 && !into->is_joined) {
        FH_TRY(fh_strand_find_forces(context)); /* With no states, nothing else has evaluated it. */
    }
    into->force = self->work->least_force;
    if (self->work->has_attachments && self->work->junction_count == 0) {
        into->remainder = fh_strand_attached_mode(self->work);
    }
    if (self->work->is_struck) {
        into->error_weight = fh_strand_error_weight(self->work);
    }
    if (self->work->has_law_states) {
        fh_strand_condense_laws(self->work, step);
    }
    self->work->condense(self, step, into);
    return FH_OK;
}

static bool expand(fh_context *context, const fh_implicit_step *step, const double *changes,
                   fh_condensate *into) {
    fh_strand *self = context->self;
    const bool is_settled = self->work->expand(self, step, changes, into);
    if (self->work->has_law_states) {
        fh_strand_expand_laws(self->work, step);
    }
    return is_settled;
}

static bool ends_rotate(fh_context *context) {
    return work_of(context)->turns;
}

static size_t count_kept(fh_context *context, size_t *forces) {
    *forces = kept_run(work_of(context));
    return 2 * *forces;
}

static void show_forces(fh_context *context, double time, const double *forces) {
    work_of(context)->interpolated = forces;
    work_of(context)->interpolated_at = time;
}

static double reach(fh_context *context) {
    const strand_work *work = work_of(context);

    /* A length that was found between bodies with no position may be next to nothing. */
    return fh_strand_adjusts(context) ? fmax(work->paid_out, work->length) : work->paid_out;
}

static size_t list_roles(fh_context *context, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const fh_strand *self = context->self;
    const double spacing = self->work->length / (double)self->work->segments;
    roles[0] = (fh_state_role){FH_STATE_ROLE_NODES, &self->position, 0, 3, spacing};
    roles[1] = (fh_state_role){FH_STATE_ROLE_SETTLED, &self->position, 0, 3, 0};
    size_t count = 2;
    if (self->work->has_friction) {
        roles[count++] = (fh_state_role){FH_STATE_ROLE_SETTLED, &self->shear, 0, 3, SHEAR_SCALE};
    }
    if (self->work->torsion) { /* Its guide need only be within half a turn. */
        roles[count++] =
            (fh_state_role){FH_STATE_ROLE_SETTLED, &self->work->torsion->guide, 0, 1, M_PI};
    }
    return count + fh_strand_list_law_roles(self->work, roles + count);
}

static bool feels_waves(fh_context *context) {
    const fh_strand *self = context->self;
    return !self->own_sea && !self->ignores_waves;
}

static const fh_time_events ticks = {sizeof ticks, next_tick, NULL, true, tick};
static const fh_memory memory = {
    .size = sizeof memory, .save = save, .restore = restore, .is_cache = true};
static const fh_condensed condensed = {.size = sizeof condensed,
                                       .joint = joint,
                                       .condense = condense,
                                       .expand = expand,
                                       .count_kept = count_kept,
                                       .show_forces = show_forces,
                                       .count_own_joints = count_own_joints,
                                       .ends_rotate = ends_rotate};
static const fh_statics statics = {.size = sizeof statics, .reach = reach};
static const fh_jacobian jacobian = {sizeof jacobian, fh_strand_blocks};

/* The seabed's friction got its state, and the sums of the waves another order of the nodes. */
static const fh_revision revisions[] = {{.added = "Shear", .memory_changed = true}};
static const fh_migration migration = {sizeof migration, FH_REVISIONS(revisions), NULL};

const fh_extension fh_strand_extensions[14] = {{FH_MIGRATION, &migration},
                                               FH_REVIEW_EXTENSION(fh_strand_review),
                                               {FH_TIME_EVENTS, &ticks},
                                               {FH_MEMORY, &memory},
                                               {FH_CROSSINGS, &fh_strand_crossings},
                                               {FH_CONDENSED, &condensed},
                                               {FH_STATICS, &statics},
                                               {FH_RELAXATION, &fh_strand_relaxation},
                                               {FH_JACOBIAN, &jacobian},
                                               {FH_SOLID, &fh_strand_solid},
                                               FH_STRUCTURE_EXTENSION(list_roles),
                                               FH_MODES_EXTENSION(fh_strand_modes),
                                               FH_FEELS_WAVES_EXTENSION(feels_waves),
                                               FH_VISUALS_EXTENSION(fh_strand_describe)};
