/* Shorthand for a table of fields. After the help line, any member of fh_field may follow:
 *
 *     FH_REAL(body, mass, "Mass", "kg", "The mass", .range = "> 0"),
 *     FH_INPUT(body, force, "Force", "N", "The force on it", .width = 3),
 *
 * A member of the wrong C type does not compile. */
#ifndef FHSIM_DECLARE_H
#define FHSIM_DECLARE_H

#include <fhsim/field.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and member names. */
#ifdef __cplusplus
#define FH_MEMBER(T, member, C)                                                                    \
    (offsetof(T, member) + 0 * sizeof(static_cast<C *>(&((T *)0)->member)))
#else
#define FH_MEMBER(T, member, C) _Generic(&((T *)0)->member, C * : offsetof(T, member))
#endif

#define FH_FIELD(KIND, at, title, units, ...)                                                      \
    { .kind = FH_FIELD_##KIND, .offset = at, .name = title, .unit = units, .help = __VA_ARGS__ }

/* (struct, member, name, unit, help, ...) */
#define FH_REAL(T, m, ...) FH_FIELD(REAL, FH_MEMBER(T, m, double), __VA_ARGS__)
#define FH_VECTOR(T, m, ...) FH_FIELD(VECTOR, FH_MEMBER(T, m[0], double), __VA_ARGS__)
#define FH_MATRIX(T, m, ...) FH_FIELD(MATRIX, FH_MEMBER(T, m, fh_matrix), __VA_ARGS__)
#define FH_FORMULA(T, m, ...) FH_FIELD(FORMULA, FH_MEMBER(T, m, const char *), __VA_ARGS__)
#define FH_INPUT(T, m, ...) FH_FIELD(INPUT, FH_MEMBER(T, m, const double *), __VA_ARGS__)
#define FH_OUTPUT(T, m, ...) FH_FIELD(OUTPUT, FH_MEMBER(T, m, double *), __VA_ARGS__)
#define FH_STATE(T, m, ...) FH_FIELD(STATE, FH_MEMBER(T, m, fh_state), __VA_ARGS__)
#define FH_DISCRETE(T, m, ...) FH_FIELD(DISCRETE, FH_MEMBER(T, m, fh_state), __VA_ARGS__)

/* (struct, member, name, help, ...) */
#define FH_COUNT(T, m, n, ...) FH_FIELD(COUNT, FH_MEMBER(T, m, size_t), n, "", __VA_ARGS__)
#define FH_SWITCH(T, m, n, ...) FH_FIELD(SWITCH, FH_MEMBER(T, m, bool), n, "", __VA_ARGS__)
#define FH_CHOICE(T, m, n, ...) FH_FIELD(CHOICE, FH_MEMBER(T, m, int), n, "", __VA_ARGS__)
#define FH_TEXT(T, m, n, ...) FH_FIELD(TEXT, FH_MEMBER(T, m, const char *), n, "", __VA_ARGS__)
#define FH_INPUT_FILE(T, m, n, ...)                                                                \
    FH_FIELD(INPUT_FILE, FH_MEMBER(T, m, const char *), n, "", __VA_ARGS__)
#define FH_OUTPUT_FILE(T, m, n, ...)                                                               \
    FH_FIELD(OUTPUT_FILE, FH_MEMBER(T, m, const char *), n, "", __VA_ARGS__)
#define FH_USES(T, m, n, ...) FH_FIELD(USES, offsetof(T, m), n, "", __VA_ARGS__)
#define FH_PROVIDES(T, m, n, ...) FH_FIELD(PROVIDES, offsetof(T, m), n, "", __VA_ARGS__)

/* (kind, name, unit, help, ...): a parameter that has nothing left to do, and fills no member. It
 * may be left out, and is checked if it is given. `help` says what took its place:
 *
 *     FH_NO_EFFECT(REAL, "CreepSpeed", "m/s", "Friction sticks", .range = "> 0"), */
#define FH_NO_EFFECT(KIND, ...) FH_FIELD(KIND, FH_NONE, __VA_ARGS__)

/* (name, help, ...) */
#define FH_WORK(n, ...) FH_FIELD(WORK, 0, n, "", __VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
