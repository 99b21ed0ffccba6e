/* A cod-end by itself, on a rigid hoop as in a flume tank. */
#include "../common/cod_end.h"

typedef struct hooped {
    fh_net net;
    cod_end bag;
    double *radius, *length;
    size_t hoop; /* One of the points on it, and the one opposite. */
    size_t opposite;
} hooped;

static fh_status create(fh_context *context) {
    hooped *self = context->self;
    cod_end *bag = &self->bag;
    fh_net_panel *netting = &bag->netting;
    if (2 * M_PI * bag->radius >= netting->front * netting->mesh) {
        return fh_fail_at(context, "HoopRadius", "%g meshes of %g m do not reach round that hoop",
                          netting->front, netting->mesh);
    }
    netting->aft = netting->front;
    netting->cells_across += netting->cells_across % 2;
    bag->cell_length = netting->length * netting->mesh / (double)netting->cells_along;
    FH_TRY(add_cod_end(context, bag, "Twine"));
    size_t holder;
    FH_TRY(fh_net_add_end(context, "Hoop", bag->entry, &holder));
    const fh_sheet *first = &bag->parts[0].sheet;
    for (size_t column = 0; column < first->columns; column++) {
        fh_net_hold(&self->net, fh_sheet_point(first, 0, column), holder);
    }
    self->hoop = first->first;
    self->opposite = first->first + first->columns / 2;
    return fh_net_create(context, "");
}

static fh_status measure(fh_context *context) {
    const hooped *self = context->self;
    const fh_vec3 middle = fh_scaled(0.5, fh_plus(fh_net_position(&self->net, self->hoop),
                                                  fh_net_position(&self->net, self->opposite)));
    *self->radius = largest_radius(&self->net, &self->bag);
    *self->length = fh_length(fh_minus(tip_of_cod_end(&self->net, &self->bag), middle));
    return FH_OK;
}

static const fh_field fields[] = {
    FH_REAL(hooped, bag.netting.mesh, "Mesh", "m",
            "The stretched mesh size, from knot to opposite knot", .range = "> 0, <= 100",
            .flags = FH_GEOMETRY),
    FH_REAL(hooped, bag.netting.twine_diameter, "Twine", "m", "The diameter of the twine",
            .range = "> 0, <= 0.1"),
    FH_COUNT(hooped, bag.netting.strands, "Strands",
             "The number of twines in each bar: 2 for double twine", .default_value = "1",
             .range = ">= 1, <= 4"),
    FH_REAL(hooped, bag.netting.front, "Round", "", "The number of meshes round the cod-end",
            .range = ">= 4, <= 1e6", .flags = FH_GEOMETRY),
    FH_REAL(hooped, bag.netting.length, "Long", "",
            "The number of meshes from the hoop to the knot", .range = ">= 2, <= 1e6",
            .flags = FH_GEOMETRY),
    FH_NET_TWINE_FIELDS(hooped, bag.netting),
    CATCH_FIELD(hooped, bag),
    FH_REAL(hooped, bag.radius, "HoopRadius", "m",
            "The radius of the hoop that holds the cod-end's entry", .range = "> 0",
            .flags = FH_GEOMETRY),
    FH_REAL(hooped, bag.heading, "Heading", "rad", "The direction that the hoop faces, from north",
            .default_value = "0", .flags = FH_GEOMETRY),
    FH_COUNT(hooped, bag.netting.cells_across, "CellsAround",
             "The number of cells round the cod-end's circumference", .default_value = "32",
             .range = ">= 6, <= 400", .flags = FH_GEOMETRY),
    FH_COUNT(hooped, bag.netting.cells_along, "CellsInCatch",
             "The number of cells along the netting that covers the catch", .default_value = "16",
             .range = ">= 2, <= 400", .flags = FH_GEOMETRY),
    FH_NET_FIELDS("Twines"),
    FH_OUTPUT(hooped, radius, "Radius", "m",
              "The cod-end's largest radius, in the catch if it has one", .compute = measure,
              .reads = "Motion"),
    FH_OUTPUT(hooped, length, "Length", "m", "The distance from the hoop's middle to the knot",
              .compute = measure, .reads = "Motion"),
};

static const fh_type type = {
    FH_TYPE(FH_SIMOBJECT, hooped, fields),
    FH_NET_BARE_CALLBACKS,
    .help = "A cod-end with its catch, on a hoop whose middle is the end Hoop",
    .create = create,
    .prepare = fh_net_prepare,
    .initialize = fh_net_initialize_at_end,
};
FH_PLUGIN(&type)
