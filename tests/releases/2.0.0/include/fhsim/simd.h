/* Loops written once and compiled for each instruction set.
 *
 * The build compiles a file named *.simd.c once for each, with FH_SIMD_SET as baseline, avx2 or
 * avx512. There, FH_SIMD_NAME(f) defines f's variant, using <fhsim/wide.h>. The plugin declares the
 * variants and picks one in `create`:
 *
 *     typedef void force_loop(line *self);
 *     FH_SIMD_DECLARE(force_loop, forces);
 *     FH_TRY(fh_choose_simd(context, &set));
 *     self->forces = FH_SIMD_PICK(forces, set);
 */
#ifndef FHSIM_SIMD_H
#define FHSIM_SIMD_H

#include <fhsim/context.h>

typedef enum fh_simd { FH_SIMD_BASELINE, FH_SIMD_AVX2, FH_SIMD_AVX512 } fh_simd;

/* The widest set that the processor has, or the one that FHSIM_SIMD names. It fails if that is
 * unknown or absent. */
FH_SDK fh_status fh_choose_simd(fh_context *context, fh_simd *set);

#ifndef FH_SIMD_SET
#define FH_SIMD_SET baseline
#endif
#define FH_SIMD_PASTE(name, set) name##_##set
#define FH_SIMD_JOIN(name, set) FH_SIMD_PASTE(name, set)
#define FH_SIMD_NAME(name) FH_SIMD_JOIN(name, FH_SIMD_SET)

#ifdef __x86_64__
#define FH_SIMD_DECLARE(type, name) type name##_baseline, name##_avx2, name##_avx512
#define FH_SIMD_PICK(name, set)                                                                    \
    ((set) == FH_SIMD_AVX512 ? name##_avx512                                                       \
     : (set) == FH_SIMD_AVX2 ? name##_avx2                                                         \
                             : name##_baseline)
#else
#define FH_SIMD_DECLARE(type, name) type name##_baseline
#define FH_SIMD_PICK(name, set) ((void)(set), name##_baseline)
#endif

#endif
