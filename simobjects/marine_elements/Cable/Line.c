/* A mooring line or cable of chain, wire or rope, in one section or several. */
#include "../common/line_material.h"

#include <fhsim/children.h>
#include <fhsim/names.h>
#include <fhsim/numbers.h>

#include <string.h>

typedef struct line {
    fh_strand strand;
    line_material material;
    bool feels_waves, has_friction_at_start;
} line;

#define CLUMP_FIELDS                                                                               \
    FH_REAL(fh_clump, at, "Clump.At", "m",                                                         \
            "The position of a clump weight or float, as the unstretched length from end A; if "   \
            "negative, back from end B",                                                           \
            .flags = FH_PATTERN | FH_GEOMETRY),                                                    \
        FH_REAL(fh_clump, mass, "Clump.Mass", "kg", "The clump's mass in air", .range = ">= 0",    \
                .flags = FH_PATTERN),                                                              \
        FH_REAL(fh_clump, volume, "Clump.Volume", "m^3",                                           \
                "The volume that the clump displaces when submerged", .default_value = "0",        \
                .range = ">= 0", .flags = FH_PATTERN),                                             \
        FH_REAL(fh_clump, drag_area, "Clump.CdA", "m^2",                                           \
                "The clump's drag coefficient times its projected area", .default_value = "0",     \
                .range = ">= 0", .flags = FH_PATTERN),                                             \
        FH_REAL(fh_clump, added_mass, "Clump.Ca", "",                                              \
                "The clump's added mass coefficient: its added mass over the displaced mass",      \
                .default_value = "0", .range = ">= 0", .flags = FH_PATTERN),                       \
        FH_TEXT(fh_clump, name, "Clump.Name",                                                      \
                "A name that makes the clump a connector for the ends of other lines",             \
                .flags = FH_PATTERN | FH_OPTIONAL)

/* Such an attribute or element would be passed over with a warning, and leave another line. */
static bool belongs_on_the_line(const char *name) {
    static const char *const names[] = {
        "Section",    "Clump",           "ClampA",       "ClampB",    "Pretension",  "MeshFactor",
        "FeelsWaves", "FrictionAtStart", "BreakTension", "BreakTime", "BreakSegment"};
    for (size_t i = 0; i < FH_LENGTH(names); i++) {
        if (fh_is_name(name, strcspn(name, "."), names[i])) {
            return true;
        }
    }
    return false;
}

static fh_status check_children(fh_context *context, const char *element) {
    const fh_attribute *each;
    for (size_t i = 0; (each = fh_attribute_at(context, i)); i++) {
        const char *rest = fh_name_after(element, each);
        const char *dot = rest ? rest + strspn(rest, "0123456789") : "";
        if (*dot == '.' && belongs_on_the_line(dot + 1)) {
            return fh_fail_at(context, each->name,
                              "%.*s belongs to the whole line, and not in a <%s>",
                              (int)strcspn(dot + 1, "."), dot + 1, element);
        }
    }
    return FH_OK;
}

static fh_status read_clumps(fh_context *context, fh_strand *strand) {
    static const fh_field fields[] = {CLUMP_FIELDS};
    FH_TRY(check_children(context, "Clump"));
    strand->clumps = fh_read_children(context, "Clump", fields, FH_LENGTH(fields), sizeof(fh_clump),
                                      &strand->clump_count);
    return strand->clumps ? FH_OK : FH_FAIL;
}

/* The line's Length is the default of each section, and one may well take it for their sum. */
static void check_own_length(fh_context *context, const line_material *materials, size_t count) {
    const double own = ((const line *)context->self)->material.section.length;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (!fh_find_attribute(context, fh_child_attribute(materials[i].prefix, "Length").text)) {
            return;
        }
        sum += materials[i].section.length;
    }
    if (fabs(own - sum) > 1e-6 * sum && materials->prefix[0]) {
        fh_warn_at(context, "Length",
                   "[unused-length] its Length does nothing, as each section has its own, and they "
                   "add up to %s m; remove it",
                   fh_show_number(sum).text);
    }
}

/* A line with no <Section> is one section. */
static fh_status read_sections(fh_context *context, fh_section **sections, size_t *count) {
    const line *self = context->self;
    size_t children = 0;
    FH_TRY(check_children(context, "Section"));
    FH_TRY(fh_count_children(context, "Section", &children));
    *count = children > 0 ? children : 1;
    line_material *materials = fh_allocate(context, *count, sizeof *materials);
    *sections = fh_allocate(context, *count, sizeof **sections);
    if (!materials || !*sections) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < *count; i++) {
        materials[i] = self->material;
        if (children > 0) {
            fh_write_child_prefix(materials[i].prefix, "Section", i);
            FH_TRY(read_section_material(context, &materials[i]));
        }
        FH_TRY(complete_material(context, &materials[i]));
        (*sections)[i] = materials[i].section;
    }
    check_own_length(context, materials, *count);
    return FH_OK;
}

static fh_status check_clamp(fh_context *context, const char *name, const double direction[3],
                             const fh_section *held) {
    if (isnan(direction[0])) {
        return FH_OK;
    }
    if (!isnormal(fh_length(fh_vec3_from(direction)))) {
        return fh_fail_at(context, name, "%s needs a direction, such as \"1, 0, 0\"", name);
    }
    if (held->bending_stiffness == 0 && isnan(held->stiffener.diameters[0])) {
        return fh_fail_at(context, name, "%s does nothing to a line without EI at that end", name);
    }
    return FH_OK;
}

static fh_status create(fh_context *context) {
    line *self = context->self;
    fh_section *sections = NULL;
    size_t count = 0;

    /* The kernel refuses a misspelling of what was asked for, so also one of these elements. */
    (void)fh_find_attribute(context, "Section.Length");
    (void)fh_find_attribute(context, "Clump.At");
    FH_TRY(read_sections(context, &sections, &count));
    FH_TRY(read_clumps(context, &self->strand));
    FH_TRY(check_clamp(context, "ClampA", self->strand.clamp_a, &sections[0]));
    FH_TRY(check_clamp(context, "ClampB", self->strand.clamp_b, &sections[count - 1]));
    self->strand.ignores_waves = !self->feels_waves;
    self->strand.starts_sliding = !self->has_friction_at_start;
    FH_TRY(fh_strand_create(context, sections, count));
    FH_TRY(fh_strand_offer_profile(context));
    return fh_strand_allow_breaking(context);
}

static const fh_field fields[] = {
    LINE_MATERIAL_FIELDS(line, material),
    {.kind = FH_FIELD_REAL,
     .name = "Section.name",
     .unit = "",
     .help = "Each <Section> child, counted from end A, takes any of the line's parameters of "
             "length and material; the line's values are its defaults",
     .flags = FH_PATTERN | FH_OPTIONAL},
    CLUMP_FIELDS,
    FH_REAL(line, strand.pretension, "Pretension", "N",
            "In place of one Length: the pretension at the upper end at the start, from which that "
            "length is found",
            .range = "> 0", .flags = FH_OPTIONAL | FH_GEOMETRY),
    FH_REAL(line, strand.mesh_factor, "MeshFactor", "",
            "The factor on the number of segments in every section, to see whether a result has "
            "converged",
            .default_value = "1", .range = "> 0"),
    FH_VECTOR(line, strand.clamp_a, "ClampA", "",
              "The direction in which a line with EI is clamped as it leaves end A, in the axes of "
              "the body there; by default the end is hinged",
              .width = 3, .flags = FH_GEOMETRY | FH_OPTIONAL),
    FH_VECTOR(line, strand.clamp_b, "ClampB", "",
              "The direction in which a line with EI is clamped as it leaves end B, in the axes of "
              "the body there; by default the end is hinged",
              .width = 3, .flags = FH_GEOMETRY | FH_OPTIONAL),
    FH_SWITCH(line, feels_waves, "FeelsWaves",
              "Whether the waves load the line; false is for comparing with programs whose lines "
              "feel no waves",
              .default_value = "true"),
    FH_SWITCH(line, has_friction_at_start, "FrictionAtStart",
              "Whether seabed friction acts in the initial static equilibrium; false starts the "
              "line as on a smooth seabed, as programs do whose friction does not stick",
              .default_value = "true"),
    FH_REAL(line, strand.breaking.tension, "BreakTension", "N",
            "The value of MaxTension at which the line parts, in its most loaded segment",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(line, strand.breaking.time, "BreakTime", "s", "The time at which the line parts",
            .flags = FH_OPTIONAL),
    FH_COUNT(line, strand.breaking.segment, "BreakSegment",
             "The segment that parts at BreakTime, from 1 at end A; by default the most loaded",
             .range = ">= 1", .flags = FH_OPTIONAL),
    FH_NO_EFFECT(REAL, "CreepSpeed", "m/s", "Seabed friction sticks, so the line does not creep",
                 .range = "> 0"),
    FH_NO_EFFECT(SWITCH, "SnapWarning", "",
                 "A slack segment has no damper that could hide a snap load"),
    CATALOGUE_NOTES FH_STRAND_FIELDS(0),
    SLOW_STRAIN_FIELD,
    HIGHEST_MEAN_FIELD,
    FH_STRAND_PROFILE_FIELDS,
    FH_STRAND_CLAMP_FIELDS,
    FH_STRAND_FOUND_LENGTH_FIELD(FH_ALSO_OUTPUT | FH_PATTERN),
    FH_STRAND_BROKEN_FIELD(FH_ALSO_OUTPUT | FH_PATTERN),
};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, line, fields),
    .help = "A mooring line of lumped masses, in current and waves and on the seabed",
    .create = create,
    FH_STRAND_CALLBACKS,
};
FH_PLUGIN(&type)
