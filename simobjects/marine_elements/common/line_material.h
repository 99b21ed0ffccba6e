/* What a line is made of. The line and each of its <Section> children have the same parameters, and
 * those of the line are the sections' defaults. */
#ifndef MARINE_LINE_MATERIAL_H
#define MARINE_LINE_MATERIAL_H

#include "catalogue.h"
#include "rope_laws.h"

typedef struct line_material {
    fh_section section;
    fh_matrix table;
    rope_law rope;
    catalogue_choice catalogue;
    char prefix[32]; /* Of its attributes, such as "Section2."; empty for the line's own. */
} line_material;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names. */
/* The parameters of the line_material `m`. None is required, as a section may give it instead. */
#define LINE_MATERIAL_FIELDS(T, m)                                                                 \
    FH_REAL(T, m.section.length, "Length", "m",                                                    \
            "The unstretched length; required without Pretension", .range = "> 0",                 \
            .flags = FH_GEOMETRY | FH_OPTIONAL),                                                   \
        FH_COUNT(T, m.section.segments, "Segments",                                                \
                 "The number of equal segments; by default the line chooses its own mesh",         \
                 .range = ">= 1", .flags = FH_OPTIONAL),                                           \
        FH_REAL(T, m.section.diameter, "Diameter", "m",                                            \
                "The volume-equivalent diameter: that of a cylinder with the line's volume; "      \
                "required here or on each section",                                                \
                .range = "> 0", .flags = FH_OPTIONAL),                                             \
        FH_REAL(T, m.section.mass_per_length, "MassPerLength", "kg/m",                             \
                "The mass in air per length; required here or on each section", .range = "> 0",    \
                .flags = FH_OPTIONAL),                                                             \
        FH_REAL(T, m.section.axial_stiffness, "EA", "N",                                           \
                "The axial stiffness: tension over strain; required without a TensionTable",       \
                .range = "> 0", .flags = FH_OPTIONAL),                                             \
        FH_MATRIX(T, m.table, "TensionTable", "1, N",                                              \
                  "In place of EA: rows of strain and tension, both increasing; the last slope "   \
                  "continues past the table's end",                                                \
                  .width_from = "n x 2", .flags = FH_OPTIONAL),                                    \
        FH_REAL(T, m.section.axial_damping, "Damping", "N s",                                      \
                "The axial damping: tension over strain rate; by default 5e-4 s times EA",         \
                .range = ">= 0", .flags = FH_OPTIONAL),                                            \
        ROPE_LAW_FIELDS(T, m.rope), CATALOGUE_FIELDS(T, m.catalogue),                              \
        FH_REAL(T, m.section.drag_across, "Cd", "",                                                \
                "The drag coefficient normal to the line, on diameter x length",                   \
                .default_value = "1.2", .range = ">= 0"),                                          \
        FH_REAL(T, m.section.added_mass_across, "Ca", "",                                          \
                "The added mass coefficient normal to the line, on the displaced mass",            \
                .default_value = "1", .range = ">= 0"),                                            \
        FH_REAL(T, m.section.drag_along, "CdAxial", "",                                            \
                "The drag coefficient along the line, on pi x diameter x length",                  \
                .default_value = "0", .range = ">= 0"),                                            \
        FH_REAL(T, m.section.added_mass_along, "CaAxial", "",                                      \
                "The added mass coefficient along the line, on the displaced mass",                \
                .default_value = "0", .range = ">= 0"),                                            \
        FH_REAL(T, m.section.bending_stiffness, "EI", "N m^2", "The bending stiffness",            \
                .default_value = "0", .range = ">= 0"),                                            \
        FH_REAL(                                                                                   \
            T, m.section.breaking_load, "MBL", "N",                                                \
            "The minimum breaking load, for the output Utilisation; it does not part the line",    \
            .range = "> 0", .flags = FH_OPTIONAL),                                                 \
        FH_REAL(T, m.section.torsional_stiffness, "GJ", "N m^2",                                   \
                "The torsional stiffness, which acts only between two clamped ends",               \
                .default_value = "0", .range = ">= 0"),                                            \
        FH_VECTOR(T, m.section.stiffener.diameters, "StiffenerDiameters", "m",                     \
                  "The outer diameters of a conical bend stiffener round the line: towards end "   \
                  "A, and towards end B",                                                          \
                  .width = 2, .range = "> 0", .flags = FH_OPTIONAL),                               \
        FH_REAL(T, m.section.stiffener.modulus, "StiffenerModulus", "Pa",                          \
                "Young's modulus of the bend stiffener; required with StiffenerDiameters",         \
                .range = "> 0", .flags = FH_OPTIONAL),                                             \
        FH_REAL(T, m.section.stiffener.density, "StiffenerDensity", "kg/m^3",                      \
                "The density of the bend stiffener; by default that of polyurethane",              \
                .default_value = "1150", .range = ">= 0"),                                         \
        FH_REAL(T, m.section.friction_across, "Friction", "",                                      \
                "The coefficient of friction on the seabed", .default_value = "0",                 \
                .range = ">= 0"),                                                                  \
        FH_REAL(T, m.section.friction_along, "FrictionAxial", "",                                  \
                "The coefficient of seabed friction along the line; by default Friction",          \
                .range = ">= 0", .flags = FH_OPTIONAL)
/* NOLINTEND(bugprone-macro-parentheses) */

/* In `create`. `material` starts as a copy of the line's with a prefix set, and takes what that
 * section gives. */
fh_status read_section_material(fh_context *context, line_material *material);

/* The attribute that a parameter such as "Cd" comes from: the section's, else the line's, else
 * null. The first function looks no further than the section's. */
const fh_attribute *own_material_attribute(fh_context *context, const line_material *material,
                                           const char *name);
const fh_attribute *material_attribute(fh_context *context, const line_material *material,
                                       const char *name);

/* Checks it, and fills in what follows from the rest. It must not move afterwards, as its section's
 * law may point into it. */
fh_status complete_material(fh_context *context, line_material *material);

#endif
