/* A body's contact with the seabed: support and friction that sticks, at any number of feet.
 * docs/models/seabed.md gives the law, which is also that of a strand's nodes. The body of
 * <fhsim/mechanics/body.h> has all this built in. A type with mechanics of its own calls:
 *
 *     create      fh_contact_create
 *     prepare     fh_contact_prepare
 *     its rates   fh_contact_find
 *     condense    fh_contact_assume and fh_contact_add
 *     expand      fh_contact_revise, and fh_contact_add again if that revised
 *
 * Loads, matrices and accelerations are about the body's origin, in north, east and down. */
#ifndef FHSIM_MECHANICS_CONTACT_H
#define FHSIM_MECHANICS_CONTACT_H

#include <fhsim/ext/condensed.h>
#include <fhsim/ext/migration.h>
#include <fhsim/instance.h>
#include <fhsim/mechanics/motion.h>
#include <fhsim/mechanics/relaxation.h>
#include <fhsim/mechanics/structure.h>
#include <fhsim/sea.h>

typedef struct fh_contact fh_contact;

typedef struct fh_feet {
    size_t count;
    const fh_vec3 *arms; /* In the body's axes. */
    double area;         /* That each bears on. */
    double reach;        /* The height above the seabed at which a foot begins to feel it. */
    double friction;
    double mass; /* The body's. */
} fh_feet;

/* The field that fills the double `m`, for fh_feet.friction. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FH_FRICTION_FIELD(T, m)                                                                    \
    FH_REAL(T, m, "Friction", "", "The coefficient of friction on the seabed",                     \
            .default_value = "0.5", .range = ">= 0")

/* The cross-section of a steel ball of this mass, which is what the bundled bodies bear on. By its
 * volume, a light buoy would bounce too fast for any step. */
FH_SDK double fh_steel_footprint(double mass);

/* It declares the hidden state Shear if there is friction. `feet` is copied. */
FH_SDK fh_status fh_contact_create(fh_context *context, const fh_feet *feet, fh_contact **made);
FH_SDK void fh_contact_prepare(fh_contact *contact, const fh_sea *sea);

/* Gives the seabed's load, and writes the rates of its own states. Pure. */
FH_SDK fh_status fh_contact_find(fh_context *context, fh_contact *contact, const fh_motion *body,
                                 fh_vec6 *load);

/* Whether the last evaluation found a foot within reach of the seabed. */
FH_SDK bool fh_contact_is_near(const fh_contact *contact);

/* Adds the damping and stiffness of those feet, as when they touch and stick. */
FH_SDK void fh_contact_bound(const fh_contact *contact, fh_mat6 *damping, fh_mat6 *stiffness);

/* For an implicit step. The contact keeps fh_contact_kept numbers from step to step. */
FH_SDK size_t fh_contact_kept(const fh_contact *contact);
FH_SDK void fh_contact_assume(fh_contact *contact, const fh_implicit_step *step,
                              const double *kept);
FH_SDK void fh_contact_add(const fh_contact *contact, const fh_implicit_step *step, fh_mat6 *matrix,
                           fh_vec6 *load);
/* Given the change of the accelerations. True if the step must be solved again. */
FH_SDK bool fh_contact_revise(fh_contact *contact, const fh_implicit_step *step, fh_vec6 change,
                              double *keeping);

/* For fh_structure: writes the role of its state, and gives 1; or 0 if it has none. */
FH_SDK size_t fh_contact_role(const fh_contact *contact, fh_state_role *role);

/* For fh_relaxation. A body that the user placed on the seabed counts as laid there. */
FH_SDK void fh_contact_begin(fh_contact *contact, bool is_placed);
FH_SDK fh_status fh_contact_linearise(fh_context *context, fh_contact *contact,
                                      const fh_motion *body, const fh_relaxation_step *how);
FH_SDK void fh_contact_measure(fh_contact *contact, const fh_motion *body);
FH_SDK bool fh_contact_advance(fh_contact *contact, double part);
FH_SDK void fh_contact_end(fh_contact *contact);

/* Defines the fh_relaxation `name` from those, for a struct T with the member `contact`. `position`
 * is its state, and `motion_of` a function that takes a const T * and gives its fh_motion. */
/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and members' names. */
#define FH_CONTACT_RELAXATION(name, T, contact, position, motion_of)                               \
    static fh_status name##_begin(fh_context *context, bool *needs_laying) {                       \
        const T *self = (const T *)context->self;                                                  \
        *needs_laying = false;                                                                     \
        fh_contact_begin(self->contact, fh_is_set(context, &self->position, 0));                   \
        return FH_OK;                                                                              \
    }                                                                                              \
    static fh_status name##_linearise(fh_context *context, const fh_relaxation_step *how) {        \
        const fh_motion motion = motion_of((const T *)context->self);                              \
        return fh_contact_linearise(context, ((const T *)context->self)->contact, &motion, how);   \
    }                                                                                              \
    static double name##_measure(fh_context *context) {                                            \
        const fh_motion motion = motion_of((const T *)context->self);                              \
        fh_contact_measure(((const T *)context->self)->contact, &motion);                          \
        return 0;                                                                                  \
    }                                                                                              \
    static bool name##_advance(fh_context *context, double part) {                                 \
        return fh_contact_advance(((const T *)context->self)->contact, part);                      \
    }                                                                                              \
    static void name##_end(fh_context *context) {                                                  \
        fh_contact_end(((const T *)context->self)->contact);                                       \
    }                                                                                              \
    const fh_relaxation name = {sizeof(fh_relaxation), name##_begin,   name##_linearise,           \
                                name##_measure,        name##_advance, .end = name##_end}
/* NOLINTEND(bugprone-macro-parentheses) */

/* For a type that had no contact in release 1.0.0: its older states files lack the state `Shear`.
 */
FH_SDK const fh_migration fh_contact_migration;

#endif
