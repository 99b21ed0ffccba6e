#include "driven_frame.h"

enum { RADIANS, DEGREES };

typedef struct posture {
    fh_motion motion;
    fh_vec3 angles;
    fh_quat attitude;
} posture;

/* It turns by the yaw, then by the pitch about its new y axis, and then by the roll. */
static posture posture_of(fh_context *context) {
    const driven_frame *self = context->self;
    double pose[MOTIONS] = {0}, rates[MOTIONS] = {0};
    self->find_pose(context, pose, rates);
    const fh_quat roll = {cos(pose[3] / 2), {sin(pose[3] / 2), 0, 0}};
    const fh_quat pitch = {cos(pose[4] / 2), {0, sin(pose[4] / 2), 0}};
    const fh_quat yaw = {cos(pose[5] / 2), {0, 0, sin(pose[5] / 2)}};
    const fh_quat attitude = fh_quat_product(yaw, fh_quat_product(pitch, roll));
    const fh_mat3 rotation = fh_rotation_of(attitude);

    /* Each angle's rate is about its own axis, as the frame's axes see that. */
    const fh_vec3 turning =
        fh_plus(fh_plus((fh_vec3){rates[3], 0, 0}, fh_scaled(rates[4], fh_rotation_of(roll).y)),
                fh_scaled(rates[5], rotation.z));
    const fh_motion motion = {fh_plus(fh_vec3_from(self->center), fh_vec3_from(pose)),
                              fh_vec3_from(rates), rotation, turning};
    return (posture){motion, fh_vec3_from(pose + 3), attitude};
}

fh_status move_frame(fh_context *context) {
    const driven_frame *self = context->self;
    const posture now = posture_of(context);
    fh_vec3_to(self->position, now.motion.position);
    fh_vec3_to(self->velocity, now.motion.velocity);
    fh_vec3_to(self->angles, now.angles);
    fh_vec3_to(self->angular_velocity, now.motion.angular_velocity);
    fh_quat_to(self->quaternion, now.attitude);
    fh_place_attachments(&self->points, &now.motion);
    fh_orient_attachments(&self->points, &now.motion, now.attitude);
    return FH_OK;
}

void sum_attached(const fh_attachments *points, fh_mat3 rotation, double *force, double *moment) {
    fh_dynamics sum = {0};
    for (size_t i = 0; i < points->count; i++) {
        const fh_attachment *each = &points->each[i];
        fh_add_force(&sum, fh_apply(rotation, fh_vec3_from(each->arm)),
                     fh_vec3_from(each->attached.force));
        if (each->moment) {
            sum.load.angular = fh_plus(sum.load.angular, fh_vec3_from(each->moment));
        }
    }
    fh_vec3_to(force, sum.load.linear);
    fh_vec3_to(moment, sum.load.angular);
}

static fh_status sum_loads(fh_context *context) {
    const driven_frame *self = context->self;
    sum_attached(&self->points, posture_of(context).motion.rotation, self->force, self->moment);
    return FH_OK;
}

fh_status create_frame(fh_context *context, pose_finder *find_pose) {
    driven_frame *self = context->self;
    self->find_pose = find_pose;
    return fh_create_attachments(context, &self->points, move_frame, move_frame, "Loads", sum_loads,
                                 "");
}

fh_status convert_angles(fh_context *context, fh_table *read, size_t column) {
    const driven_frame *self = context->self;
    const fh_table_source *source = &read->sources[column];
    if (source->column == 0 || !source->is_assumed) {
        return FH_OK;
    }
    for (size_t row = 0; row < read->rows && self->angle_unit != RADIANS; row++) {
        double *angle = fh_table_row(read, row) + column;
        if (self->angle_unit != DEGREES && *angle != 0) {
            return fh_fail_at(context, "File",
                              "column %zu of its file could be in radians or in degrees; state the "
                              "unit in the header, or give AngleUnit=\"rad\" or \"deg\"",
                              source->column);
        }
        *angle *= M_PI / 180;
    }
    return FH_OK;
}

/* A spoke to each point, and a marker that the view draws at its smallest. */
fh_status describe_frame(fh_context *context, fh_canvas *canvas) {
    const driven_frame *self = context->self;
    for (size_t i = 0; i < self->points.count; i++) {
        const double *arm = self->points.each[i].arm;
        FH_TRY(fh_add_shape(canvas, FH_SHAPE(FH_POLYLINE, .position = {.items = "Pos"},
                                             .attitude = {.items = "Quaternion"},
                                             .points = FH_NUMBERS(0, 0, 0, arm[0], arm[1], arm[2]),
                                             .colour = {.items = "1, 1, 1"})));
    }
    return fh_add_shape(
        canvas, FH_SHAPE(FH_SPHERE, .position = {.items = "Pos"}, .colour = {.items = "1, 1, 1"}));
}
