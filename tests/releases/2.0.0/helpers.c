/* A body, a line and a net on the mechanics layer, as the manual and the templates write them. */
#include <fhsim/children.h>
#include <fhsim/mechanics/hydrodynamics.h>
#include <fhsim/mechanics/net.h>
#include <fhsim/mechanics/strand.h>
#include <fhsim/table.h>

/* A rigid body with a downward force for each of its <Pull> children, and perhaps potential flow.
 */
typedef struct pull {
    double force;
} pull;

typedef struct block {
    fh_body body;
    fh_hydrodynamics flow;
    double volume;
} block;

static fh_status add_pull(fh_context *context, void *self, const fh_surroundings *around,
                          fh_dynamics *to) {
    (void)context;
    const fh_vec3 force = {0, 0, ((const pull *)self)->force};
    fh_add_force(to, (fh_vec3){0, 0, 0}, fh_row_times(force, around->body->rotation));
    return FH_OK;
}

#define PULL_FIELD FH_REAL(pull, force, "Pull.Force", "N", "A downward force", .flags = FH_PATTERN)

static fh_status create_block(fh_context *context) {
    static const fh_body_load load = {.size = sizeof load, .add = add_pull};
    static const fh_field pull_fields[] = {PULL_FIELD};
    block *self = context->self;
    FH_TRY(fh_body_create(context));
    FH_TRY(fh_body_add_feet(context, NULL, 0));
    size_t count = 0;
    pull *pulls = fh_read_children(context, "Pull", pull_fields, 1, sizeof *pulls, &count);
    if (!pulls) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < count; i++) {
        FH_TRY(fh_body_add_load(context, &load, &pulls[i]));
    }
    const fh_displacement at_rest = {.volume = self->volume};
    return fh_body_add_hydrodynamics(context, &self->flow, &at_rest);
}

static const fh_field block_fields[] = {
    FH_BODY_FIELDS, FH_HYDRODYNAMICS_FIELDS(block, flow), PULL_FIELD,
    FH_REAL(block, volume, "Volume", "m^3", "With Hydrodynamics: its volume",
            .default_value = "0")};
static const fh_extension block_extensions[] = {FH_BODY_EXTENSIONS};
static const fh_type block_type = {
    FH_TYPE(FH_SIMOBJECT, block, block_fields), FH_EXTENSIONS(block_extensions), .name = "Block",
    .help = "A body that is pulled down",       .create = create_block,          FH_BODY_CALLBACKS};

/* A weightless line whose tension is a strain + b strain^2, with a and b from a file. */
typedef struct cord {
    fh_strand strand;
    const char *file;
    double linear, quadratic;
} cord;

static void stiffen(const void *material, const fh_segments *segments) {
    const cord *self = material;
    for (size_t i = 0; i < segments->count; i++) {
        const double strain = segments->strain[i], stretch = fmax(strain, 0);
        segments->stiffness[i] = self->linear + 2 * self->quadratic * stretch;
        segments->tension[i] = self->linear * strain + self->quadratic * stretch * stretch +
                               segments->damping[i] * segments->strain_rate[i];
    }
}

static fh_status create_cord(fh_context *context) {
    static const fh_table_column columns[] = {{.words = "linear", .unit = "N"},
                                              {.words = "quadratic", .unit = "N"}};
    cord *self = context->self;
    fh_problem message;
    fh_table *law = fh_read_table(self->file, columns, FH_LENGTH(columns), &message);
    if (!law) {
        return fh_fail_at(context, "File", "%s", message.text);
    }
    self->linear = fh_table_row(law, 0)[0];
    self->quadratic = fh_table_row(law, 0)[1];
    fh_free_table(law);
    const fh_section section = {.length = 10,
                                .segments = 3,
                                .diameter = 0.01,
                                .area = 1e-4,
                                .mass_per_length = 0.1025,
                                .axial_stiffness = self->linear + self->quadratic,
                                .axial_damping = FH_AXIAL_DAMPING_TIME * self->linear,
                                .law = stiffen,
                                .material = self};
    return fh_strand_create(context, &section, 1);
}

static const fh_field cord_fields[] = {FH_INPUT_FILE(cord, file, "File", "Its law"),
                                       FH_STRAND_FIELDS(0)};
static const fh_type cord_type = {FH_TYPE(FH_SIMOBJECT, cord, cord_fields), .name = "Cord",
                                  .help = "A line that stiffens", .create = create_cord,
                                  FH_STRAND_CALLBACKS};

/* Weightless netting that hangs from its top row, with 20 N under each of its five columns. */
typedef struct curtain {
    fh_net net;
    fh_sheet sheet;
    double *load;
} curtain;

static fh_status create_curtain(fh_context *context) {
    static const fh_end fixed = {0};
    static const fh_netting netting = {.solidity = 0.19,
                                       .twine_diameter = 0.002,
                                       .bar_length = 0.02,
                                       .modulus = 1e8,
                                       .density = 1025};
    curtain *self = context->self;
    fh_net *net = &self->net;
    fh_sheet *sheet = &self->sheet;
    *sheet = (fh_sheet){.rows = 3, .columns = 5};
    FH_TRY(fh_net_add_sheet(context, sheet, NULL));
    const size_t top = fh_net_add_holder(net, &fixed, (fh_vec3){0, 0, 0}, false);
    for (size_t column = 0; column < sheet->columns; column++) {
        for (size_t row = 0; row < sheet->rows; row++) {
            const fh_vec3 position = {0, (double)column, 1 + (double)row};
            fh_net_cut(net, fh_sheet_point(sheet, row, column), position);
        }
        fh_net_hold(net, fh_sheet_point(sheet, 0, column), top);
        fh_net_add_weight(net, fh_sheet_point(sheet, 2, column), 20);
    }
    fh_net_weave(net, sheet, &netting);
    return fh_net_create(context, "");
}

static fh_status find_load(fh_context *context) {
    const curtain *self = context->self;
    self->load[0] = 0;
    for (size_t column = 0; column < self->sheet.columns; column++) {
        self->load[0] += fh_net_force_on(&self->net, fh_sheet_point(&self->sheet, 0, column)).z;
    }
    return FH_OK;
}

static const fh_field curtain_fields[] = {FH_NET_FIELDS("Twines"),
                                          FH_OUTPUT(curtain, load, "Load", "N",
                                                    "The downward load on its top row",
                                                    .compute = find_load, .reads = "Motion")};
static const fh_type curtain_type = {FH_TYPE(FH_SIMOBJECT, curtain, curtain_fields),
                                     .name = "Curtain", .help = "Netting that hangs",
                                     .create = create_curtain, FH_NET_CALLBACKS};

FH_PLUGIN(&block_type, &cord_type, &curtain_type)
