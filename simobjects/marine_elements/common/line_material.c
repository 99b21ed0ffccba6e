#include "line_material.h"

#include <fhsim/children.h>

#include <fhsim/numbers.h>

#include <string.h>

typedef struct holder {
    line_material material;
} holder;

static const fh_field fields[] = {LINE_MATERIAL_FIELDS(holder, material)};

const fh_attribute *own_material_attribute(fh_context *context, const line_material *material,
                                           const char *name) {
    return fh_find_attribute(context, fh_child_attribute(material->prefix, name).text);
}

const fh_attribute *material_attribute(fh_context *context, const line_material *material,
                                       const char *name) {
    const fh_attribute *own = own_material_attribute(context, material, name);
    return own ? own : fh_find_attribute(context, name);
}

fh_status read_section_material(fh_context *context, line_material *material) {
    drop_other_material(context, material);

    /* Either way to give the stiffness overrides both of the line's. */
    if (own_material_attribute(context, material, "EA") ||
        own_material_attribute(context, material, "TensionTable")) {
        material->section.axial_stiffness = NAN;
        material->table = (fh_matrix){0};
    }
    for (size_t i = 0; i < FH_LENGTH(fields); i++) {
        if (own_material_attribute(context, material, fields[i].name)) {
            FH_TRY(fh_read_child_parameter(context, material->prefix, &fields[i], material));
        }
    }
    return FH_OK;
}

/* `meaning` follows "it needs". */
static fh_status require(fh_context *context, const line_material *material, bool is_given,
                         const char *meaning) {
    if (is_given) {
        return FH_OK;
    }
    if (!material->prefix[0]) {
        return fh_fail(context, "it needs %s", meaning);
    }
    return fh_fail_at(context, fh_first_attribute_of(context, material->prefix),
                      "its section %zu needs %s; give it there or on the line",
                      fh_child_number(material->prefix), meaning);
}

static fh_status check_stiffener(fh_context *context, const line_material *material) {
    const fh_section *section = &material->section;
    const fh_stiffener *cone = &section->stiffener;
    if (isnan(cone->diameters[0])) {
        return require(context, material,
                       !own_material_attribute(context, material, "StiffenerModulus"),
                       "StiffenerDiameters, as it has a StiffenerModulus");
    }
    if (fmin(cone->diameters[0], cone->diameters[1]) < section->diameter) {
        return fh_fail_at(
            context, material_attribute(context, material, "StiffenerDiameters")->name,
            "StiffenerDiameters are outside the line, so neither can be under its Diameter of %s m",
            fh_show_number(section->diameter).text);
    }
    return require(context, material, !isnan(cone->modulus), "a StiffenerModulus, in Pa");
}

fh_status complete_material(fh_context *context, line_material *material) {
    fh_section *section = &material->section;
    const bool has_table = material->table.rows > 0;
    if (has_table && !isnan(section->axial_stiffness)) {
        return fh_fail_at(context, material_attribute(context, material, "EA")->name,
                          "give EA or TensionTable, not both");
    }
    FH_TRY(fill_from_catalogue(context, material));
    FH_TRY(require(context, material,
                   !isnan(section->length) || fh_find_attribute(context, "Pretension"),
                   "a Length, unstretched and in m"));
    if (section->segments == FH_NONE) {
        section->segments = 0;
    }
    FH_TRY(require(context, material, !isnan(section->diameter),
                   "a Diameter, that of a cylinder with its volume, in m"));
    FH_TRY(require(context, material, !isnan(section->mass_per_length),
                   "a MassPerLength, in air and in kg/m"));
    FH_TRY(require(context, material, has_table || !isnan(section->axial_stiffness),
                   "EA, its axial stiffness in N, or else a TensionTable"));
    if (isnan(section->friction_along)) {
        section->friction_along = section->friction_across;
    }
    section->area = M_PI * section->diameter * section->diameter / 4;
    add_marine_growth(material);
    FH_TRY(check_stiffener(context, material));
    return choose_law(context, material);
}
