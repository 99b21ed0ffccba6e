/* Any netting: panels as a net plan gives them, with seams, ropes, floats and weights. */
#include "../common/edges.h"

#include <fhsim/children.h>
#include <fhsim/names.h>

#include <string.h>

enum { DIAMOND, SQUARE };
enum { CORNERS = 4 };

static const double steel_density = 7850;

typedef struct netting {
    fh_net net;
    fh_net_panel twine;
    panel_list panels;
} netting;

typedef struct seam {
    const char *edges[2];
} seam;

typedef struct rope {
    const char *edge;
    double length;
    fh_net_rope made_of;
} rope;

/* Floats, or weights. */
typedef struct lumps {
    const char *edge;
    double count, diameter, mass;
} lumps;

/* A Connector or a Hold. */
typedef struct fastening {
    const char *name, *edge, *panel;
    double at[2];
} fastening;

#define CHILD (FH_PATTERN | FH_GEOMETRY)

#define PANEL_FIELDS                                                                               \
    FH_TEXT(named_panel, name, "Panel.Name",                                                       \
            "The name by which the other children refer to the panel", .flags = FH_PATTERN),       \
        FH_NET_PANEL_FIELDS(named_panel, panel),                                                   \
        FH_TEXT(named_panel, cut, "Panel.Cut",                                                     \
                "The cut of the panel's left edge, such as 1N2B, with a minus if it goes "         \
                "outwards; by default both edges taper alike",                                     \
                .flags = FH_PATTERN | FH_OPTIONAL),                                                \
        FH_CHOICE(named_panel, shape, "Panel.Shape",                                               \
                  "The shape of the panel's meshes: how they lie to its edges",                    \
                  .choices = "Diamond|Square", .default_value = "Diamond", .flags = FH_PATTERN),   \
        FH_MATRIX(named_panel, corners, "Panel.Corners", "m",                                      \
                  "The initial positions of the panel's corners: front left; front right; aft "    \
                  "left; aft right",                                                               \
                  .width_from = "4 x 3", .flags = CHILD),                                          \
        FH_COUNT(named_panel, panel.cells_across, "Panel.CellsAcross",                             \
                 "The number of cells across the panel's width", .default_value = "8",             \
                 .range = ">= 1, <= 2000", .flags = CHILD),                                        \
        FH_COUNT(named_panel, panel.cells_along, "Panel.CellsAlong",                               \
                 "The number of cells along the panel's length", .default_value = "8",             \
                 .range = ">= 1, <= 2000", .flags = CHILD)

#define SEAM_FIELDS                                                                                \
    FH_TEXT(seam, edges[0], "Seam.A",                                                              \
            "The first edge of the seam, such as \"top.Left, belly.Left\"", .flags = FH_PATTERN),  \
        FH_TEXT(seam, edges[1], "Seam.B", "The edge that A is sewn to, in the same direction",     \
                .flags = FH_PATTERN)

#define ROPE_FIELDS                                                                                \
    FH_TEXT(rope, edge, "Rope.Edge", "The edge of netting that is mounted on the rope",            \
            .flags = FH_PATTERN),                                                                  \
        FH_REAL(rope, length, "Rope.Length", "m", "The rope's unstretched length", .range = "> 0", \
                .flags = CHILD),                                                                   \
        FH_REAL(rope, made_of.diameter, "Rope.Diameter", "m",                                      \
                "The rope's diameter, for its drag and buoyancy", .range = "> 0",                  \
                .flags = FH_PATTERN),                                                              \
        FH_REAL(rope, made_of.mass_per_length, "Rope.MassPerLength", "kg/m",                       \
                "The rope's mass in air per length", .range = "> 0", .flags = FH_PATTERN),         \
        FH_REAL(rope, made_of.axial_stiffness, "Rope.EA", "N", "The rope's axial stiffness",       \
                .range = "> 0", .flags = FH_PATTERN),                                              \
        FH_REAL(rope, made_of.bending_stiffness, "Rope.EI", "N m^2",                               \
                "The rope's bending stiffness; with one it is a pipe, and can bear compression",   \
                .default_value = "0", .range = ">= 0", .flags = FH_PATTERN),                       \
        FH_REAL(rope, made_of.drag_across, "Rope.Cd", "",                                          \
                "The drag coefficient normal to the rope", .default_value = "1.2",                 \
                .range = ">= 0", .flags = FH_PATTERN)

#define LUMP_FIELDS(element, usual_diameter)                                                       \
    FH_TEXT(lumps, edge, element ".Edge",                                                          \
            "The edge of netting that the floats or weights are spread along",                     \
            .flags = FH_PATTERN),                                                                  \
        FH_REAL(lumps, count, element ".Count", "",                                                \
                "The number of floats or weights along the edge", .default_value = "1",            \
                .range = "> 0", .flags = FH_PATTERN),                                              \
        FH_REAL(lumps, mass, element ".Mass", "kg", "The mass in air of each float or weight",     \
                .range = "> 0", .flags = FH_PATTERN),                                              \
        FH_REAL(lumps, diameter, element ".Diameter", "m", usual_diameter, .range = "> 0",         \
                .flags = FH_PATTERN | FH_OPTIONAL)
#define FLOAT_FIELDS                                                                               \
    LUMP_FIELDS("Floats", "The diameter of each spherical float, which must be given")
#define WEIGHT_FIELDS                                                                              \
    LUMP_FIELDS(                                                                                   \
        "Weights",                                                                                 \
        "The diameter of each spherical weight; by default that of a steel ball of its mass")

#define KNOT_FIELDS(element, flag_bits)                                                            \
    FH_TEXT(fastening, panel, element ".Panel", "The name of the panel that the knot is on",       \
            .flags = (flag_bits)),                                                                 \
        FH_VECTOR(fastening, at, element ".At", "",                                                \
                  "The knot's place on its panel, in meshes from the left and from the front",     \
                  .width = 2, .range = ">= 0", .flags = (flag_bits) | FH_GEOMETRY)
#define CONNECTOR_FIELDS                                                                           \
    FH_TEXT(fastening, name, "Connector.Name", "The name by which lines attach to a knot",         \
            .flags = FH_PATTERN),                                                                  \
        KNOT_FIELDS("Connector", FH_PATTERN)
#define HOLD_FIELDS                                                                                \
    FH_TEXT(fastening, name, "Hold.Name",                                                          \
            "The name of an end that attaches the held knot or edge to a body; with none it "      \
            "stays where it starts",                                                               \
            .flags = FH_PATTERN | FH_OPTIONAL),                                                    \
        FH_TEXT(fastening, edge, "Hold.Edge", "An edge that is held rigidly, in place of a knot",  \
                .flags = FH_PATTERN | FH_OPTIONAL),                                                \
        KNOT_FIELDS("Hold", FH_PATTERN | FH_OPTIONAL)

#define READ_CHILDREN(element, type, count, ...)                                                   \
    fh_read_children(context, element, (const fh_field[]){__VA_ARGS__},                            \
                     FH_LENGTH(((const fh_field[]){__VA_ARGS__})), sizeof(type), count)

static fh_status take_shape(fh_context *context, named_panel *own, size_t index) {
    fh_net_panel *panel = &own->panel;
    panel->is_square = own->shape == SQUARE;
    panel->aft = isnan(panel->aft) ? panel->front : panel->aft;
    panel->left_taper = (panel->front - panel->aft) / 2;
    if (own->cut) {
        const bool goes_out = own->cut[0] == '-';
        if (!fh_net_read_cut(own->cut + goes_out, &panel->left_taper)) {
            return fh_fail_at(context, fh_attribute_of_child("Panel", index, "Cut").text,
                              "'%.40s' is no cut; write it as 1N2B, 1T4B, AB or AN", own->cut);
        }
        panel->left_taper *= goes_out ? -panel->length : panel->length;
    }
    if (own->corners.rows != CORNERS || own->corners.columns != 3) {
        return fh_fail_at(context, fh_attribute_of_child("Panel", index, "Corners").text,
                          "Corners has four points, with semicolons between them");
    }
    return FH_OK;
}

static void cut_between_corners(fh_net *net, const named_panel *own) {
    const fh_net_panel *panel = &own->panel;
    for (size_t row = 0; row <= panel->cells_along; row++) {
        for (size_t column = 0; column <= panel->cells_across; column++) {
            const double aft = (double)row / (double)panel->cells_along;
            const double right = (double)column / (double)panel->cells_across;
            const double weights[CORNERS] = {(1 - aft) * (1 - right), (1 - aft) * right,
                                             aft * (1 - right), aft * right};
            fh_vec3 place = {0, 0, 0};
            for (size_t i = 0; i < CORNERS; i++) {
                place = fh_plus(place,
                                fh_scaled(weights[i], fh_vec3_from(own->corners.values + 3 * i)));
            }
            fh_net_cut(net, fh_sheet_point(&panel->sheet, row, column), place);
        }
    }
}

static fh_status add_panels(fh_context *context, netting *self) {
    panel_list *panels = &self->panels;
    panels->each = READ_CHILDREN("Panel", named_panel, &panels->count, PANEL_FIELDS);
    if (!panels->each) {
        return FH_FAIL;
    }
    if (panels->count == 0) {
        return fh_fail(context, "it needs at least one <Panel> inside it");
    }
    for (size_t i = 0; i < panels->count; i++) {
        named_panel *own = &panels->each[i];
        for (size_t k = 0; k < i; k++) {
            if (fh_is_name(own->name, strlen(own->name), panels->each[k].name)) {
                return fh_fail_at(context, fh_attribute_of_child("Panel", i, "Name").text,
                                  "two panels are called '%.80s'", own->name);
            }
        }
        fh_net_copy_twine(&own->panel, &self->twine);
        FH_TRY(take_shape(context, own, i));
        FH_TRY(fh_net_add_panel(context, &own->panel,
                                fh_attribute_of_child("Panel", i, "Twine").text));
        cut_between_corners(&self->net, own);
    }
    return FH_OK;
}

static fh_status edge_of(fh_context *context, const char *element, size_t index, const char *name,
                         const char *text, fh_net_edge *edge) {
    return read_edge(context, &((const netting *)context->self)->panels,
                     fh_attribute_of_child(element, index, name).text, text, edge);
}

static fh_status add_seams(fh_context *context) {
    size_t count;
    const seam *seams = READ_CHILDREN("Seam", seam, &count, SEAM_FIELDS);
    for (size_t i = 0; seams && i < count; i++) {
        fh_net_edge one, other;
        FH_TRY(edge_of(context, "Seam", i, "A", seams[i].edges[0], &one));
        FH_TRY(edge_of(context, "Seam", i, "B", seams[i].edges[1], &other));
        fh_net_sew(context->self, &one, &other);
    }
    return seams ? FH_OK : FH_FAIL;
}

static fh_status add_ropes(fh_context *context) {
    size_t count;
    rope *ropes = READ_CHILDREN("Rope", rope, &count, ROPE_FIELDS);
    for (size_t i = 0; ropes && i < count; i++) {
        fh_net_edge edge;
        fh_net_rope *made_of = &ropes[i].made_of;
        made_of->area = M_PI * made_of->diameter * made_of->diameter / 4;
        made_of->added_mass = 1;
        FH_TRY(edge_of(context, "Rope", i, "Edge", ropes[i].edge, &edge));
        FH_TRY(fh_net_mount(context, &edge, ropes[i].length, made_of));
    }
    return ropes ? FH_OK : FH_FAIL;
}

static fh_status add_lumps(fh_context *context, const char *element, bool are_steel) {
    size_t count;
    const lumps *all = are_steel ? READ_CHILDREN(element, lumps, &count, WEIGHT_FIELDS)
                                 : READ_CHILDREN(element, lumps, &count, FLOAT_FIELDS);
    for (size_t i = 0; all && i < count; i++) {
        double diameter = all[i].diameter;
        if (isnan(diameter) && !are_steel) {
            return fh_fail_at(context, fh_attribute_of_child(element, i, "Edge").text,
                              "floats need a Diameter");
        }
        if (isnan(diameter)) {
            diameter = cbrt(6 * all[i].mass / (M_PI * steel_density));
        }
        fh_net_edge edge;
        FH_TRY(edge_of(context, element, i, "Edge", all[i].edge, &edge));
        fh_net_spread_lumps(context->self, &edge,
                            fh_net_balls(all[i].count, diameter, all[i].mass));
    }
    return all ? FH_OK : FH_FAIL;
}

static fh_status find_knot(fh_context *context, const char *element, size_t index,
                           const fastening *own, size_t *point) {
    const fh_attribute_name attribute = fh_attribute_of_child(element, index, "Panel");
    const fh_net_panel *panel = find_panel(context, &((const netting *)context->self)->panels,
                                           attribute.text, own->panel, strlen(own->panel));
    if (!panel) {
        return FH_FAIL;
    }
    const double width = panel->front + own->at[1] / panel->length * (panel->aft - panel->front);
    if (!(own->at[1] <= panel->length && own->at[0] <= width + 0.5)) {
        return fh_fail_at(context, attribute.text,
                          "At must be on the panel, which is %g meshes long and from %g to %g wide",
                          panel->length, panel->front, panel->aft);
    }
    *point = fh_net_panel_point(panel, own->at[0], own->at[1]);
    return FH_OK;
}

static fh_status add_hold(fh_context *context, const fastening *own, size_t index) {
    static const fh_end nothing;
    fh_net *net = context->self;
    size_t knot = 0, holder;
    fh_net_edge edge = {.count = 1, .points = &knot};
    if (!own->edge == !own->panel) {
        return fh_fail(context, "its <Hold> number %zu needs either an Edge, or a Panel and At",
                       index + 1);
    }
    if (own->edge) {
        FH_TRY(edge_of(context, "Hold", index, "Edge", own->edge, &edge));
    } else {
        FH_TRY(find_knot(context, "Hold", index, own, &knot));
    }
    const fh_vec3 middle =
        fh_scaled(0.5, fh_plus(fh_net_cut_position(net, edge.points[0]),
                               fh_net_cut_position(net, edge.points[edge.count - 1])));
    if (own->name) {
        FH_TRY(fh_net_add_end(context, own->name, middle, &holder));
    } else {
        holder = fh_net_add_holder(net, &nothing, middle, false);
    }
    for (size_t i = 0; i < edge.count; i++) {
        fh_net_hold(net, edge.points[i], holder);
    }
    return FH_OK;
}

static fh_status add_fastenings(fh_context *context) {
    size_t hold_count, point_count;
    const fastening *holds = READ_CHILDREN("Hold", fastening, &hold_count, HOLD_FIELDS);
    const fastening *points = READ_CHILDREN("Connector", fastening, &point_count, CONNECTOR_FIELDS);
    if (!holds || !points) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < hold_count; i++) {
        FH_TRY(add_hold(context, &holds[i], i));
    }
    for (size_t i = 0; i < point_count; i++) {
        size_t point = 0;
        FH_TRY(find_knot(context, "Connector", i, &points[i], &point));
        FH_TRY(fh_net_add_connector(context, point, points[i].name));
    }
    return FH_OK;
}

static fh_status create(fh_context *context) {
    FH_TRY(add_panels(context, context->self));
    FH_TRY(add_seams(context));
    FH_TRY(add_ropes(context));
    FH_TRY(add_lumps(context, "Floats", false));
    FH_TRY(add_lumps(context, "Weights", true));
    FH_TRY(add_fastenings(context));
    return fh_net_create(context, "");
}

static const fh_field fields[] = {
    FH_NET_TWINE_FIELDS(netting, twine),
    FH_NET_FIELDS("Twines"),
    PANEL_FIELDS,
    SEAM_FIELDS,
    ROPE_FIELDS,
    FLOAT_FIELDS,
    WEIGHT_FIELDS,
    CONNECTOR_FIELDS,
    HOLD_FIELDS,
};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, netting, fields),
    FH_NET_CALLBACKS,
    .help = "Panels of diamond or square netting from a net plan, with seams, ropes and floats",
    .create = create,
};
FH_PLUGIN(&type)
