/* The flow's load on FH_LANES patches of netting, by the models of docs/models/nets.md. */
#ifndef SDK_NET_SCREENS_H
#define SDK_NET_SCREENS_H

#include "../wide_algebra.h"
#include "draft.h"

#define TINY 1e-100 /* Under a root that is divided by. */

/* Meshes close up to this part of the bar, which is a solidity of 0.6. No model goes further. */
#define MOST_COVER 0.3675

/* A twine's drag across, and its friction as a part of that (Priour, 2013). */
#define TWINE_DRAG 1.2
#define TWINE_FRICTION 0.08

/* The drag of a sheet that is normal to the flow. It gives a cylinder of it a coefficient of 0.94.
 */
#define SKIRT_DRAG 1.2

/* The pressure of a catch over the dynamic pressure (O'Neill and O'Donoghue, 1997). */
#define CATCH_PRESSURE 1.4

typedef struct flow_past {
    fh_wide3 velocity; /* Of the water, as the netting sees it. */
    fh_wide speed;
    fh_wide3 normal;
    fh_wide cosine; /* Between those two. */
} flow_past;

/* All over half the water's density times an area. The dampings are about the load's derivatives by
 * the velocity, and never far below them, which is all that an implicit step needs. */
typedef struct screen_load {
    fh_wide3 force;
    fh_wide damping, normal_damping;
} screen_load;

FH_INLINE fh_wide wide_clamp(fh_wide value, double least, double most) {
    return fh_min(fh_max(value, fh_splat(least)), fh_splat(most));
}

/* To 1e-11, from the exponent's bits and the series of artanh. */
FH_INLINE fh_wide common_logarithm(fh_wide value) {
    typedef uint64_t bits __attribute__((vector_size(sizeof(fh_wide))));
    const bits exponent = (bits)(value * M_SQRT2) >> 52;
    const fh_wide mantissa = (fh_wide)((bits)value - ((exponent - 1023) << 52));
    const fh_wide twos = (fh_wide)(exponent | (bits)fh_splat(0x1p52)) - (0x1p52 + 1023);
    const fh_wide r = (mantissa - 1) / (mantissa + 1);
    const fh_wide s = r * r;
    const fh_wide series =
        1 + s * (1.0 / 3 + s * (1.0 / 5 + s * (1.0 / 7 + s * (1.0 / 9 + s * (1.0 / 11)))));
    return (twos * M_LN2 + 2 * r * series) * M_LOG10E;
}

FH_INLINE fh_wide cylinder_drag(fh_wide reynolds) {
    const fh_wide x = common_logarithm(wide_clamp(reynolds, 31.622776601683793, 1e4));
    const fh_wide square = x * x;
    return (-78.46675 + 254.73873 * x) + square * (-327.8864 + 223.64577 * x) +
           square * square * ((-87.92234 + 20.00769 * x) + square * (-2.44894 + 0.12479 * x));
}

/* A screen model, on the outline area. `lift` is the lift coefficient over sin 2t. The lift goes
 * along the normal less its part along the flow, whose length sin t is already in sin 2t. */
FH_INLINE screen_load load_screen(const fh_net *net, const flow_past *flow, fh_wide s,
                                  fh_wide twine_diameter) {
    const fh_wide cosine = flow->cosine, squared = cosine * cosine;
    fh_wide drag, lift;
    if (net->load_model == FH_LOLAND) {
        drag = 0.04 + fh_abs(cosine) * (-0.04 + s * (0.33 + s * (6.54 - 4.88 * s)));
        lift = s * (-0.05 + s * (2.3 - 1.76 * s));
    } else if (net->load_model == FH_AARSNES) {
        drag = 0.04 + fh_abs(cosine) * (-0.04 + s * (1 + s * (-1.24 + 13.7 * s)));
        lift = s * (0.57 + s * (-3.54 + 10.1 * s));
    } else {
        /* 0.9 cos t + 0.1 cos 3t, and sin 2t + 0.1 sin 4t. */
        const fh_wide blockage = 1 / (1 - s);
        const fh_wide reynolds = flow->speed * twine_diameter * blockage * (1 / net->viscosity);
        const fh_wide square_on = cylinder_drag(reynolds) * (blockage * blockage - 1) * 0.5;
        drag = square_on * fh_abs(cosine) * (0.6 + 0.4 * squared);
        lift = M_SQRT1_2 * square_on * (0.5 - M_PI / (16 + square_on)) * (0.8 + 0.4 * squared);
    }
    const fh_wide turned = 2 * cosine * lift;
    return (screen_load){
        fh_plus3(fh_scaled3(flow->speed * (drag - turned * cosine), flow->velocity),
                 fh_scaled3(flow->speed * flow->speed * turned, flow->normal)),
        flow->speed * drag * (1.5 - 0.5 * squared),
        flow->speed * (drag * squared + 2 * fh_abs(lift) * (1 - squared))};
}

/* Morison's drag on the two families of twines and on the knots, on the projected area of one. */
FH_INLINE screen_load load_twines(const flow_past *flow, const fh_wide3 directions[2],
                                  fh_wide knots) {
    screen_load sum = {fh_scaled3(knots * flow->speed, flow->velocity), 2 * knots * flow->speed,
                       fh_splat(0)};
    for (int family = 0; family < 2; family++) {
        const fh_wide along = fh_dot3(flow->velocity, directions[family]);
        const fh_wide3 across = fh_plus_scaled3(flow->velocity, -along, directions[family]);
        const fh_wide square = fh_square3(across, fh_splat(TINY));
        const fh_wide drag = TWINE_DRAG * square * fh_inverse_sqrt(square);
        const fh_wide friction = TWINE_DRAG * TWINE_FRICTION * fh_abs(along);
        sum.force = fh_plus_scaled3(fh_plus_scaled3(sum.force, drag, across), friction * along,
                                    directions[family]);
        sum.damping += 1.5 * drag + friction;
        sum.normal_damping += 0.5 * drag;
    }
    return sum;
}

/* A skirt bears the normal flow's pressure, on the outline area. */
FH_INLINE screen_load load_skirt(const flow_past *flow) {
    return (screen_load){
        fh_scaled3(SKIRT_DRAG * flow->speed * flow->speed * flow->cosine, flow->normal),
        fh_splat(0), 2 * SKIRT_DRAG * flow->speed};
}

/* A catch presses outwards, by the `stream` past the net as a whole. A patch's own velocity must
 * not raise that pressure, or it would run away, so it only meets a damper of the same strength. */
FH_INLINE screen_load load_catch(const flow_past *flow, fh_wide3 stream) {
    const fh_wide square = fh_square3(stream, fh_splat(TINY));
    const fh_wide damping = 2 * CATCH_PRESSURE * square * fh_inverse_sqrt(square);
    const fh_wide yielding = fh_dot3(fh_minus3(flow->velocity, stream), flow->normal);
    return (screen_load){fh_scaled3(damping * yielding - CATCH_PRESSURE * square, flow->normal),
                         fh_splat(0), damping};
}

#endif
