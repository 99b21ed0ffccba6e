/* Bodies and joints for the tests of joints and fenders. */
#ifndef TESTS_JOINT_CASES_H
#define TESTS_JOINT_CASES_H

#include "support/blocks.h"

#include <stdio.h>
#include <stdlib.h>

#define BODY(name, attributes) MARINE("Body/Rigid", name, attributes)
#define HINGE(name, attributes) MARINE("Joint/Hinge", name, attributes)
#define SLIDER(name, attributes) MARINE("Joint/Slider", name, attributes)
#define WELD(name) MARINE("Joint/Fixed", name, "")
#define BALL(name) MARINE("Joint/Ball", name, "")

/* 2 m long. Its moment of inertia about an end is 13.4 kg m^2. */
#define ROD(name, attributes)                                                                      \
    BODY(name, "Mass='10' Inertia='3.4,3.4,0.01' Point.top='0,0,-1' "                              \
               "Point.foot='0,0,1' " attributes)

#define ALPHA "<Integrator Method='GeneralizedAlpha'/>"
#define ROD_WEIGHT (10 * GRAVITY)

/* The same model, which starts in equilibrium. */
static inline const char *balanced_xml(model parts, const char *attributes) {
    parts.integrator = or_else(parts.integrator, AUTO);
    return replaced(xml_of(parts), "</INITIALIZATION>",
                    text_of("<Equilibrium %s/></INITIALIZATION>", attributes));
}

static inline fh_simulation *start_balanced(model parts, const char *attributes) {
    fh_simulation *run = load_scenario(balanced_xml(parts, attributes));
    assert_ok(run, fh_advance_to(run, 0));
    return run;
}
#define BALANCED(...) start_balanced((model){.objects = __VA_ARGS__}, "")

/* With FHSIM_FIGURES set, it prints what was measured, for docs/validation.md. */
static inline double shown_figure(const char *what, double value) {
    if (getenv("FHSIM_FIGURES")) {
        printf("%s: %.3g\n", what, value);
    }
    return value;
}
#define assert_below(what, got, limit) ck_assert_double_lt(shown_figure(what, got), limit)

/* With --strict, a warning ends the run too. */
static inline void assert_slip_is_named(model parts, const char *message) {
    const outcome run = run_scenario(xml_of(parts), "--strict");
    ck_assert_int_ne(run.status, 0);
    assert_contains(run.err, message);
}

#endif
