/* The hydrodynamic load's life: from its attributes and files to what its body asks of it. */
#include "load.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const fh_body_load hydrodynamics;

static fh_status prepare(fh_context *context, void *self, const fh_sea *sea, fh_load_needs *needs) {
    hydro_load *load = self;
    const bool is_new = sea != load->sea;
    load->sea = sea;
    fh_prepare_hydrostatics(load);
    *needs = (fh_load_needs){.displaced = sea->water_density * load->at_rest.volume,
                             .fastest = fh_prepare_memory(load)};
    fh_mat6 mass = load->body->dry_mass;
    fh_add_at_frame(&mass, fh_vec3_from(load->given->origin), &load->own_mass);
    if (!fh_is_positive_definite(mass.linear) ||
        !fh_is_positive_definite(fh_angular_complement(&mass, fh_inverse(mass.linear)))) {
        return fh_fail_at(context, "Hydrodynamics",
                          "with the added mass that %s has at high frequencies, some motion has no "
                          "inertia; see it with fhsim_plot, and "
                          "compute it up to where the damping has died away",
                          load->data.path);
    }
    if (has_waves(load)) {
        if (!load->body->ignores_waves && !load->data.excitation.values) {
            return fh_fail_at(
                context, "Hydrodynamics",
                "%s comes with no %s, and the sea has waves; compute the diffraction too%s",
                load->data.path, load->data.is_netcdf ? "excitation_force" : ".3",
                load->second_order != NO_SECOND_ORDER
                    ? ", or for the slow motions alone set FirstOrderLoads=\"false\""
                    : "");
        }
        needs->extra_count = EXTRAS;
        FH_TRY(fh_prepare_wave_loads(context, load));
    }
    if (is_new && sea->gravity > 0) {
        fh_check_data_against_sea(context, load);
    }
    return FH_OK;
}

static fh_status add(fh_context *context, void *self, const fh_surroundings *around,
                     fh_dynamics *to) {
    (void)context;
    hydro_load *load = self;
    const fh_motion *body = around->body;
    fh_add_hydrostatics(load, body, to);
    fh_add_radiation(load, body, to);
    if (has_waves(load)) {
        const fh_vec6 waves = fh_vec6_plus(fh_vec6_from(around->extras + FIRST_ORDER), 1,
                                           fh_second_order_load(load, body, around->extras));
        to->load = fh_vec6_plus(
            to->load, 1,
            fh_load_from_axes(&(fh_axes){body->rotation, fh_files_origin(load, body)}, waves));
    }
    return FH_OK;
}

static void resist(const void *self, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    (void)damping;
    fh_add_hydrostatic_stiffness(self, around->body, stiffness);
    if (around->bounding_speed > 0) {
        fh_bound_radiation(self, stiffness);
    }
}

static fh_status report(fh_context *context) {
    const hydro_load *load = fh_body_load_of(context, &hydrodynamics);
    static const double calm[EXTRAS];
    const double *extras = has_waves(load) ? fh_body_extras(context, load) : calm;
    if (!extras) {
        return FH_FAIL;
    }
    const fh_motion body = fh_body_motion(load->body);
    fh_vec6_to(load->wave_load, fh_vec6_from(extras + FIRST_ORDER));
    fh_vec6_to(load->second_order_load, fh_second_order_load(load, &body, extras));
    return FH_OK;
}

/* Each of a group tells the others where it puts the files' global origin: a 1, north, east and the
 * turn. */
enum { ORIGIN_WIDTH = 4 };

static fh_status tell_origin(fh_context *context) {
    const hydro_load *load = fh_body_load_of(context, &hydrodynamics);
    const fh_motion body = fh_body_motion(load->body);
    const double heading = fh_heading_of(&body);
    const fh_vec3 origin = fh_minus(fh_position_at(&body, load->pivot),
                                    fh_apply(fh_rotation_about_z(heading), load->offset));
    double *own = load->own_origin + ORIGIN_WIDTH * load->group.index;
    own[0] = 1;
    fh_vec3_to(own + 1, (fh_vec3){origin.x, origin.y, heading - load->given->heading});
    return FH_OK;
}

/* The water between the bodies is that of the panel method's run. */
static void review_placement(fh_context *context, const hydro_load *load) {
    const double *own = load->origins + ORIGIN_WIDTH * load->group.index;
    for (size_t i = 0; i < load->group.index; i++) {
        const double *other = load->origins + ORIGIN_WIDTH * i;
        const double distance = hypot(own[1] - other[1], own[2] - other[2]),
                     turn = fabs(remainder(own[3] - other[3], 2 * M_PI));
        if (other[0] > 0 && (distance > 0.25 * cbrt(load->at_rest.volume) || turn > 0.25)) {
            fh_warn_at(context, "HydrodynamicsPosition",
                       "[bodies-apart] beside body %zu it starts %.3g m and %.0f degrees from "
                       "where it lay in %s; check both bodies' Pos, "
                       "HydrodynamicsPosition and HydrodynamicsOrigin",
                       i + 1, distance, turn * 180 / M_PI, load->data.path);
            return;
        }
    }
}

/* Linear hydrostatics need upright sides and small angles. The waves' own motions are not judged by
 * their heave, since the hull may only be following the surface. */
static void review_pose(fh_context *context, hydro_load *load, const fh_motion *body,
                        bool is_start) {
    const fh_vec3 moved = fh_displacement_from_rest(load, body);
    const double tilt = hypot(moved.y, moved.z) * 180 / M_PI, volume = load->at_rest.volume;
    if (is_start && volume > 0 && fabs(moved.x) * load->stiffness.x.x > volume / 2 &&
        is_news(load, TOLD_FAR)) {
        fh_warn_at(context, "HydrodynamicsPosition",
                   "[far-from-rest] it starts %.3g m %s where it lay in the panel method's run, "
                   "which is too far for linear hydrostatics; "
                   "check Volume and Mass, and that Pos is near HydrodynamicsPosition",
                   fabs(moved.x), moved.x > 0 ? "below" : "above");
    }
    if (tilt > 30 && is_news(load, TOLD_FAR)) {
        fh_warn(context,
                "[far-from-rest] it is tilted by %.0f degrees, which is too far for linear "
                "hydrodynamics; check its centres, "
                "StiffnessHasWeight, and that it has viscous damping in roll and pitch",
                tilt);
    }
}

static void review(fh_context *context, void *self, const fh_motion *body, bool is_start) {
    hydro_load *load = self;
    if (is_start) {
        load->told &= TOLD_FAR | TOLD_COARSE; /* A refusal holds for every run. */
    }
    review_pose(context, load, body, is_start);
    if (is_start && load->origins) {
        review_placement(context, load);
    }
    if (has_waves(load)) {
        fh_check_headings(context, load, fh_wave_pose(load, body, 0).heading, is_start);
    }
}

static const fh_body_load hydrodynamics = {.size = sizeof(fh_body_load),
                                           .prepare = prepare,
                                           .add = add,
                                           .resist = resist,
                                           .find_extras = fh_find_wave_loads,
                                           .review = review,
                                           .initialize = fh_initialize_memory,
                                           .follow = fh_follow_memory,
                                           .condense = fh_condense_memory,
                                           .expand = fh_expand_memory};

static fh_status declare_outputs(fh_context *context, hydro_load *load) {
    const char *unit = "N, N, N, N m, N m, N m";
    const fh_field outputs[] = {
        FH_OUTPUT(hydro_load, wave_load, "WaveLoad", unit, "Of the first order", .width = 6,
                  .compute = report, .reads = ""),
        FH_OUTPUT(hydro_load, second_order_load, "SecondOrderLoad", unit, "Of the second order",
                  .width = 6, .compute = report, .reads = "")};
    FH_TRY(fh_declare(context, &outputs[0], &load->wave_load));
    return fh_declare(context, &outputs[1], &load->second_order_load);
}

static fh_status join_group(fh_context *context, hydro_load *load) {
    char *path = realpath(load->data.path, NULL);
    const size_t width = ORIGIN_WIDTH * load->group.count;
    const fh_field ports[] = {
        FH_OUTPUT(hydro_load, own_origin, "OwnPanelOrigin", "", "For its group", .width = width,
                  .flags = FH_HIDDEN, .compute = tell_origin, .reads = ""),
        FH_INPUT(hydro_load, origins, "PanelOrigins", "", "From its group", .width = width,
                 .flags = FH_HIDDEN | FH_SUMMED | FH_OPTIONAL)};
    char channel[PATH_MAX + sizeof "origins of "];
    snprintf(channel, sizeof channel, "origins of %s", path ? path : load->data.path);
    free(path);
    load->group.name = channel + strlen("origins of ");
    FH_TRY(fh_body_join_group(context, &load->group));
    FH_TRY(fh_declare(context, &ports[0], &load->own_origin));
    FH_TRY(fh_declare(context, &ports[1], &load->origins));
    FH_TRY(fh_join_channel(context, &load->own_origin, channel));
    return fh_join_channel(context, &load->origins, channel);
}

static fh_status choose_tables(fh_context *context, hydro_load *load) {
    const fh_hydrodynamics *given = load->given;
    const fh_hydro_data *data = &load->data;
    int best = data->drift.values ? NEWMAN : NO_SECOND_ORDER;
    best = data->qtf.pairs ? FULL_QTF : best;
    load->second_order = given->second_order < 0 ? best : given->second_order;
    if (load->second_order > best) {
        return fh_fail_at(
            context, "SecondOrder",
            "%s comes with no %s; compute that too, or leave SecondOrder out", data->path,
            load->second_order == FULL_QTF ? ".12d" : ".12d, .9 or, for one body, .8");
    }
    const bool is_asked = fh_find_attribute(context, "WaveDriftDamping") != NULL;
    if (is_asked && given->has_drift_damping && load->second_order == NO_SECOND_ORDER) {
        return fh_fail_at(context, "WaveDriftDamping",
                          "WaveDriftDamping needs second-order loads, from a .8, .9 or .12d");
    }
    load->has_drift_damping = load->second_order != NO_SECOND_ORDER &&
                              (is_asked ? given->has_drift_damping : given->loads_at == AT_SLOW);
    load->of_excitation.grid =
        data->excitation.values && !load->body->ignores_waves ? &data->excitation.grid : NULL;
    load->of_qtf.grid = load->second_order == FULL_QTF ? &data->qtf.grid : NULL;
    load->of_drift.grid =
        load->second_order == NEWMAN || load->has_drift_damping ? &data->drift.grid : NULL;
    return fh_make_compasses(context, load);
}

static fh_status read_files(fh_context *context, hydro_load *load) {
    const fh_hydrodynamics *given = load->given;
    const fh_hydro_source source = {given->files, "Hydrodynamics", given->wamit_length,
                                    given->scale, given->second_order == NO_SECOND_ORDER};
    FH_TRY(fh_read_hydro_data(context, &source, &load->data));
    const fh_hydro_data *data = &load->data;
    if (given->body_number > data->modes / 6) {
        return fh_fail_at(context, "HydrodynamicsBody",
                          "HydrodynamicsBody is %zu, but %s has only %zu", given->body_number,
                          data->path, data->modes / 6);
    }
    if (data->is_netcdf && fh_find_attribute(context, "WamitLength")) {
        fh_warn_at(context, "WamitLength",
                   "[no-effect] WamitLength has no effect on Capytaine's files, which are in SI");
    }
    const bool is_said = fh_find_attribute(context, "StiffnessHasWeight") != NULL;
    if (!is_said && !data->is_netcdf && data->stiffness) {
        return fh_fail_at(
            context, "Hydrodynamics",
            "WAMIT's files do not say whether the .hst holds the weight's terms in roll and pitch, "
            "so give StiffnessHasWeight: "
            "\"false\" for files made for OpenFAST, with the centre of mass at the origin, and "
            "\"true\" if the run was given this body's mass and its centre");
    }
    load->stiffness_has_weight = is_said ? given->stiffness_has_weight : true;
    load->first_mode = 6 * (given->body_number - 1);
    return fh_fit_radiation(context, "Hydrodynamics", data, &load->fit);
}

static fh_status refuse_strays(fh_context *context) {
    static const char *const names[] = {"HydrodynamicsBody",     "HydrodynamicsOrigin",
                                        "HydrodynamicsPosition", "HydrodynamicsHeading",
                                        "HydrodynamicsScale",    "WamitLength",
                                        "StiffnessHasWeight",    "SecondOrder",
                                        "WaveDriftDamping",      "RoundBody",
                                        "WaveLoadsAt",           "SlowPeriod"};
    for (size_t i = 0; i < FH_LENGTH(names); i++) {
        if (fh_find_attribute(context, names[i])) {
            return fh_fail_at(context, names[i],
                              "%s needs Hydrodynamics, the files of a panel method", names[i]);
        }
    }
    return FH_OK;
}

fh_status fh_body_add_hydrodynamics(fh_context *context, fh_hydrodynamics *flow,
                                    const fh_displacement *at_rest) {
    if (!fh_has_hydrodynamics(flow)) {
        return refuse_strays(context);
    }
    hydro_load *load = fh_allocate(context, 1, sizeof *load);
    if (!load) {
        return FH_FAIL;
    }
    const fh_vec3 position =
        fh_row_times(fh_vec3_from(flow->position), fh_rotation_about_z(flow->heading));
    *load = (hydro_load){flow, context->self, *at_rest,
                         .offset = fh_plus(position, fh_vec3_from(flow->origin))};
    flow->load = load;
    fh_simd set;
    FH_TRY(fh_choose_simd(context, &set));
    load->combine = FH_SIMD_PICK(fh_combine_rows, set);
    FH_TRY(read_files(context, load));
    FH_TRY(choose_tables(context, load));
    FH_TRY(fh_create_memory(context, load));
    FH_TRY(declare_outputs(context, load));
    if (load->group.count > 1) {
        FH_TRY(join_group(context, load));
    }
    return fh_body_add_load(context, &hydrodynamics, load);
}

fh_status fh_check_drift_counts_once(fh_context *context, const fh_hydrodynamics *flow) {
    if (flow->load && flow->load->second_order != NO_SECOND_ORDER &&
        fh_find_attribute(context, "DriftCoefficients")) {
        return fh_fail_at(context, "DriftCoefficients",
                          "the files of Hydrodynamics have drift loads too; leave "
                          "DriftCoefficients out, or set SecondOrder=\"None\"");
    }
    return FH_OK;
}

fh_mat6 fh_low_frequency_added_mass(const fh_hydrodynamics *flow, double water_density) {
    const hydro_load *load = flow->load;
    double entries[36];
    for (size_t i = 0; i < 36; i++) {
        const size_t row = load->first_mode + i / 6, column = load->first_mode + i % 6;
        entries[i] = water_density * fh_fitted_mass(&load->fit, 0, row, column).re;
    }
    const fh_mat6 in_files = fh_mat6_from(entries);
    fh_mat6 mass = {0};
    fh_add_at_frame(&mass, fh_vec3_from(flow->origin), &in_files);
    return mass;
}
