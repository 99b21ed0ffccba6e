#include "line_material.h"
#include <fhsim/children.h>

#include <fhsim/numbers.h>

typedef enum family { CHAIN, WIRE, FIBRE } family;

typedef struct entry {
    const char *name;
    family family;
    double mass, volume_diameter, drag, drag_along, added_mass, added_mass_along;
    double stiffness; /* Over d^2, or for fibre over the MBL. */
    double strength, cubic_strength;
    double dynamic_stiffness, dynamic_slope;
} entry;

#define CHAIN_ENTRY(type, mass, volume, drag, along, added, added_along, ea, ...)                  \
    {#type, CHAIN, mass, volume, drag, along, added, added_along, ea, 0, 0, 0, 0},
#define WIRE_ENTRY(type, mass, volume, drag, along, added, added_along, ea, mbl, ...)              \
    {#type, WIRE, mass, volume, drag, along, added, added_along, ea, mbl, 0, 0, 0},
#define FIBRE_ENTRY(type, mass, volume, drag, along, added, added_along, mbl, cubic, ea, dynamic,  \
                    slope, ...)                                                                    \
    {#type, FIBRE, mass, volume, drag, along, added, added_along, ea, mbl, cubic, dynamic, slope},
#define GRADE_FACTOR(grade, factor) factor,

static const entry entries[] = {CHAINS(CHAIN_ENTRY) WIRES(WIRE_ENTRY) FIBRES(FIBRE_ENTRY)};
static const double grade_factors[] = {GRADES(GRADE_FACTOR)};

/* In m. They are well past what is made, and catch a size in millimetres or inches. The formula for
 * a chain's strength falls again from 0.37 m. */
static const double largest_sizes[] = {[CHAIN] = 0.3, [WIRE] = 0.3, [FIBRE] = 0.5};

static bool has_own_entry(fh_context *context, const line_material *material) {
    return own_material_attribute(context, material, "Type") ||
           own_material_attribute(context, material, "Size");
}

static void drop_rope_law(line_material *material) {
    material->rope.dynamic_stiffness = NAN;
    material->rope.working_curve = -1;
}

void drop_other_material(fh_context *context, line_material *material) {
    fh_section *section = &material->section;
    const bool has_stiffness = !isnan(section->axial_stiffness) || material->table.rows > 0;
    if (has_stiffness && (own_material_attribute(context, material, "EA") ||
                          own_material_attribute(context, material, "TensionTable"))) {
        drop_rope_law(material);
    }
    if (has_own_entry(context, material)) {
        section->diameter = section->mass_per_length = section->axial_stiffness = NAN;
        section->breaking_load = material->rope.dynamic_slope = NAN;
        material->table = (fh_matrix){0};
        drop_rope_law(material);
    }
}

/* Coefficients have defaults, so it takes the attribute to tell if one was given. The line's count
 * for a section unless they were meant for the line's own Type. */
static void fill_coefficient(fh_context *context, const line_material *material, const char *name,
                             double *member, double value) {
    const bool inherits =
        !own_material_attribute(context, material, "Type") || !fh_find_attribute(context, "Type");
    if (!own_material_attribute(context, material, name) &&
        !(inherits && fh_find_attribute(context, name))) {
        *member = value;
    }
}

static void fill(double *member, double value) {
    if (isnan(*member)) {
        *member = value;
    }
}

static void fill_values(fh_context *context, line_material *material, const entry *from) {
    const catalogue_choice *choice = &material->catalogue;
    fh_section *section = &material->section;
    const double size = choice->size, square = size * size;
    double strength = (from->strength + from->cubic_strength * size) * square;
    if (from->family == CHAIN) {
        strength =
            1e9 * grade_factors[choice->grade < 0 ? 0 : choice->grade] * square * (44 - 80 * size);
    }
    fill(&section->breaking_load, strength);
    fill(&section->mass_per_length, from->mass * square);
    fill(&section->diameter, from->volume_diameter * size);
    if (material->table.rows == 0) {
        fill(&section->axial_stiffness,
             from->stiffness * (from->family == FIBRE ? section->breaking_load : square));
    }
    if (from->family == FIBRE) {
        /* The catalogue's slope belongs to its own EADynamic, and one that is given stands alone.
         */
        if (isnan(material->rope.dynamic_stiffness)) {
            fill(&material->rope.dynamic_slope, from->dynamic_slope);
        }
        fill(&material->rope.dynamic_stiffness, from->dynamic_stiffness * section->breaking_load);
    }

    /* The line's drag acts on its Diameter, and along it on its circumference. */
    const double width = size / section->diameter;
    fill_coefficient(context, material, "Cd", &section->drag_across, from->drag * width);
    fill_coefficient(context, material, "CdAxial", &section->drag_along,
                     from->drag_along * width / M_PI);
    fill_coefficient(context, material, "Ca", &section->added_mass_across, from->added_mass);
    fill_coefficient(context, material, "CaAxial", &section->added_mass_along,
                     from->added_mass_along);
}

/* What a section only inherits may be meant for its other sections. */
static fh_status refuse_unless(fh_context *context, const line_material *material, bool applies,
                               const char *name, const char *need) {
    const fh_attribute *given = own_material_attribute(context, material, name);
    if (given && !applies) {
        return fh_fail_at(context, given->name, "%s does nothing without %s", name, need);
    }
    return FH_OK;
}

fh_status fill_from_catalogue(fh_context *context, line_material *material) {
    const catalogue_choice *choice = &material->catalogue;
    const entry *from = choice->type < 0 ? NULL : &entries[choice->type];
    const bool is_steel = from && from->family != FIBRE;
    FH_TRY(refuse_unless(context, material, from != NULL, "Size", "a Type"));
    FH_TRY(refuse_unless(context, material, from && from->family == CHAIN, "Grade",
                         "a Type of chain"));
    FH_TRY(refuse_unless(context, material, is_steel, "Corrosion", "a Type of chain or wire"));
    if (!from) {
        return FH_OK;
    }

    /* A chain's bar is no measure of the rope beside it. */
    const bool is_other_size = own_material_attribute(context, material, "Type") &&
                               !own_material_attribute(context, material, "Size") &&
                               fh_find_attribute(context, "Type");
    if (isnan(choice->size) || is_other_size) {
        return fh_fail_at(context, material_attribute(context, material, "Type")->name,
                          "its %s needs a Size, the nominal diameter in m", from->name);
    }
    if (choice->size > largest_sizes[from->family]) {
        return fh_fail_at(context, material_attribute(context, material, "Size")->name,
                          "Size is in metres, so 100 mm is 0.1; the catalogue's %s goes up to %s m",
                          from->name, fh_show_number(largest_sizes[from->family]).text);
    }
    if (is_steel && choice->corrosion >= choice->size) {
        return fh_fail_at(
            context, material_attribute(context, material, "Corrosion")->name,
            "Corrosion leaves nothing of the Size; it is in metres, so 8 mm is 0.008");
    }
    fill_values(context, material, from);
    if (is_steel && choice->corrosion > 0) {
        material->section.breaking_load *= pow(1 - choice->corrosion / choice->size, 2);
    }
    return FH_OK;
}

/* As in DNV-OS-E301, recalled: a sleeve round the nominal diameter, and two round a chain's two
 * bars. The drag grows with the width. */
void add_marine_growth(line_material *material) {
    const catalogue_choice *choice = &material->catalogue;
    fh_section *section = &material->section;
    if (choice->growth == 0) {
        return;
    }
    const double bare = choice->type < 0 ? section->diameter : choice->size,
                 grown = bare + 2 * choice->growth;
    const double sleeves = choice->type >= 0 && entries[choice->type].family == CHAIN ? 2 : 1;
    const double added = sleeves * M_PI * (grown * grown - bare * bare) / 4;
    const double diameter = sqrt(4 * (section->area + added) / M_PI);
    const double drag_factor = grown / bare * section->diameter / diameter;
    section->drag_across *= drag_factor;
    section->drag_along *= drag_factor;
    section->mass_per_length += choice->growth_density * added;
    section->area += added;
    section->diameter = diameter;
}
