#include "mooring.h"

#include <fhsim/names.h>
#include <fhsim/plugin.h>

#include <stdlib.h>
#include <string.h>

static bool take_roles(mooring *self, fh_context *object) {
    fh_state_role roles[FH_MAX_STATE_ROLES];
    self->place = self->turn = (fh_state_role){0};
    for (size_t i = fh_state_roles_of(object, roles); i-- > 0;) {
        if (roles[i].kind == FH_STATE_ROLE_BODY) {
            self->place = roles[i];
        } else if (roles[i].kind == FH_STATE_ROLE_ROTATION ||
                   (roles[i].kind == FH_STATE_ROLE_ANGLE && roles[i].component_count == 1)) {
            self->turn = roles[i];
        }
    }
    return self->place.kind != 0;
}

/* Whether the port is that member of a connector, which is named as in "bow.force". */
static bool is_member(const fh_port *port, const char *member) {
    const char *dot = port->field->connector ? strrchr(port->field->connector, '.') : NULL;
    return dot && strcmp(dot + 1, member) == 0 && port->values && port->width == 3;
}

static bool is_of(const fh_outline *outline, const fh_port *port, const fh_context *object) {
    return outline->tasks[port->task]->object == object;
}

static bool is_load(const fh_port *port) {
    return port->field->kind == FH_FIELD_INPUT && port->term_count > 0 &&
           (is_member(port, "force") || is_member(port, "moment"));
}

static fh_status check_body(fh_context *context, mooring *self) {
    const fh_outline *outline = fh_outline_of(context);
    if (!outline) {
        return FH_FAIL;
    }
    self->pull_count = 0;
    take_roles(self, self->body);
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        if (!is_of(outline, port, self->body)) {
            continue;
        }
        self->pull_count += is_load(port) ? port->term_count : 0;

        /* A state that is the position of a connector has thereby been declared a body's. */
        if (!self->place.kind && port->field->kind == FH_FIELD_STATE &&
            is_member(port, "position")) {
            self->place = (fh_state_role){FH_STATE_ROLE_BODY, port->member, 0, 3, 0};
        }
    }
    if (!self->place.kind) {
        return fh_fail_at(context, "Body",
                          "'%s' is a %s, and no body that is free to move; give a Body/Rigid, a "
                          "Body/Point or a vessel",
                          self->body->name, self->body->type);
    }
    if (self->pull_count == 0) {
        return fh_fail_at(context, "Body", "nothing is attached to '%s'; moor it with <Attach>",
                          self->body->name);
    }
    return FH_OK;
}

fh_status find_moored_body(fh_context *context) {
    mooring *self = context->self;
    fh_suggestion suggestion = {.wanted = self->name};
    size_t matches = 0;
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        if (self->name ? fh_same_name(self->name, object->name)
                       : take_roles(self, object) && self->turn.kind) {
            self->body = object;
            matches++;
        } else if (self->name) {
            fh_suggest(&suggestion, object->name);
        }
    }
    if (matches == 1) {
        return check_body(context, self);
    }
    if (self->name) {
        return fh_fail_at(context, "Body", "Body names '%s', which is no object%s", self->name,
                          suggestion.hint);
    }
    return fh_fail(context, "%zu bodies can turn, so name the moored one with Body=\"...\"",
                   matches);
}

bool has_freedom(const mooring *of, size_t freedom) {
    if (freedom < 3) {
        return freedom < of->place.component_count;
    }
    return of->turn.kind == FH_STATE_ROLE_ROTATION ||
           (of->turn.kind == FH_STATE_ROLE_ANGLE && freedom == 5);
}

fh_status with_mooring(fh_context *context, fh_context *solver, fh_callback work) {
    mooring *self = context->self;
    const fh_system *system = fh_system_of(context);
    if (!fh_extension_of(solver, FH_SOLVE_AGAIN)) {
        return fh_fail(context, "it needs the static equilibrium at each offset; add "
                                "<Equilibrium/> to <INITIALIZATION>");
    }
    FH_TRY(find_moored_body(context)); /* Objects may have come and gone since the last run. */
    self->solver = solver;
    self->start = malloc(system->total_count * sizeof *self->start);
    self->pulls = calloc(2 * self->pull_count + 1, sizeof *self->pulls);
    if (!self->start || !self->pulls) {
        free(self->start);
        free(self->pulls);
        return fh_fail(context, "out of memory");
    }
    memcpy(self->start, system->states, system->total_count * sizeof *self->start);
    self->first_pulls = self->pulls + self->pull_count;
    const fh_status status = work(context);
    free(self->pulls);
    free(self->start);
    return status;
}

static fh_vec3 position_of_connector(const mooring *self, const fh_outline *outline,
                                     const fh_port *member, fh_vec3 origin) {
    const char *name = member->field->connector;
    const size_t length = (size_t)(strrchr(name, '.') - name) + 1;
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        if (is_of(outline, port, self->body) && is_member(port, "position") &&
            strncmp(port->field->connector, name, length) == 0) {
            return fh_vec3_from(port->values);
        }
    }
    return origin;
}

static fh_status measure(fh_context *context) {
    mooring *self = context->self;
    const fh_outline *outline = fh_outline_of(context);
    for (size_t i = 0; i < outline->task_count; i++) {
        const fh_task *task = outline->tasks[i];
        if (task->call) {
            FH_TRY(task->call(task->argument));
        }
    }
    double place[3] = {0, 0, 0};
    memcpy(place, self->place.state->value + self->place.first_component,
           self->place.component_count * sizeof *place);
    const fh_vec3 origin = fh_vec3_from(place);
    self->load = (fh_vec6){0};
    size_t pulls = 0;
    for (size_t i = 0; i < outline->port_count; i++) {
        const fh_port *port = outline->ports[i];
        if (!is_of(outline, port, self->body) || !is_load(port)) {
            continue;
        }
        const fh_vec3 value = fh_vec3_from(port->values);
        const fh_vec3 arm = fh_minus(position_of_connector(self, outline, port, origin), origin);
        const fh_vec6 own = is_member(port, "force") ? (fh_vec6){value, fh_cross(arm, value)}
                                                     : (fh_vec6){.angular = value};
        self->load = fh_vec6_plus(self->load, 1, own);
        for (size_t k = 0; k < port->term_count && is_member(port, "force"); k++) {
            self->pulls[pulls++] = fh_vec3_from(port->terms[k].values);
        }
    }
    return FH_OK;
}

fh_status hold_body_at(fh_context *context, fh_vec6 offset) {
    const mooring *self = context->self;
    const fh_system *system = fh_system_of(context);
    memcpy(system->states, self->start, system->total_count * sizeof *self->start);
    double move[3] = {0, 0, 0};
    fh_vec3_to(move, offset.linear);
    for (size_t c = 0; c < 3 && c < self->place.component_count; c++) {
        self->place.state->value[self->place.first_component + c] += move[c];
    }
    const double angle = fh_length(offset.angular);
    if (angle > 0) {
        double *attitude = self->turn.state->value + self->turn.first_component;
        if (self->turn.kind == FH_STATE_ROLE_ANGLE) {
            *attitude += offset.angular.z;
        } else {
            const fh_quat turn = {cos(angle / 2),
                                  fh_scaled(sin(angle / 2) / angle, offset.angular)};
            fh_quat_to(attitude, fh_quat_product(turn, fh_quat_from(attitude)));
        }
    }
    const fh_solve_again *again = fh_extension_of(self->solver, FH_SOLVE_AGAIN);
    if (again->solve(self->solver, self->body, measure, context) != FH_OK) {
        return fh_fail(
            context, "there is no equilibrium with '%s' moved by %g, %g, %g m and turned by %g rad",
            self->body->name, move[0], move[1], move[2], angle);
    }
    return FH_OK;
}
