#include "rings.h"

#include "wet_cylinder.h"

#include <stdio.h>
#include <stdlib.h>

enum { USUAL_SEGMENTS = 40 };

/* Polyethylene pipe, which gives the defaults. */
static const double pipe_density = 950;
static const double pipe_modulus = 9e8;
static const double diameter_over_wall = 17;

static double section_of(const ring *self) {
    return (double)self->pipes * M_PI * self->pipe_diameter * self->pipe_diameter / 4;
}

/* The segments are a multiple of `parts`. */
static void fill_defaults(ring *self, size_t parts) {
    const double outer = self->pipe_diameter, inner = outer * (1 - 2 / diameter_over_wall);
    const double wall = (double)self->pipes * M_PI * (outer * outer - inner * inner) / 4;
    if (isnan(self->mass_per_length)) {
        self->mass_per_length = pipe_density * wall;
    }
    if (isnan(self->axial_stiffness)) {
        self->axial_stiffness = pipe_modulus * wall;
    }
    if (isnan(self->bending_stiffness)) {
        self->bending_stiffness = pipe_modulus * wall * (outer * outer + inner * inner) / 16;
    }
    if (self->segments == FH_NONE) {
        self->segments = (USUAL_SEGMENTS + parts - 1) / parts * parts;
    }
}

static double segment_length(const ring *self, const circle *shape) {
    return 2 * shape->radius * sin(M_PI / (double)self->segments);
}

/* `more` holds what is particular to this ring. A pipe that was bent round presses itself together,
 * so it is cut a little longer than the circle. */
static fh_status add_ring(fh_context *context, ring *self, const circle *shape, fh_net_rope more) {
    fh_net *net = context->self;
    self->sheet = (fh_sheet){.rows = 1, .columns = self->segments, .is_ring = true};
    FH_TRY(fh_net_add_sheet(context, &self->sheet, &self->nodes));
    const double spare =
        1 + self->bending_stiffness / (shape->radius * shape->radius * self->axial_stiffness);
    size_t *points = fh_allocate(context, self->segments, sizeof *points);
    double *lengths = fh_allocate(context, self->segments, sizeof *lengths);
    if (!points || !lengths) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < self->segments; i++) {
        points[i] = fh_sheet_point(&self->sheet, 0, i);
        lengths[i] = spare * segment_length(self, shape);
        fh_net_cut(net, points[i], on_circle(shape, (double)i / (double)self->segments));
    }
    more.diameter = (double)self->pipes * self->pipe_diameter / spare;
    more.height = self->pipe_diameter;
    more.area = section_of(self) / spare;
    more.mass_per_length = self->mass_per_length / spare;
    more.weight /= spare;
    more.axial_stiffness = self->axial_stiffness * spare;
    more.bending_stiffness = self->bending_stiffness * pow(spare, 3);
    more.drag_across = self->drag;
    more.added_mass = self->added_mass;
    fh_net_add_rope(net, self->segments, points, lengths, true, &more);
    return FH_OK;
}

static fh_status check_collar(fh_context *context, const collar *self, double radius) {
    const ring *pipe = &self->ring;
    if (self->mooring_count && pipe->segments % self->mooring_count) {
        return fh_fail_at(context, "CollarSegments",
                          "each of the %zu Moorings needs a node, so CollarSegments must be a "
                          "multiple of %zu",
                          self->mooring_count, self->mooring_count);
    }
    if (pipe->pipe_diameter > radius / 2) {
        return fh_fail_at(context, "CollarDiameter",
                          "CollarDiameter is that of one pipe, and %g m is too thick for a ring "
                          "that is %g m across",
                          pipe->pipe_diameter, 2 * radius);
    }
    if (pipe->bending_stiffness > 0.1 * pipe->axial_stiffness * radius * radius) {
        return fh_fail_at(context, "CollarEI",
                          "CollarEI is too large for a slender ring with this "
                          "CollarEA; check both");
    }
    return FH_OK;
}

/* Sews a point to a row, `turns` of the way round. A cubic through four points follows the circle,
 * where a chord would cut inside it. */
static void sew_round(fh_net *net, size_t point, const fh_sheet *to, size_t row, double place) {
    const size_t before = (size_t)place;
    const double s = place - (double)before;
    const double weights[4] = {-s * (s - 1) * (s - 2) / 6, (s + 1) * (s - 1) * (s - 2) / 2,
                               -(s + 1) * s * (s - 2) / 2, (s + 1) * s * (s - 1) / 6};
    size_t others[4];
    for (size_t i = 0; i < 4; i++) {
        others[i] = fh_sheet_point(to, row, before + to->columns + i - 1);
    }
    fh_net_tie(net, point, 4, others, weights);
}

fh_status add_collar(fh_context *context, collar *self, const circle *shape,
                     const fh_sheet *cloth) {
    ring *pipe = &self->ring;
    fill_defaults(pipe, self->mooring_count ? self->mooring_count : 1);
    FH_TRY(check_collar(context, self, shape->radius));
    FH_TRY(add_ring(context, pipe, shape,
                    (fh_net_rope){.heave_damping = self->heave_damping,
                                  .windage = self->windage,
                                  .feels_wind = true}));
    self->length = (double)pipe->segments * segment_length(pipe, shape);
    for (size_t column = 0; column < cloth->columns; column++) {
        sew_round(context->self, fh_sheet_point(cloth, 0, column), &pipe->sheet, 0,
                  (double)(column * pipe->segments) / (double)cloth->columns);
    }
    for (size_t i = 0; i < self->mooring_count; i++) {
        char name[32];
        snprintf(name, sizeof name, "Mooring%zu", i);
        const size_t node = i * (pipe->segments / self->mooring_count);
        FH_TRY(fh_net_add_connector(context, fh_sheet_point(&pipe->sheet, 0, node), name));
    }
    return FH_OK;
}

/* The depth of a pipe's axis, when this part of it is under water. */
static double level_at(double radius, double part) {
    double high = -radius, low = radius;
    for (int halvings = 0; halvings < 60; halvings++) {
        const double middle = (high + low) / 2;
        if (wet_disc(middle, radius).length < part) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return low;
}

fh_status float_collar(fh_context *context, collar *self) {
    const fh_net *net = context->self;
    const fh_sea *sea = fh_sea_or_still(net->sea);
    const double weight =
        fh_net_weight(net) + self->ring.mass_per_length * self->length * sea->gravity;
    const double buoyancy =
        sea->water_density * sea->gravity * section_of(&self->ring) * self->length;
    if (weight > buoyancy) {
        return fh_fail_at(context, "CollarDiameter",
                          "the collar cannot float: it has %.4g N of buoyancy, and with the net "
                          "and the weights it must carry %.4g N",
                          buoyancy, weight);
    }
    self->level = buoyancy > 0 ? level_at(self->ring.pipe_diameter / 2, weight / buoyancy) : 0;
    return FH_OK;
}

static size_t foot_of(const sinker_tube *self, size_t rope) {
    return fh_sheet_point(&self->ring.sheet, 0, rope * (self->ring.segments / self->rope_count));
}

fh_status add_sinker_tube(fh_context *context, sinker_tube *self, const circle *shape,
                          const fh_sheet *cloth, size_t row) {
    fh_net *net = context->self;
    ring *pipe = &self->ring;
    *pipe = (ring){.pipe_diameter = pipe->pipe_diameter,
                   .pipes = 1,
                   .segments = FH_NONE,
                   .mass_per_length = NAN,
                   .axial_stiffness = NAN,
                   .bending_stiffness = pipe->bending_stiffness,
                   .drag = pipe->drag,
                   .added_mass = 1};
    fill_defaults(pipe, self->rope_count);
    if (pipe->pipe_diameter > shape->radius / 2) {
        return fh_fail_at(
            context, "SinkerTubeDiameter",
            "SinkerTubeDiameter is that of the pipe, and %g m is too thick for a ring "
            "that is %g m across",
            pipe->pipe_diameter, 2 * shape->radius);
    }
    /* A stiff tube stays slender in the model: it is made to stretch less than it bends. */
    pipe->axial_stiffness =
        fmax(pipe->axial_stiffness, 1e3 * pipe->bending_stiffness / pow(shape->radius, 2));
    circle below = *shape;
    below.middle.z += self->rope_length;
    FH_TRY(add_ring(context, pipe, &below, (fh_net_rope){.weight = self->weight}));
    self->tops = (fh_sheet){.rows = 1, .columns = self->rope_count};
    FH_TRY(fh_net_add_sheet(context, &self->tops, NULL));
    for (size_t i = 0; i < self->rope_count; i++) {
        const size_t ends[2] = {fh_sheet_point(&self->tops, 0, i), foot_of(self, i)};
        sew_round(net, ends[0], cloth, row,
                  (double)(i * cloth->columns) / (double)self->rope_count);
        fh_net_add_rope(net, 2, ends, &self->rope_length, false,
                        &(fh_net_rope){.diameter = pipe->pipe_diameter / 10,
                                       .axial_stiffness = self->rope_stiffness});
    }
    return FH_OK;
}

double tension_over_tube(const fh_net *net, const sinker_tube *self) {
    double longest = self->rope_length;
    for (size_t i = 0; i < self->tops.columns; i++) {
        const fh_vec3 top = fh_net_position(net, fh_sheet_point(&self->tops, 0, i));
        longest = fmax(longest, fh_length(fh_minus(fh_net_position(net, foot_of(self, i)), top)));
    }
    return self->rope_stiffness * (longest / self->rope_length - 1);
}
