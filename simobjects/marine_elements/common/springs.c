#include "springs.h"

static fh_status add(fh_context *context, void *self, const fh_surroundings *around,
                     fh_dynamics *to) {
    (void)context;
    const springs *of = self;
    const fh_motion *body = around->body;
    fh_vec6 moved = {fh_minus(body->position, of->position), fh_tilt_of(body)};
    moved.angular.z = remainder(fh_heading_of(body) - of->heading, 2 * M_PI);
    const fh_vec6 pull = fh_mat6_apply(&of->stiffness, moved);
    to->load = fh_vec6_plus(to->load, -1,
                            (fh_vec6){fh_row_times(pull.linear, body->rotation),
                                      fh_moment_on_angles(body, pull.angular)});
    return FH_OK;
}

/* The angles change by the transpose of what turns their loads into a moment. */
static void resist(const void *self, const fh_surroundings *around, fh_mat6 *damping,
                   fh_mat6 *stiffness) {
    (void)damping;
    const fh_mat6 *own = &((const springs *)self)->stiffness;
    const fh_motion *body = around->body;
    const fh_mat3 turns = {fh_moment_on_angles(body, (fh_vec3){1, 0, 0}),
                           fh_moment_on_angles(body, (fh_vec3){0, 1, 0}),
                           fh_moment_on_angles(body, (fh_vec3){0, 0, 1})};
    const fh_mat3 back = fh_transposed(turns);
    const fh_mat6 in_body = {
        fh_in_body_axes(body, own->linear),
        fh_product(fh_transposed(body->rotation), fh_product(own->upper, turns)),
        fh_product(back, fh_product(own->lower, body->rotation)),
        fh_product(back, fh_product(own->angular, turns))};
    fh_mat6_add(stiffness, 1, &in_body);
}

fh_status add_springs(fh_context *context, springs *all, const double position[3], double heading) {
    static const fh_body_load load = {sizeof load, .add = add, .resist = resist};
    all->position = fh_vec3_from(position);
    all->heading = heading;
    FH_TRY(
        fh_read_square_matrix(context, "AddedStiffness", &all->given, 6, false, &all->stiffness));
    if (all->given.rows > 0) {
        return fh_body_add_load(context, &load, all);
    }
    return FH_OK;
}
