/* From a material's parameters to its law. */
#include "line_material.h"
#include <fhsim/children.h>

#include <fhsim/numbers.h>

/* The default DampingSlow over EA, in seconds. Polyester then creeps to its static stretch in about
 * ten minutes, and so meets both waves and slow drift with its dynamic stiffness. */
static const double usual_slow_time = 1000;

/* Where EADynamic and its slope give less than EA, as a catalogue's do under a light load, the
 * dynamic stiffness is this many times EA. */
static const double least_dynamic_ratio = 1.01;

/* The tension that bounds an explicit step where there is no MBL, over EA. Nylon breaks there. */
static const double breaking_strain = 0.2;

/* The highest mean tension follows this many times faster than the slow strain relaxes, which
 * rounds the tension by 0.02% as it passes its mark. The slow strain itself is never so fast. */
static const double ratchet_speed = 1000;

static const fh_field states[] = {SLOW_STRAIN_FIELD, HIGHEST_MEAN_FIELD};

/* For the place of a message. */
static const char *place_of(fh_context *context, const line_material *material, const char *name) {
    const fh_attribute *given = material_attribute(context, material, name);
    return given ? given->name : NULL;
}

/* The table's steepest slope becomes the section's axial stiffness. */
static fh_status read_table(fh_context *context, line_material *self) {
    const char *name = place_of(context, self, "TensionTable");
    const fh_matrix *table = &self->table;
    rope_law *law = &self->rope;
    if (table->columns != 2) {
        return fh_fail_at(context, name,
                          "TensionTable needs rows of a strain and a tension, such as "
                          "\"0.01, 1e6; 0.03, 5e6\"");
    }
    curve_row *last = fh_allocate(context, table->rows + 1, sizeof *last);
    if (!last) {
        return FH_FAIL;
    }
    law->rows = last;
    self->section.axial_stiffness = 0;
    const size_t skipped = table->rows > 1 && table->values[0] == 0 && table->values[1] == 0;
    for (size_t i = skipped; i < table->rows; i++, last++) {
        const double strain = table->values[2 * i], tension = table->values[2 * i + 1];
        if (!(strain > last->strain && tension > last->tension)) {
            return fh_fail_at(context, name,
                              "strain and tension must both rise from 0 down TensionTable, but "
                              "row %zu is %s, %s",
                              i + 1, fh_show_number(strain).text, fh_show_number(tension).text);
        }
        const double slope = (tension - last->tension) / (strain - last->strain);
        self->section.axial_stiffness = fmax(self->section.axial_stiffness, slope);
        last[1] =
            (curve_row){strain, tension,
                        law->dynamic_stiffness > 0 ? strain - fast_strain(law, tension) : strain};
        const double fast = law->dynamic_stiffness + law->dynamic_slope * last->tension;
        if (law->dynamic_stiffness > 0 && !(slope < fast)) {
            return fh_fail_at(
                context, name,
                "a rope is stiffer against quick loads than slow ones, but up to row %zu "
                "TensionTable has the slope %.4g N, where EADynamic and its slope give %.4g N",
                i + 1, slope, fast);
        }
    }
    law->row_count = (size_t)(last - law->rows) + 1;
    self->section.law = follow_table;
    self->section.known_tension = last->tension;
    return FH_OK;
}

/* What a section only inherits may be meant for its other sections. */
static fh_status refuse_strays(fh_context *context, const line_material *self,
                               const char *const *names, size_t count, const char *need) {
    for (size_t i = 0; i < count; i++) {
        const fh_attribute *own =
            fh_find_attribute(context, fh_child_attribute(self->prefix, names[i]).text);
        if (own) {
            return fh_fail_at(context, own->name, "%s does nothing without %s", names[i], need);
        }
    }
    return FH_OK;
}

static fh_status check_working_curve(fh_context *context, line_material *self) {
    static const char *const names[] = {"WorkingShape", "PermanentSet", "WorkingStiffness",
                                        "HighestTension"};
    rope_law *law = &self->rope;
    if (law->working_curve < 0) {
        law->permanent_set = law->highest_tension = law->working_shape = 0;
        return refuse_strays(context, self, names, FH_LENGTH(names), "a WorkingCurve");
    }
    const char *place = place_of(context, self, "WorkingCurve");
    const bool is_linear = law->working_curve == LINEAR_CURVE,
               has_slope = !isnan(law->working_stiffness);
    if (self->table.rows == 0 || !(law->dynamic_stiffness > 0)) {
        return fh_fail_at(
            context, place,
            "WorkingCurve needs a TensionTable, for the curve of first loading, and EADynamic");
    }
    if (has_slope == !isnan(law->permanent_set) || (has_slope && !is_linear)) {
        return fh_fail_at(context, place,
                          "WorkingCurve needs a PermanentSet; a Linear one may have a "
                          "WorkingStiffness in its place");
    }
    if (is_linear && law->working_shape > 0) {
        return fh_fail_at(context, place,
                          "a Linear WorkingCurve does not bend; remove WorkingShape");
    }
    if (!is_linear && (isnan(law->working_shape) ||
                       (law->working_curve == QUADRATIC_CURVE && law->working_shape > 1))) {
        return fh_fail_at(
            context, place,
            "this WorkingCurve needs a WorkingShape, which for a Quadratic one is at most 1");
    }
    law->working_shape = is_linear ? 0 : law->working_shape;
    law->highest_tension = fmax(law->highest_tension, 0); /* It takes the place of a NaN. */
    return FH_OK;
}

static fh_status set_up_viscoelastic(fh_context *context, line_material *self) {
    rope_law *law = &self->rope;
    const double ks = law->static_stiffness;
    if (law->dynamic_stiffness <= ks && law->dynamic_slope == 0) {
        return fh_fail_at(context, place_of(context, self, "EADynamic"),
                          "a rope is stiffer against quick loads than slow ones, so EADynamic must "
                          "be above EA, %s N, unless it has an EADynamicSlope",
                          fh_show_number(ks).text);
    }
    const double least =
        law->dynamic_stiffness > ks ? law->dynamic_stiffness : least_dynamic_ratio * ks;
    law->least_dynamic_stiffness = least;
    self->section.law = viscoelastic_law;
    self->section.law_state_count = 1;
    self->section.law_rate = least * ks / (least - ks) / law->slow_damping;
    return FH_OK;
}

static void set_up_syrope(line_material *self, double steepest) {
    rope_law *law = &self->rope;
    fh_section *section = &self->section;
    section->law = syrope_law;
    section->law_state_count = law->working_curve < 0 ? 1 : 2;
    section->slack_strain = starting_slack_strain(law);
    law->ratchet_time =
        (law->slow_damping + law->fast_damping) / (ratchet_speed * law->dynamic_stiffness);
    double most_give = law->working_curve < 0 ? 1 : ratchet_speed;
    for (const curve_row *row = law->rows + 1; row < law->rows + law->row_count; row++) {
        most_give = fmax(most_give,
                         (row->strain - row[-1].strain) / (row->slow_strain - row[-1].slow_strain));
    }
    section->law_rate = most_give * steepest / law->slow_damping;
}

static fh_status add_dynamic_stiffness(fh_context *context, line_material *self) {
    rope_law *law = &self->rope;
    fh_section *section = &self->section;
    const double ks = law->static_stiffness = section->axial_stiffness;
    if (isnan(section->axial_damping)) {
        section->axial_damping = FH_AXIAL_DAMPING_TIME * ks;
    }
    law->fast_damping = section->axial_damping;
    law->slow_damping = isnan(law->slow_damping) ? usual_slow_time * ks : law->slow_damping;
    const double greatest =
        section->breaking_load > 0 ? section->breaking_load : breaking_strain * ks;
    double steepest =
        fmax(law->dynamic_stiffness + law->dynamic_slope * greatest, least_dynamic_ratio * ks);
    if (self->table.rows > 0) {
        steepest = fmax(steepest, least_dynamic_ratio * steepest_working_slope(law));
        set_up_syrope(self, steepest);
    } else {
        FH_TRY(set_up_viscoelastic(context, self));
    }
    section->law_states = states;
    section->law_rate += steepest / law->slow_damping;
    section->axial_stiffness = steepest;
    return FH_OK;
}

fh_status choose_law(fh_context *context, line_material *material) {
    static const char *const names[] = {"EADynamicSlope", "DampingSlow"};
    rope_law *law = &material->rope;
    law->dynamic_slope = fmax(law->dynamic_slope, 0); /* It takes the place of a NaN. */
    material->section.material = law;
    FH_TRY(check_working_curve(context, material));
    if (material->table.rows > 0) {
        FH_TRY(read_table(context, material));
    }
    if (law->dynamic_stiffness > 0) {
        return add_dynamic_stiffness(context, material);
    }
    if (isnan(law->dynamic_stiffness)) {
        return refuse_strays(context, material, names, FH_LENGTH(names), "EADynamic");
    }
    return FH_OK;
}
