/* A trawl of two or four panels from its net plan, with its headline, ground gear and cod-end. */
#include "../common/trawl_plan.h"

#include <fhsim/children.h>

/* Combination rope of steel and polypropylene, over the square of its diameter: kg/m, and EA in N.
 */
static const double rope_mass = 1600, rope_stiffness = 1.5e10;

/* A trawl float has about a third of the mass that it displaces. */
static const double float_density = 340;

typedef struct trawl {
    fh_net net;
    trawl_plan plan;
    double headline[2], footrope[2]; /* Along each wing, and the bosom. */
    double rope_diameter;
    double floats, float_diameter, float_mass;
    double gear_mass, gear_density, gear_diameter;
    size_t bosoms[2][2]; /* The points at the middle of the headline and of the footrope. */
    double *opening, *wing_spread, *headline_position, *cod_end_position;
} trawl;

#define PANEL_FIELDS                                                                               \
    FH_CHOICE(planned_panel, place, "Panel.Place",                                                 \
              "The panel's place in the trawl; panels of one place are listed from the front",     \
              .choices = TRAWL_PLACES, .flags = FH_PATTERN),                                       \
        FH_NET_PANEL_FIELDS(planned_panel, panel),                                                 \
        FH_TEXT(planned_panel, cut, "Panel.Cut",                                                   \
                "For a wing panel: the cut of its outer edge, such as 1N2B",                       \
                .flags = FH_PATTERN | FH_OPTIONAL)

static fh_net_rope bare_rope(const trawl *self) {
    const double square = self->rope_diameter * self->rope_diameter;
    return (fh_net_rope){.diameter = self->rope_diameter,
                         .area = M_PI * square / 4,
                         .mass_per_length = rope_mass * square,
                         .axial_stiffness = rope_stiffness * square,
                         .drag_across = 1.2,
                         .drag_along = 0.01,
                         .added_mass = 1};
}

/* The ground gear is strung on the footrope. Its discs and links drag along it too. */
static fh_net_rope ground_rope(const trawl *self) {
    fh_net_rope made = bare_rope(self);
    const double mass = self->gear_mass / (2 * self->footrope[0] + self->footrope[1]);
    made.mass_per_length += mass;
    made.area += mass / self->gear_density;
    made.diameter =
        isnan(self->gear_diameter) ? 1.8 * sqrt(4 * made.area / M_PI) : self->gear_diameter;
    made.drag_along = 0.05;
    return made;
}

/* `floats` are all that the whole rope carries. */
static fh_status mount_mouth(fh_context *context, const face *of, const double lengths[2],
                             const fh_net_rope *rope, double floats, size_t middle[2]) {
    trawl *self = context->self;
    for (int which = LEFT_WING; which <= RIGHT_WING; which++) {
        const double length = lengths[which == BOSOM];
        fh_net_edge edge;
        FH_TRY(make_mouth_edge(context, of, which, &edge));
        FH_TRY(fh_net_mount(context, &edge, length, rope));
        if (floats > 0) {
            const double count = floats * length / (2 * lengths[0] + lengths[1]);
            fh_net_spread_lumps(&self->net, &edge,
                                fh_net_balls(count, self->float_diameter, self->float_mass));
        }
        if (which == BOSOM) {
            middle[0] = edge.points[(edge.count - 1) / 2];
            middle[1] = edge.points[edge.count / 2];
        }
    }
    return FH_OK;
}

static fh_status create(fh_context *context) {
    static const fh_field panel_fields[] = {PANEL_FIELDS};
    static const char *const tip_names[2][2] = {{"UpperPort", "UpperStarboard"},
                                                {"LowerPort", "LowerStarboard"}};
    trawl *self = context->self;
    trawl_plan *plan = &self->plan;
    plan->rows = fh_read_children(context, "Panel", panel_fields, FH_LENGTH(panel_fields),
                                  sizeof *plan->rows, &plan->row_count);
    if (!plan->rows) {
        return FH_FAIL;
    }
    if (isnan(self->float_mass)) {
        self->float_mass = float_density * fh_net_balls(1, self->float_diameter, 0).volume;
    }
    FH_TRY(add_trawl_plan(context, plan));
    const fh_net_rope upper = bare_rope(self), lower = ground_rope(self);
    FH_TRY(mount_mouth(context, &plan->faces[TOP], self->headline, &upper, self->floats,
                       self->bosoms[0]));
    FH_TRY(mount_mouth(context, &plan->faces[BOTTOM], self->footrope, &lower, 0, self->bosoms[1]));
    for (size_t i = 0; i < 4; i++) {
        FH_TRY(fh_net_add_connector(context, plan->tips[i / 2][i % 2], tip_names[i / 2][i % 2]));
    }
    return fh_net_create(context, "");
}

static fh_vec3 between(const fh_net *net, const size_t points[2]) {
    return fh_scaled(0.5,
                     fh_plus(fh_net_position(net, points[0]), fh_net_position(net, points[1])));
}

static fh_status measure(fh_context *context) {
    const trawl *self = context->self;
    const fh_net *net = &self->net;
    const size_t *tips = self->plan.tips[0];
    const fh_vec3 headline = between(net, self->bosoms[0]);
    *self->opening = between(net, self->bosoms[1]).z - headline.z;
    *self->wing_spread =
        fh_length(fh_minus(fh_net_position(net, tips[1]), fh_net_position(net, tips[0])));
    fh_vec3_to(self->headline_position, headline);
    fh_vec3_to(self->cod_end_position, tip_of_cod_end(net, &self->plan.bag));
    return FH_OK;
}

static const fh_field fields[] = {
    FH_VECTOR(trawl, plan.position, "Pos", "m",
              "The approximate initial position of the point midway between the wing tips",
              .width = 3),
    FH_REAL(trawl, plan.heading, "Heading", "rad",
            "The direction in which the trawl is towed at the start", .default_value = "0"),
    FH_VECTOR(trawl, headline, "Headline", "m",
              "The length of the headline along each wing, and across the bosom", .width = 2,
              .range = "> 0", .flags = FH_GEOMETRY),
    FH_VECTOR(trawl, footrope, "Footrope", "m",
              "The length of the footrope along each wing, and across the bosom", .width = 2,
              .range = "> 0", .flags = FH_GEOMETRY),
    FH_REAL(trawl, rope_diameter, "RopeDiameter", "m",
            "The diameter of the headline and the footrope, which are combination rope",
            .default_value = "0.018", .range = "> 0, <= 0.2"),
    FH_REAL(trawl, floats, "Floats", "", "The number of floats along the headline",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(trawl, float_diameter, "FloatDiameter", "m", "The diameter of each float",
            .default_value = "0.2", .range = "> 0, <= 2"),
    FH_REAL(trawl, float_mass, "FloatMass", "kg",
            "The mass of each float in air; by default a third of what it displaces",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(trawl, gear_mass, "GroundGearMass", "kg",
            "The mass in air of the chain, discs or bobbins along the footrope",
            .default_value = "0", .range = ">= 0"),
    FH_REAL(
        trawl, gear_density, "GroundGearDensity", "kg/m^3",
        "The mean density of the ground gear: steel's by default, and some 1500 for rockhoppers",
        .default_value = "7850", .range = ">= 500"),
    FH_REAL(trawl, gear_diameter, "GroundGearDiameter", "m",
            "The diameter of the ground gear for its drag; by default as for chain of its volume",
            .range = "> 0", .flags = FH_OPTIONAL),
    CATCH_FIELD(trawl, plan.bag),
    FH_NET_TWINE_FIELDS(trawl, plan.twine),
    FH_REAL(trawl, plan.mesh_factor, "MeshFactor", "",
            "The factor on the number of cells in each direction; with 1 the trawl is some 20 "
            "cells long",
            .default_value = "1", .range = ">= 0.25, <= 5", .flags = FH_GEOMETRY),
    FH_NET_FIELDS("Twines"),
    PANEL_FIELDS,
    FH_OUTPUT(trawl, opening, "Opening", "m",
              "The height of the headline's middle above the footrope's", .compute = measure,
              .reads = "Motion"),
    FH_OUTPUT(trawl, wing_spread, "WingSpread", "m", "The distance between the upper wings' tips",
              .compute = measure, .reads = "Motion"),
    FH_OUTPUT(trawl, headline_position, "HeadlinePos", "m", "The position of the headline's middle",
              .width = 3, .compute = measure, .reads = "Motion"),
    FH_OUTPUT(trawl, cod_end_position, "CodEndPos", "m", "The position of the cod-end's knot",
              .width = 3, .compute = measure, .reads = "Motion"),
};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, trawl, fields),
    FH_NET_CALLBACKS,
    .help = "A trawl from its net plan, with the connectors UpperPort, UpperStarboard, LowerPort "
            "and LowerStarboard",
    .create = create,
};
FH_PLUGIN(&type)
