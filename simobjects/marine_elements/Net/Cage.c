/* A fish cage: a cylinder of netting, perhaps with a cone, under a floating or a held collar. */
#include "../common/netting.h"
#include "../common/rings.h"

#include <fhsim/children.h>
#include <fhsim/mechanics/frame.h>

enum { FLOATING, HELD };

/* The cone ends in a ring of this part of the diameter, so that its weight bears on many twines. */
static const double tip_ring = 0.05;

/* TwineTension is a mean over the circumference divided by this, which is a default cell. */
static const double tension_strips = 32;

/* The columns of Fouling. */
enum { ADDED_SOLIDITY, FROM_DEPTH, TO_DEPTH, FROM_BEARING, TO_BEARING, ZONE_COLUMNS };

typedef struct cage {
    square_net base;
    fh_sheet sheet;
    collar collar;
    sinker_tube tube;
    double diameter, depth, cone_depth, tip_weight, skirt_depth;
    fh_matrix fouling;
    size_t around, down, cone_cells;
    double center[2];
    double heading;
    int hold;
    fh_end holder;
    double *volume, *collar_force, *middle, *tube_tension;
} cage;

static fh_vec3 middle_as_cut(const cage *self) {
    return (fh_vec3){self->center[0], self->center[1], 0};
}

/* A row need not be a whole number, and is held within the sheet. */
static circle circle_at(const cage *self, double row) {
    const double wall = (double)self->down;
    circle made = {middle_as_cut(self), self->diameter / 2, self->heading};
    made.middle.z = self->depth * fh_clamp(row / wall, 0, 1);
    if (row > wall && self->cone_cells > 0) {
        const double part = fmin((row - wall) / (double)self->cone_cells, 1);
        made.radius *= 1 - part * (1 - tip_ring);
        made.middle.z += part * self->cone_depth;
    }
    return made;
}

static fh_status check_cone(fh_context *context, cage *self) {
    if (isnan(self->cone_depth)) {
        self->cone_cells = 0;
        if (self->tip_weight > 0 || fh_find_attribute(context, "ConeCells")) {
            const char *idle = self->tip_weight > 0 ? "TipWeight" : "ConeCells";
            return fh_fail_at(context, idle, "%s needs a bottom; give a ConeDepth", idle);
        }
    } else if (self->cone_cells == FH_NONE) {
        const double slant = hypot((1 - tip_ring) * self->diameter / 2, self->cone_depth);
        const double cell = fmax(self->diameter * sin(M_PI / (double)self->around),
                                 self->depth / (double)self->down);
        self->cone_cells = (size_t)fmin(ceil(slant / cell), 2000);
    }
    return FH_OK;
}

static fh_status check_covers(fh_context *context, const cage *self) {
    const fh_matrix *zones = &self->fouling;
    if (self->skirt_depth > self->depth) {
        return fh_fail_at(context, "SkirtDepth", "the skirt cannot reach below the Depth of %g m",
                          self->depth);
    }
    if (zones->rows > 0 && zones->columns != FROM_BEARING && zones->columns != ZONE_COLUMNS) {
        return fh_fail_at(context, "Fouling",
                          "each row of Fouling has the added solidity, two depths and perhaps two "
                          "bearings, as in \"0.1, 0, 5; 0.05, 5, 10\"");
    }
    for (size_t i = 0; i < zones->rows; i++) {
        const double *zone = zones->values + i * zones->columns;
        const double solidity = self->base.netting.solidity + zone[ADDED_SOLIDITY];
        if (zone[ADDED_SOLIDITY] < 0 || solidity > 0.6 || zone[TO_DEPTH] <= zone[FROM_DEPTH]) {
            return fh_fail_at(
                context, "Fouling",
                "row %zu of Fouling must give a solidity from the clean net's to 0.6, "
                "and then a lesser and a greater depth",
                i + 1);
        }
        if (zones->columns == ZONE_COLUMNS &&
            fmax(fabs(zone[FROM_BEARING]), fabs(zone[TO_BEARING])) > 2 * M_PI) {
            return fh_fail_at(context, "Fouling",
                              "the bearings in row %zu of Fouling are in radians, as in 90*pi/180",
                              i + 1);
        }
        fh_net_check_solidity(context, "Fouling", solidity);
    }
    return FH_OK;
}

/* The part of the interval from `low` to `high` that lies between `from` and `to`. */
static double overlap(double low, double high, double from, double to) {
    if (high <= low) {
        return low >= from && low <= to;
    }
    return fmax(fmin(high, to) - fmax(low, from), 0) / (high - low);
}

/* The same for a column and the bearings of a zone, which may pass north. */
static double overlap_round(const cage *self, size_t column, const double *zone) {
    const double cell = 2 * M_PI / (double)self->around, turn = 2 * M_PI;
    const double width = zone[TO_BEARING] - zone[FROM_BEARING];
    const double start = self->heading + ((double)column - 0.5) * cell - zone[FROM_BEARING];
    const double low = start - turn * floor(start / turn), end = width < 0 ? width + turn : width;
    return overlap(low, low + cell, 0, fmin(end, turn)) +
           overlap(low, low + cell, turn, turn + end);
}

/* Where zones overlap, the heaviest fouling counts. Zones side by side share a patch. */
static void cover(cage *self, size_t row, size_t column) {
    const double top = circle_at(self, (double)row - 0.5).middle.z;
    const double bottom = circle_at(self, (double)row + 0.5).middle.z;
    double fouling = 0, heaviest = 0;
    for (size_t i = 0; i < self->fouling.rows; i++) {
        const double *zone = self->fouling.values + i * self->fouling.columns;
        const double part =
            overlap(top, bottom, zone[FROM_DEPTH], zone[TO_DEPTH]) *
            (self->fouling.columns == ZONE_COLUMNS ? overlap_round(self, column, zone) : 1);
        fouling += part * zone[ADDED_SOLIDITY];
        heaviest = fmax(heaviest, part > 0 ? zone[ADDED_SOLIDITY] : 0);
    }
    const double skirt = row <= self->down ? overlap(top, bottom, 0, self->skirt_depth) : 0;
    fh_net_cover(&self->base.net, fh_sheet_point(&self->sheet, row, column),
                 fmin(fouling, heaviest), skirt, 0);
}

/* Warns of the attributes that start so, but for one of just that name. */
static void warn_of_idle(fh_context *context, const char *prefix, const char *reason) {
    const fh_attribute *given;
    for (size_t i = 0; (given = fh_attribute_at(context, i)); i++) {
        const char *rest = fh_name_after(prefix, given);
        if (rest && *rest) {
            fh_warn_at(context, given->name, "[no-effect] %s has no effect %s", given->name,
                       reason);
        }
    }
}

static fh_status leave_out(fh_context *context, const fh_net_nodes *nodes) {
    FH_TRY(fh_resize(context, &nodes->position, 3, 0));
    return fh_resize(context, &nodes->velocity, 3, 0);
}

static fh_status add_rings(fh_context *context, cage *self) {
    fh_net *net = &self->base.net;
    const circle top = circle_at(self, 0), lower_edge = circle_at(self, (double)self->down);
    if (self->hold == FLOATING) {
        FH_TRY(add_collar(context, &self->collar, &top, &self->sheet));
    } else {
        warn_of_idle(context, "Mooring", "with Collar=\"Held\"");
        warn_of_idle(context, "Collar", "with Collar=\"Held\"");
        FH_TRY(leave_out(context, &self->collar.ring.nodes));
        const size_t holder = fh_net_add_holder(net, &self->holder, top.middle, false);
        for (size_t column = 0; column < self->around; column++) {
            fh_net_hold(net, fh_sheet_point(&self->sheet, 0, column), holder);
        }
    }
    if (isnan(self->tube.weight)) {
        warn_of_idle(context, "SinkerTube", "without a SinkerTubeWeight");
        return leave_out(context, &self->tube.ring.nodes);
    }
    return add_sinker_tube(context, &self->tube, &lower_edge, &self->sheet, self->down);
}

static fh_status create(fh_context *context) {
    cage *self = context->self;
    fh_net *net = &self->base.net;
    fh_sheet *sheet = &self->sheet;
    FH_TRY(check_netting(context, &self->base));
    FH_TRY(check_cone(context, self));
    FH_TRY(check_covers(context, self));
    *sheet = (fh_sheet){self->down + self->cone_cells + 1, self->around, .is_ring = true,
                        .is_closed = self->cone_cells > 0};
    FH_TRY(fh_net_add_sheet(context, sheet, NULL));
    for (size_t row = 0; row < sheet->rows; row++) {
        const circle shape = circle_at(self, (double)row);
        for (size_t column = 0; column < self->around; column++) {
            fh_net_cut(net, fh_sheet_point(sheet, row, column),
                       on_circle(&shape, (double)column / (double)self->around));
        }
    }
    FH_TRY(add_rings(context, self));
    fh_net_weave(net, sheet, &self->base.netting);
    weigh_edge(&self->base, sheet, self->down);
    for (size_t column = 0; column < self->around; column++) {
        fh_net_add_weight(net, fh_sheet_point(sheet, sheet->rows - 1, column),
                          self->tip_weight / (double)self->around);
        for (size_t row = 0; row < sheet->rows; row++) {
            cover(self, row, column);
        }
    }
    net->tension_width = self->diameter * sin(M_PI / tension_strips);
    return fh_net_create(context, "HeldPosition, HeldVelocity");
}

static fh_status prepare(fh_context *context) {
    cage *self = context->self;
    FH_TRY(fh_net_prepare(context));
    if (self->hold == HELD) {
        return FH_OK;
    }
    return float_collar(context, &self->collar);
}

static fh_status check_seabed(fh_context *context, const cage *self, fh_vec3 middle) {
    double place[3], current[3], seabed;
    fh_vec3_to(place, middle);
    FH_TRY(fh_sea_at(fh_sea_or_still(self->base.net.sea), context, place, current, &seabed));
    const double lowest = middle.z + self->depth +
                          fmax(self->cone_cells ? self->cone_depth : 0,
                               isnan(self->tube.weight) ? 0 : self->tube.rope_length);
    if (lowest > seabed) {
        return fh_fail_at(context, "Depth",
                          "the net reaches down to %.4g m, but the sea is only %.4g m deep there",
                          lowest, seabed);
    }
    return FH_OK;
}

static fh_status initialize(fh_context *context) {
    cage *self = context->self;
    fh_vec3 shift = {0, 0, self->collar.level};
    if (self->holder.position && self->hold == FLOATING) {
        return fh_fail_at(context, "Collar", "it has a HeldPosition, which needs Collar=\"Held\"");
    }
    if (self->holder.position) {
        shift = fh_minus(fh_vec3_from(self->holder.position), middle_as_cut(self));
    }
    for (size_t point = 0; point < fh_net_count_points(&self->base.net); point++) {
        fh_net_shift(&self->base.net, point, shift);
    }
    FH_TRY(check_seabed(context, self, fh_plus(middle_as_cut(self), shift)));
    return fh_net_initialize(context);
}

static fh_vec3 place_of(const cage *self, size_t row, size_t column) {
    return fh_net_position(&self->base.net, fh_sheet_point(&self->sheet, row, column));
}

static fh_vec3 middle_of_row(const cage *self, size_t row) {
    fh_vec3 sum = {0};
    for (size_t column = 0; column < self->around; column++) {
        sum = fh_plus(sum, place_of(self, row, column));
    }
    return fh_scaled(1 / (double)self->around, sum);
}

static fh_status find_middle(fh_context *context) {
    const cage *self = context->self;
    fh_vec3_to(self->middle, middle_of_row(self, 0));
    return FH_OK;
}

/* Pyramids from the middle of the top, on each cell and on a fan that closes the bottom. */
static fh_status find_volume(fh_context *context) {
    const cage *self = context->self;
    const size_t last = self->sheet.rows - 1;
    const fh_vec3 apex = middle_of_row(self, 0), bottom = fh_minus(middle_of_row(self, last), apex);
    double sum = 0;
    for (size_t i = 0; i <= last * self->around + self->around - 1; i++) {
        const size_t row = i / self->around, column = i % self->around;
        fh_vec3 corners[4] = {bottom, bottom, bottom, bottom};
        for (size_t k = 0; k < (row < last ? 4 : 2); k++) {
            corners[k] = fh_minus(place_of(self, row + k / 2, column + k % 2), apex);
        }
        sum += fh_dot(fh_plus(fh_plus(corners[0], corners[1]), fh_plus(corners[2], corners[3])),
                      fh_cross(fh_minus(corners[1], corners[2]), fh_minus(corners[3], corners[0])));
    }
    *self->volume = sum / 24;
    return FH_OK;
}

static fh_status find_collar_force(fh_context *context) {
    const cage *self = context->self;
    fh_vec3 sum = {0};
    for (size_t column = 0; column < self->around; column++) {
        sum =
            fh_plus(sum, fh_net_force_on(&self->base.net, fh_sheet_point(&self->sheet, 0, column)));
    }
    fh_vec3_to(self->collar_force, sum);
    return FH_OK;
}

static fh_status find_tube_tension(fh_context *context) {
    const cage *self = context->self;
    *self->tube_tension = tension_over_tube(&self->base.net, &self->tube);
    return FH_OK;
}

static const fh_field fields[] = {
    FH_REAL(cage, diameter, "Diameter", "m", "The diameter of the net's cylinder and of the collar",
            .range = "> 0", .flags = FH_GEOMETRY),
    FH_REAL(cage, depth, "Depth", "m", "The height of the net's cylinder", .range = "> 0",
            .flags = FH_GEOMETRY),
    FH_REAL(cage, cone_depth, "ConeDepth", "m",
            "The height of a conical bottom under the cylinder; 0 is a flat bottom, and by default "
            "the net has none",
            .range = ">= 0", .flags = FH_GEOMETRY | FH_OPTIONAL),
    FH_COUNT(cage, around, "CellsAround", "The number of cells round the net's circumference",
             .default_value = "32", .range = ">= 6, <= 4000", .flags = FH_GEOMETRY),
    FH_COUNT(cage, down, "CellsDown", "The number of cells down the net's cylinder",
             .default_value = "8", .range = ">= 1, <= 2000", .flags = FH_GEOMETRY),
    FH_COUNT(
        cage, cone_cells, "ConeCells",
        "The number of cells down the cone; by default its cells are as long as the cylinder's",
        .range = ">= 1, <= 2000", .flags = FH_OPTIONAL),
    FH_VECTOR(cage, center, "Center", "m",
              "The initial position of the cage's axis: north and east", .width = 2,
              .default_value = "0", .alias = "Centre", .flags = FH_GEOMETRY),
    FH_REAL(cage, heading, "Heading", "rad", "The bearing of Mooring0 and of the first sinker",
            .default_value = "0", .flags = FH_GEOMETRY),
    SQUARE_NET_FIELDS,
    FH_REAL(cage, tip_weight, "TipWeight", "N",
            "The submerged weight that hangs in the tip of the cone", .default_value = "0",
            .range = ">= 0"),
    FH_MATRIX(cage, fouling, "Fouling", "",
              "Zones of fouling, a row for each: the solidity that it adds, its least and greatest "
              "depth, and perhaps its first and last bearing in radians, clockwise",
              .flags = FH_OPTIONAL),
    FH_REAL(cage, skirt_depth, "SkirtDepth", "m",
            "The depth to which a skirt reaches that lets no water through", .default_value = "0",
            .range = ">= 0"),
    FH_REAL(cage, tube.weight, "SinkerTubeWeight", "N/m",
            "The weight in water of a sinker tube under the cylinder; by default it has none",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(cage, tube.ring.pipe_diameter, "SinkerTubeDiameter", "m",
            "The diameter of the sinker tube's pipe", .default_value = "0.28", .range = "> 0"),
    FH_REAL(cage, tube.ring.bending_stiffness, "SinkerTubeEI", "N m^2",
            "The sinker tube's bending stiffness; by default that of polyethylene pipe",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(cage, tube.ring.drag, "SinkerTubeCd", "", "The drag coefficient across the sinker tube",
            .default_value = "1", .range = ">= 0"),
    FH_COUNT(cage, tube.rope_count, "SinkerTubeRopes",
             "The number of ropes that the sinker tube hangs in", .default_value = "16",
             .range = ">= 3, <= 200"),
    FH_REAL(cage, tube.rope_length, "SinkerTubeDrop", "m",
            "The length of the ropes from the netting to the sinker tube", .default_value = "1",
            .range = "> 0"),
    FH_REAL(cage, tube.rope_stiffness, "SinkerTubeRopeEA", "N",
            "The axial stiffness of each rope to the sinker tube", .default_value = "5e5",
            .range = "> 0"),
    FH_CHOICE(cage, hold, "Collar",
              "The kind of collar: a flexible ring that floats, or a rigid one that is held",
              .choices = "Floating|Held", .default_value = "Floating"),
    FH_COUNT(cage, collar.mooring_count, "Moorings",
             "The number of connectors Mooring0, Mooring1, ..., which are spaced clockwise round "
             "the collar",
             .default_value = "8", .range = "<= 1000", .flags = FH_GEOMETRY),
    FH_REAL(cage, collar.ring.pipe_diameter, "CollarDiameter", "m",
            "The diameter of one of the collar's pipes", .default_value = "0.45", .range = "> 0"),
    FH_COUNT(cage, collar.ring.pipes, "CollarPipes",
             "The number of pipes that lie side by side in the collar", .default_value = "2",
             .range = ">= 1, <= 10"),
    FH_REAL(cage, collar.ring.mass_per_length, "CollarMassPerLength", "kg/m",
            "The mass per length of the whole collar; by default that of polyethylene pipes",
            .range = "> 0", .flags = FH_OPTIONAL),
    FH_REAL(cage, collar.ring.axial_stiffness, "CollarEA", "N",
            "The collar's axial stiffness; by default that of polyethylene pipes", .range = "> 0",
            .flags = FH_OPTIONAL),
    FH_REAL(cage, collar.ring.bending_stiffness, "CollarEI", "N m^2",
            "The collar's bending stiffness; by default that of polyethylene pipes", .range = "> 0",
            .flags = FH_OPTIONAL),
    FH_REAL(cage, collar.ring.drag, "CollarCd", "",
            "The drag coefficient normal to each of the collar's pipes, on its submerged part",
            .default_value = "1", .range = ">= 0"),
    FH_REAL(cage, collar.ring.added_mass, "CollarCa", "",
            "The collar's added mass coefficient: its added mass over the displaced mass",
            .default_value = "1", .range = ">= 0"),
    FH_REAL(cage, collar.heave_damping, "CollarDamping", "",
            "The collar's wave radiation damping, as a fraction of critical damping in heave when "
            "half submerged",
            .default_value = "0.1", .range = ">= 0, <= 1"),
    FH_REAL(cage, collar.windage, "CollarWindage", "m",
            "The drag area in the wind of the handrail and its posts, for each metre of collar",
            .default_value = "0.3", .range = ">= 0"),
    FH_COUNT(cage, collar.ring.segments, "CollarSegments",
             "The number of segments in the collar, which is a multiple of Moorings; by default "
             "the first from 40",
             .range = ">= 8, <= 4000", .flags = FH_OPTIONAL),
    FH_INPUT(cage, holder.position, "HeldPosition", "m",
             "The position of a held collar's centre; by default Center, at the surface",
             .width = 3, .flags = FH_GEOMETRY | FH_OPTIONAL),
    FH_INPUT(cage, holder.velocity, "HeldVelocity", "m/s", "The velocity of a held collar's centre",
             .width = 3, .default_value = "0", .rate_of = "HeldPosition"),
    FH_OUTPUT(cage, volume, "Volume", "m^3",
              "The volume that the net encloses, with its openings closed", .compute = find_volume,
              .reads = "Motion"),
    FH_OUTPUT(cage, middle, "Pos", "m", "The position of the collar's centre", .width = 3,
              .compute = find_middle, .reads = "Motion"),
    FH_OUTPUT(cage, collar_force, "CollarForce", "N", "The force of the net on the collar",
              .width = 3, .compute = find_collar_force, .reads = "Motion"),
    FH_OUTPUT(cage, tube_tension, "SinkerTubeTension", "N",
              "The largest tension in the ropes of the sinker tube, if it has one",
              .compute = find_tube_tension, .reads = "Motion"),
    FH_NET_NODE_FIELDS(cage, collar.ring.nodes, "Collar", "node of a floating collar"),
    FH_NET_NODE_FIELDS(cage, tube.ring.nodes, "SinkerTube", "node of a sinker tube"),
};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, cage, fields),
    FH_NET_BARE_CALLBACKS,
    .help = "A fish cage: flexible netting and sinkers, under a floating collar with moorings",
    .create = create,
    .prepare = prepare,
    .initialize = initialize,
    .initialize_reads = "HeldPosition, HeldVelocity",
};
FH_PLUGIN(&type)
