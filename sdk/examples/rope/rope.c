/* A rope that stiffens as it stretches:
 *
 *     tension = EA strain + Hardening strain^2 + damping strain rate
 *
 * The SDK's strand brings the rest: weight, drag and added mass in waves, the seabed with its
 * friction, winches, implicit steps, statics and the picture. */
#include <fhsim/mechanics/strand.h>

typedef struct rope {
    fh_strand strand; /* It must come first. */
    fh_section section;
    double first_stiffness, hardening, greatest_strain;
} rope;

/* The strand hands over many segments at once, and itself lets one go slack. So the law goes on
 * below zero strain, and gives the slope that implicit steps and statics need. */
static void stiffen(const void *material, const fh_segments *segments) {
    const rope *self = material;
    const double first = self->first_stiffness, hardening = self->hardening;
    for (size_t i = 0; i < segments->count; i++) {
        const double strain = segments->strain[i];
        const double stretch = strain > 0 ? strain : 0;
        segments->stiffness[i] = first + 2 * hardening * stretch;
        segments->tension[i] = first * strain + hardening * stretch * stretch +
                               segments->damping[i] * segments->strain_rate[i];
    }
}

static fh_status create(fh_context *context) {
    rope *self = context->self;
    fh_section *section = &self->section;
    section->area = M_PI * section->diameter * section->diameter / 4;
    section->axial_stiffness = self->first_stiffness + 2 * self->hardening * self->greatest_strain;
    section->axial_damping = FH_AXIAL_DAMPING_TIME * self->first_stiffness;
    section->drag_across = 1.2;
    section->added_mass_across = 1;
    section->friction_along = section->friction_across;
    section->law = stiffen;
    section->material = self;
    return fh_strand_create(context, section, 1);
}

static const fh_field fields[] = {
    FH_REAL(rope, section.length, "Length", "m", "The unstretched length", .range = "> 0",
            .flags = FH_GEOMETRY),
    FH_COUNT(rope, section.segments, "Segments", "The number of segments", .range = ">= 1"),
    FH_REAL(rope, section.diameter, "Diameter", "m", "The diameter", .range = "> 0"),
    FH_REAL(rope, section.mass_per_length, "MassPerLength", "kg/m", "The mass of each metre",
            .range = "> 0"),
    FH_REAL(rope, section.friction_across, "Friction", "", "The coefficient on the seabed",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(rope, first_stiffness, "EA", "N", "The stiffness at no strain", .range = "> 0"),
    FH_REAL(rope, hardening, "Hardening", "N", "The factor of the strain squared", .range = ">= 0"),
    FH_REAL(rope, greatest_strain, "GreatestStrain", "",
            "The strain whose stiffness bounds an explicit step", .default_value = "0.2",
            .range = "> 0"),
    FH_STRAND_FIELDS(0)};
static const fh_type type = {FH_TYPE(FH_SIMOBJECT, rope, fields),
                             .help = "A rope that stiffens as it stretches", .create = create,
                             FH_STRAND_CALLBACKS};
FH_PLUGIN(&type)
