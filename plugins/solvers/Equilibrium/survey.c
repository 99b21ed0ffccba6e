/* Which states are unknowns, and which stay as they are. */
#include "problem.h"

#include <fhsim/ext/modes.h>
#include <fhsim/names.h>

#include <stdlib.h>
#include <string.h>

/* For a length whose object declares no scale, in metres, and for an angle, in radians. */
static const double usual_length = 5;
static const double usual_angle = 0.3;

void *take(const problem *of, size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) {
        fh_log(of->context, FH_LOG_ERROR, NULL, "out of memory for %zu items", count);
    }
    return block;
}

/* Each table starts with its size, and one from an older plugin is widened with zeros. */
static void copy_extension(fh_context *object, const char *name, void *to, size_t size) {
    const size_t *table = fh_extension_of(object, name);
    if (table) {
        memcpy(to, table, *table < size ? *table : size);
    }
}

static const char *member_of(const fh_port *port) {
    const char *dot = port->field->connector ? strrchr(port->field->connector, '.') : NULL;
    return dot ? dot + 1 : "";
}

bool is_member(const fh_port *port, const char *member) {
    return port->field->kind == FH_FIELD_INPUT && port->values && port->width == 3 &&
           strcmp(member_of(port), member) == 0;
}

const fh_state_role *role_of(const part *owner, fh_state_role_kind kind) {
    for (size_t i = 0; i < owner->role_count; i++) {
        if (owner->roles[i].kind == kind) {
            return &owner->roles[i];
        }
    }
    return NULL;
}

/* A state that is the position of a mechanical connector has thereby been declared a body's. */
static void add_port(const problem *of, size_t index) {
    const fh_port *port = of->outline->ports[index];
    part *owner = part_of(of, port);
    owner->first_port = owner->end_port ? owner->first_port : index;
    owner->end_port = index + 1;
    if (is_position(of, port) && owner->role_count == 0 && port->width == 3 && port->items == 1 &&
        strcmp(member_of(port), "position") == 0) {
        owner->roles[owner->role_count++] =
            (fh_state_role){FH_STATE_ROLE_BODY, port->member, 0, 3, 0};
    }
}

fh_status find_parts(problem *of) {
    while (fh_object_at(of->context, of->part_count)) {
        of->part_count++;
    }
    of->parts = take(of, of->part_count, sizeof *of->parts);
    if (!of->parts) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < of->part_count; i++) {
        part *each = &of->parts[i];
        each->object = fh_object_at(of->context, i);
        copy_extension(each->object, FH_STATICS, &each->statics, sizeof each->statics);
        copy_extension(each->object, FH_RELAXATION, &each->relaxation, sizeof each->relaxation);
        of->has_locks |= each->statics.tighten != NULL;
        each->role_count = fh_state_roles_of(each->object, each->roles);
    }
    size_t widest = 0;
    for (size_t i = 0; i < of->outline->port_count; i++) {
        add_port(of, i);
        widest = of->outline->ports[i]->width > widest ? of->outline->ports[i]->width : widest;
    }
    of->zeros = take(of, widest, sizeof(double));
    return of->zeros ? FH_OK : FH_FAIL;
}

/* With no parts it only checks the name. */
static fh_status hold(problem *of, const char *name, size_t length) {
    char wanted[200] = "";
    fh_suggestion suggestion = {.wanted = strncat(wanted, name, length < 199 ? length : 199)};
    const fh_context *object = NULL;
    for (size_t i = 0; (object = fh_object_at(of->context, i)); i++) {
        if (fh_is_name(name, length, object->name)) {
            if (of->parts) {
                of->parts[i].is_held = true;
            }
            return FH_OK;
        }
        fh_suggest(&suggestion, object->name);
    }
    return fh_fail_at(of->context, "Hold", "Hold names '%s', which is no object%s", wanted,
                      suggestion.hint);
}

fh_status hold_named(problem *of, const char *names) {
    static const char separators[] = ", \t\r\n";
    for (const char *at = names ? names : ""; *(at += strspn(at, separators));) {
        const size_t length = strcspn(at, separators);
        FH_TRY(hold(of, at, length));
        at += length;
    }
    return FH_OK;
}

static bool is_mechanical(const problem *of, const part *owner) {
    bool found = owner->role_count > 0 || owner->statics.tighten;
    for (size_t i = owner->first_port; i < owner->end_port; i++) {
        found |= is_position(of, of->outline->ports[i]);
    }
    return found;
}

/* A task comes after those that it needs, so a pass backwards reaches all that an object reads. An
 * object that is read becomes upstream with all its tasks, which may take another pass. */
fh_status find_downstream(problem *of) {
    bool *is_read = take(of, of->outline->task_count, sizeof *is_read);
    if (!is_read) {
        return FH_FAIL;
    }
    for (part *each = of->parts; each < of->parts + of->part_count; each++) {
        each->is_downstream = !is_mechanical(of, each);
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t i = of->outline->task_count; i-- > 0;) {
            const fh_task *task = of->outline->tasks[i];
            part *owner = &of->parts[task->object_index];
            has_grown |= is_read[i] && owner->is_downstream;
            owner->is_downstream &= !is_read[i];
            for (size_t k = 0; !owner->is_downstream && k < task->need_count; k++) {
                is_read[task->needs[k]] = true;
            }
        }
    }
    free(is_read);
    return FH_OK;
}

static size_t state_at(const problem *of, const fh_port *port, size_t item, size_t component) {
    return (size_t)(port->values - of->system->states) + component * port->stride + item;
}

enum { FEELS_OTHERS = 1, IS_FELT = 2, FEELS_ITSELF = 4 };

static void trace_links(const problem *of, const size_t *owners, unsigned char *links) {
    const fh_sparse *slopes = &of->jacobian->matrix;
    for (size_t row = 0; row < slopes->order; row++) {
        for (size_t i = slopes->starts[row]; i < slopes->starts[row + 1]; i++) {
            const size_t cause = owners[slopes->columns[i]];
            if (cause != owners[row]) {
                links[cause] |= IS_FELT;
                links[owners[row]] |= of->parts[cause].is_held ? 0 : FEELS_OTHERS;
            } else if (slopes->values[i] != 0) {
                links[cause] |= FEELS_ITSELF;
            }
        }
    }
}

/* An integrator outside every feedback loop, such as a counter of work or a winch's paid-out
 * length, has no equilibrium to be moved to. */
fh_status hold_pure_integrators(problem *of) {
    FH_TRY(find_slopes(of));
    size_t *owners = take(of, of->system->continuous_count, sizeof *owners);
    unsigned char *links = owners ? take(of, of->part_count, 1) : NULL;
    for (size_t i = 0; links && i < of->outline->port_count; i++) {
        const fh_port *port = of->outline->ports[i];
        for (size_t k = 0; port->field->kind == FH_FIELD_STATE && k < port->width * port->items;
             k++) {
            owners[state_at(of, port, k / port->width, k % port->width)] =
                (size_t)(part_of(of, port) - of->parts);
        }
    }
    if (links) {
        trace_links(of, owners, links);
    }
    for (size_t i = 0; links && i < of->part_count; i++) {
        of->parts[i].is_held |=
            links[i] < (FEELS_OTHERS | IS_FELT) && !is_mechanical(of, &of->parts[i]);
    }
    const fh_status status = links ? FH_OK : FH_FAIL;
    free(owners);
    free(links);
    return status;
}

/* Fills in its kind and scale. Gives whether its object settles it. */
static bool find_role(unknown *each) {
    bool is_settled = false;
    for (const fh_state_role *role = each->owner->roles;
         role < each->owner->roles + each->owner->role_count; role++) {
        if (role->state != each->port->member ||
            each->component - role->first_component >= role->component_count) {
            continue;
        }
        if (role->kind == FH_STATE_ROLE_SETTLED) {
            is_settled = each->owner->is_relaxing;
        } else {
            each->kind = role->kind;
            each->scale = role->scale;
        }
    }
    const fh_relaxation *own = &each->owner->relaxation;
    if (is_settled && own->is_junction &&
        own->is_junction(each->owner->object, each->port->member, each->item)) {
        is_settled = false;
        each->kind = FH_STATE_ROLE_BODY;
    }
    if (is_angle(each)) {
        each->scale = each->kind == FH_STATE_ROLE_ROTATION ? usual_angle / 2 : usual_angle;
    } else if (each->kind == FH_STATE_ROLE_BODY) {
        each->scale = fmax(each->scale, usual_length);
    } else if (!(each->scale > 0)) {
        each->scale = is_length(each) ? usual_length : fmax(1, fabs(each->origin));
    }
    return is_settled;
}

/* A body that turns is taken for a floater. */
static bool is_station(const unknown *each) {
    const fh_state_role *place = role_of(each->owner, FH_STATE_ROLE_BODY);
    if (!place || !(role_of(each->owner, FH_STATE_ROLE_ROTATION) ||
                    role_of(each->owner, FH_STATE_ROLE_ANGLE))) {
        return false;
    }
    return is_angle(each) ||
           (each->kind == FH_STATE_ROLE_BODY && each->component < place->first_component + 2);
}

static void add_unknowns(problem *of, const fh_port *port, bool takes_settled) {
    const size_t pairs = of->system->pair_count;
    for (size_t k = 0; k < port->width * port->items; k++) {
        const size_t item = k / port->width, component = k % port->width;
        const size_t state = state_at(of, port, item, component);
        unknown each = {.state = state,
                        .row = state < pairs ? state + pairs : state,
                        .port = port,
                        .item = item,
                        .component = component,
                        .owner = part_of(of, port),
                        .origin = of->system->states[state]};
        if ((state >= pairs && state < 2 * pairs) || find_role(&each) != takes_settled) {
            continue;
        }
        if (each.kind == FH_STATE_ROLE_MEMORY) {
            of->system->states[state] = 0;
            continue;
        }
        if (each.kind == FH_STATE_ROLE_BODY && each.row == state) {
            double velocity[3];
            fh_vec3_to(velocity, each.owner->velocity);
            each.target =
                velocity[(component - role_of(each.owner, FH_STATE_ROLE_BODY)->first_component) %
                         3];
        }
        each.is_station = is_station(&each);
        of->unknown_of[state] = takes_settled ? FH_NONE : of->count;
        of->is_settled[state] = takes_settled;
        of->unknowns[of->count++] = each;
    }
}

fh_status list_unknowns(problem *of) {
    const size_t states = of->system->continuous_count;
    of->unknowns = take(of, states - of->system->pair_count, sizeof *of->unknowns);
    of->unknown_of = of->unknowns ? take(of, states, sizeof *of->unknown_of) : NULL;
    of->is_settled = of->unknown_of ? take(of, states, sizeof *of->is_settled) : NULL;
    of->jacobian->is_skipped = of->is_settled;
    if (!of->is_settled) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < states; i++) {
        of->unknown_of[i] = FH_NONE;
    }
    for (int takes_settled = 0; takes_settled <= 1; takes_settled++) {
        of->searched = of->count;
        for (size_t i = 0; i < of->outline->port_count; i++) {
            const fh_port *port = of->outline->ports[i];
            if (port->field->kind == FH_FIELD_STATE && !part_of(of, port)->is_held) {
                add_unknowns(of, port, takes_settled);
            }
        }
    }
    return FH_OK;
}
