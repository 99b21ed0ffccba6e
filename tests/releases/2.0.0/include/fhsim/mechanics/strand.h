/* The strand: a chain of straight segments between lumped masses, in the sea and on the seabed.
 * docs/models/lines.md gives its equations. It brings its rates, its implicit steps, its Jacobian,
 * its statics and its picture, so a type only says what the strand is made of:
 *
 *     typedef struct rope { fh_strand strand; fh_section section; } rope;
 *
 *     static fh_status create(fh_context *context) {
 *         rope *self = context->self;
 *         return fh_strand_create(context, &self->section, 1);
 *     }
 *     static const fh_field fields[] = {FH_REAL(rope, section.length, "Length", ...), ...,
 *                                       FH_STRAND_FIELDS(0)};
 *     static const fh_type type = {FH_TYPE(FH_SIMOBJECT, rope, fields), .create = create,
 *                                  FH_STRAND_CALLBACKS};
 *
 * The type's struct must start with the fh_strand. */
#ifndef FHSIM_MECHANICS_STRAND_H
#define FHSIM_MECHANICS_STRAND_H

#include <fhsim/mechanical.h>
#include <fhsim/mechanics/algebra.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>

#define FH_MAX_LAW_STATES 4 /* In one strand. Laws share a state that they give the same name. */

/* One of a law's own states, such as a rope's slow stretch, with a number for each segment. */
typedef struct fh_law_state {
    const double *value;
    /* The law writes these, which come as zeros. Implicit steps need the partial derivatives only
     * where they are large, and take what couples two states explicitly. */
    double *rate;
    double *tension_by_state, *rate_by_state, *rate_by_strain, *rate_by_strain_rate;
    double *at_rest; /* With `is_static` only this counts: the value whose rate is then zero. */
} fh_law_state;

/* Some segments of one section, for its material law. Each array has `count` numbers. */
typedef struct fh_segments {
    size_t size;
    size_t count;
    size_t first; /* The first one's number in the strand, from 0 at end A. */
    const double *strain;
    const double *strain_rate;
    /* They come filled in for a linear material, from the section's axial stiffness and damping. */
    double *tension;
    double *stiffness; /* The partial derivative of the tension by the strain; above 0. */
    double *damping;   /* The same by the strain rate. */
    bool is_static; /* The strain has been held for ever, so the law's own states do not count. */
    const fh_law_state *states; /* In the order of the section's `law_states`. */
} fh_segments;

/* Replaces the linear material by another. The tension must rise with the strain, and go on below
 * zero for a negative strain: the strand itself sees to it that a segment goes slack. Pure. */
typedef void fh_material_law(const void *material, const fh_segments *segments);

/* A cone round a section, such as a bend stiffener. It adds to its bending stiffness and its mass.
 */
typedef struct fh_stiffener {
    double diameters[2]; /* Outside, towards end A and end B; 0 or NaN for no cone. */
    double modulus;
    double density;
} fh_stiffener;

/* A length of uniform line. SI units. */
typedef struct fh_section {
    double length; /* Unstretched. NaN in the one section whose length follows from a pretension. */
    size_t segments; /* Equal, but for a node at each clump. With 0 the strand chooses a mesh. */
    double diameter; /* For drag and the seabed. */
    double area;     /* The displaced volume for each length. */
    double mass_per_length;
    double axial_stiffness; /* EA. With a law, the steepest that it gets. */
    double axial_damping;   /* Tension over strain rate; NaN for FH_AXIAL_DAMPING_TIME times EA. */
    double drag_across;     /* On diameter x length. */
    double drag_along;      /* On pi x diameter x length. */
    double added_mass_across; /* Over the displaced mass. */
    double added_mass_along;

    /* The rest may be zero. */
    double bending_stiffness;
    double torsional_stiffness; /* GJ. It counts if every section has it, between two clamps. */
    fh_stiffener stiffener;
    double breaking_load;
    double friction_across;
    double friction_along;
    fh_material_law *law;
    const void *material;       /* For the law. */
    const fh_field *law_states; /* The name, unit and help of each state that the law has. */
    size_t law_state_count;
    double law_rate;      /* The fastest that those relax, in 1/s; it bounds an explicit step. */
    double slack_strain;  /* At which the law's static tension is zero. */
    double known_tension; /* Past it the law only extrapolates a table, and the run warns. */
} fh_section;

/* The default axial damping over EA, in seconds. It belongs to the material and not to the mesh. A
 * vibration at 10 Hz then has 1.6% of critical damping. */
#define FH_AXIAL_DAMPING_TIME 5e-4

/* A weight or a float on the strand. It is a sphere, and does not turn. */
typedef struct fh_clump {
    double at; /* The unstretched length from end A; or if it is negative, back from end B. */
    double mass;
    double volume;
    double drag_area;  /* Times its coefficient. */
    double added_mass; /* Over the displaced mass. */
    const char *name;  /* Of its connector, for the ends of other lines; or null. */
} fh_clump;

typedef struct fh_winch {
    const double *length; /* Hauled in. */
    const double *speed;
} fh_winch;

typedef struct fh_breaking {
    double tension; /* NaN for none, as is the time. */
    double time;
    size_t segment; /* From 1, as is `broken`; FH_NONE for the tightest. */
    fh_state broken;
} fh_breaking;

/* The outputs of FH_STRAND_PROFILE_FIELDS. */
typedef struct fh_strand_profile {
    double *arc_length, *curvature, *bending_moment, *utilisation; /* Of each segment. */
    double *laid_length, *touchdown, *uplift_a;
} fh_strand_profile;

typedef struct fh_strand {
    /* The kernel fills these, by the macros below. */
    fh_end a, b;
    fh_state position, velocity; /* Of the inner nodes. */
    fh_state shear;              /* Of the seabed under each node, if there is friction. */
    double *tension;             /* Of each segment. */
    double *tension_a, *tension_b, *max_tension;
    double *strain_a, *strain_b;
    fh_strand_profile profile;
    fh_winch winches[2];
    const fh_sea *sea;

    /* A type may set these before fh_strand_create, or fill them by fields of its own. */
    /* Directions into the strand, in the axes of what holds each end; zero or NaN for a hinge. */
    double clamp_a[3], clamp_b[3];
    fh_breaking breaking;  /* It counts only after fh_strand_allow_breaking. */
    const double *current; /* An input that takes the place of the sea's current. */
    const fh_sea *own_sea; /* Takes the place of the scenario's. It has no surface. */
    bool ignores_waves;
    bool starts_sliding;    /* In static equilibrium, friction bears no load. */
    const fh_clump *clumps; /* In any order. They are copied. */
    size_t clump_count;
    double pretension;  /* At its upper end, if a section has no length. */
    double mesh_factor; /* Multiplies the number of segments; 0 counts as 1. */

    struct fh_strand_work *work; /* The SDK's own. */
} fh_strand;

/* For `create`. The sections lie in order from end A, and are copied. */
FH_SDK fh_status fh_strand_create(fh_context *context, const fh_section *sections, size_t count);

/* After that, for a type whose fields fill `breaking` and include FH_STRAND_BROKEN_FIELD. */
FH_SDK fh_status fh_strand_allow_breaking(fh_context *context);

/* The same for a type whose fields include FH_STRAND_PROFILE_FIELDS. */
FH_SDK fh_status fh_strand_offer_profile(fh_context *context);

/* What the macros below name. */
FH_SDK fh_status fh_strand_prepare(fh_context *context);
FH_SDK fh_status fh_strand_initialize(fh_context *context);
FH_SDK fh_status fh_strand_start(fh_context *context);
FH_SDK fh_status fh_strand_derivatives(fh_context *context);
FH_SDK fh_status fh_strand_take_inputs(fh_context *context);
FH_SDK fh_status fh_strand_find_forces(fh_context *context);
FH_SDK fh_status fh_strand_find_max_tension(fh_context *context);
FH_SDK fh_status fh_strand_find_tensions(fh_context *context);
FH_SDK fh_status fh_strand_find_end_tensions(fh_context *context);
FH_SDK fh_status fh_strand_find_mass_a(fh_context *context);
FH_SDK fh_status fh_strand_find_mass_b(fh_context *context);
FH_SDK fh_status fh_strand_find_bounds(fh_context *context);
FH_SDK const fh_extension fh_strand_extensions[14];

#define FH_STRAND_STRAIN_FIELD(member, end)                                                        \
    FH_OUTPUT(fh_strand, member, "Strain" end, "", "The strain beside end " end,                   \
              .flags = FH_HIDDEN, .compute = fh_strand_find_bounds, .connector = end ".strain")

/* The ends and the nodes. `tension_flags` is 0, or FH_HIDDEN to keep the tensions out of the
 * results. */
#define FH_STRAND_BARE_FIELDS(tension_flags)                                                       \
    FH_END_FIELDS(fh_strand, a, "A", NULL, fh_strand_find_mass_a, fh_strand_find_bounds),          \
        FH_END_FIELDS(fh_strand, b, "B", NULL, fh_strand_find_mass_b, fh_strand_find_bounds),      \
        FH_STRAND_STRAIN_FIELD(strain_a, "A"), FH_STRAND_STRAIN_FIELD(strain_b, "B"),              \
        FH_STATE(fh_strand, position, "Position", "m",                                             \
                 "The position of each inner node, counted from end A; it starts in static "       \
                 "equilibrium unless given",                                                       \
                 .width = 3, .flags = FH_REPEATED),                                                \
        FH_STATE(fh_strand, velocity, "Velocity", "m/s",                                           \
                 "The velocity of each inner node, counted from end A", .width = 3,                \
                 .flags = FH_REPEATED, .rate_of = "Position"),                                     \
        FH_WORK("Inputs", "What follows from its inputs alone", .compute = fh_strand_take_inputs), \
        FH_WORK("Forces", "The forces on its nodes and ends", .compute = fh_strand_find_forces),   \
        FH_OUTPUT(fh_strand, tension_a, "TensionA", "N", "The tension at end A",                   \
                  .compute = fh_strand_find_end_tensions, .flags = (tension_flags)),               \
        FH_OUTPUT(fh_strand, tension_b, "TensionB", "N", "The tension at end B",                   \
                  .compute = fh_strand_find_end_tensions, .flags = (tension_flags)),               \
        FH_OUTPUT(fh_strand, tension, "Tension", "N",                                              \
                  "The tension in each segment, counted from end A, including its axial damping",  \
                  .width_from = "one for each segment", .compute = fh_strand_find_tensions,        \
                  .reads = "Inputs", .flags = (tension_flags)),                                    \
        FH_OUTPUT(                                                                                 \
            fh_strand, max_tension, "MaxTension", "N",                                             \
            "The largest tension in the line: the greatest of Tension, TensionA and TensionB",     \
            .compute = fh_strand_find_max_tension, .flags = (tension_flags))

#define FH_WINCH_FIELDS(index, end)                                                                \
    FH_INPUT(fh_strand, winches[index].length, "RetractedLength" end, "m",                         \
             "The unstretched length that a winch at end " end " has hauled in",                   \
             .default_value = "0", .flags = FH_GEOMETRY),                                          \
        FH_INPUT(fh_strand, winches[index].speed, "RetractedSpeed" end, "m/s",                     \
                 "The speed at which the winch at end " end " hauls in", .default_value = "0",     \
                 .rate_of = "RetractedLength" end)

/* The same with the scenario's sea and a winch at each end. */
#define FH_STRAND_FIELDS(tension_flags)                                                            \
    FH_STRAND_BARE_FIELDS(tension_flags), FH_WINCH_FIELDS(0, "A"), FH_WINCH_FIELDS(1, "B"),        \
        FH_USES(fh_strand, sea, FH_SEA, "The environment that gives the water and the seabed")

#define FH_STRAND_BROKEN_FIELD(flag_bits)                                                          \
    FH_DISCRETE(fh_strand, breaking.broken, "Broken", "",                                          \
                "With BreakTension or BreakTime: the number of the segment that has parted, from " \
                "1 at end A, or 0 while the line is intact",                                       \
                .flags = (flag_bits))

#define FH_STRAND_ALONG(member, title, units, words)                                               \
    FH_OUTPUT(fh_strand, profile.member, title, units, words,                                      \
              .width_from = "one for each segment", .flags = FH_PATTERN)

/* What a designer reads along the strand. fh_strand_offer_profile declares those that apply. */
#define FH_STRAND_PROFILE_FIELDS                                                                   \
    FH_STRAND_ALONG(arc_length, "ArcLength", "m",                                                  \
                    "The unstretched length from end A to the middle of each segment"),            \
        FH_STRAND_ALONG(curvature, "Curvature", "1/m", "The greatest curvature in each segment"),  \
        FH_STRAND_ALONG(bending_moment, "BendingMoment", "N m",                                    \
                        "With EI: the greatest bending moment in each segment"),                   \
        FH_STRAND_ALONG(utilisation, "Utilisation", "",                                            \
                        "With MBL in every section: each segment's Tension over its MBL"),         \
        FH_OUTPUT(fh_strand, profile.laid_length, "LaidLength", "m",                               \
                  "The unstretched length that lies on the seabed", .flags = FH_PATTERN),          \
        FH_OUTPUT(fh_strand, profile.touchdown, "Touchdown", "m",                                  \
                  "The touchdown point, where the line first meets the seabed from its upper "     \
                  "end; if it does not, its lower end",                                            \
                  .width = 3, .flags = FH_PATTERN),                                                \
        FH_OUTPUT(fh_strand, profile.uplift_a, "UpliftA", "N",                                     \
                  "The uplift on end A: the upward part of the line's pull there, or 0",           \
                  .flags = FH_PATTERN)

#define FH_STRAND_MOMENT(end)                                                                      \
    FH_FIELD(OUTPUT, 0, "Moment" end, "N m",                                                       \
             "With Clamp" end ": the moment on what end " end " is attached to", .width = 3,       \
             .flags = FH_PATTERN, .connector = end ".moment")

/* For the manual of a type that may have clamps. The strand declares these where they apply. */
#define FH_STRAND_CLAMP_FIELDS                                                                     \
    FH_STRAND_MOMENT("A"), FH_STRAND_MOMENT("B"),                                                  \
        FH_FIELD(OUTPUT, 0, "Torque", "N m",                                                       \
                 "With GJ and two clamps: the torque in the line, positive if end B is twisted "   \
                 "clockwise as seen from end A",                                                   \
                 .flags = FH_PATTERN)

#define FH_STRAND_FOUND_LENGTH_FIELD(flag_bits)                                                    \
    FH_FIELD(DISCRETE, 0, "FoundLength", "m",                                                      \
             "With Pretension: the unstretched length that gives that pretension, of the section " \
             "that has no Length",                                                                 \
             .flags = (flag_bits))

/* `reads` is a literal that lists the inputs that the strand's shape at the start depends on. */
#define FH_STRAND_BARE_CALLBACKS(reads)                                                            \
    .prepare = fh_strand_prepare, .start = fh_strand_start, .derivatives = fh_strand_derivatives,  \
    .initialize = fh_strand_initialize, .initialize_reads = reads ", AttitudeA, AttitudeB",        \
    FH_EXTENSIONS(fh_strand_extensions)

#define FH_STRAND_CALLBACKS                                                                        \
    FH_STRAND_BARE_CALLBACKS("PositionA, PositionB, RetractedLengthA, RetractedLengthB, "          \
                             "RetractedSpeedA, RetractedSpeedB")

#endif
