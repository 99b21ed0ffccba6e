/* The ports by which a net is attached: connectors for lines, and ends that go on bodies. */
#include "../attachments.h"
#include "parts.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 64, LONGEST_PORT = 128 };

static const char *copy_name(fh_context *context, const char *name) {
    const size_t length = strlen(name);
    if (length == 0 || length > LONGEST_NAME || strpbrk(name, ".:, ")) {
        (void)fh_fail(context, "'%.80s' is no name for a point; use one word of up to %d letters",
                      name, LONGEST_NAME);
        return NULL;
    }
    char *copy = fh_allocate(context, length + 1, 1);
    return copy ? memcpy(copy, name, length + 1) : NULL;
}

static fh_status place_connectors(fh_context *context) {
    const net_work *work = work_of(context);
    for (size_t i = 0; i < work->draft.connectors.count; i++) {
        const connector *own = &work->draft.connectors.each[i];
        size_t item;
        const fh_net_nodes *nodes = nodes_at(work, own->slot, &item);
        const size_t stride = nodes->position.stride;
        fh_vec3_to(own->ports->position, gather(nodes->position.value + item, stride));
        fh_vec3_to(own->ports->velocity, gather(nodes->velocity.value + item, stride));
    }
    return FH_OK;
}

fh_status fh_net_add_connector(fh_context *context, size_t point, const char *name) {
    fh_attachment *ports = fh_allocate(context, 1, sizeof *ports);
    const char *copy = copy_name(context, name);
    if (!ports || !copy) {
        return FH_FAIL;
    }
    APPEND(&work_of(context)->draft, connectors,
           (connector){.ports = ports, .name = copy, .point = point});
    return fh_declare_attachment(context, ports, name, place_connectors, NULL);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `role` is a member's name. */
#define END_MATRIX(title, units, role)                                                             \
    FH_OUTPUT(fh_end, role, title, units, "The " #role " that the end adds to its point",          \
              .width = 9, .flags = FH_HIDDEN, .reads = "", .connector = #role)
/* NOLINTEND(bugprone-macro-parentheses) */

fh_status fh_net_add_end(fh_context *context, const char *name, fh_vec3 origin, size_t *number) {
    static const fh_field ports[] = {
        FH_INPUT(fh_end, position, "Position", "m", "The position of the end", .width = 3,
                 .flags = FH_FIXED_POINT, .connector = "position"),
        FH_INPUT(fh_end, velocity, "Velocity", "m/s", "The velocity of the end", .width = 3,
                 .default_value = "0", .rate_of = "Position", .connector = "velocity"),
        FH_INPUT(fh_end, joint, "Joint", "", "Names the body that the end is attached to",
                 .default_value = "0", .flags = FH_HIDDEN, .connector = "joint"),
        FH_OUTPUT(fh_end, force, "Force", "N", "The force on what the end is attached to",
                  .width = 3, .compute = fh_net_find_holder_forces, .reads = "Motion",
                  .connector = "force"),
        END_MATRIX("Mass", "kg", mass),
        END_MATRIX("Damping", "N s/m", damping),
        END_MATRIX("Stiffness", "N/m", stiffness)};
    fh_end *end = fh_allocate(context, 1, sizeof *end);
    const char *copy = copy_name(context, name);
    if (!end || !copy) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < FH_LENGTH(ports); i++) {
        char title[LONGEST_PORT], member[LONGEST_PORT], position[LONGEST_PORT];
        fh_field port = ports[i];
        snprintf(title, sizeof title, "%s_%s", port.name, name);
        snprintf(member, sizeof member, "%s.%s", name, port.connector);
        snprintf(position, sizeof position, "Position_%s", name);
        port.name = title;
        port.connector = member;
        port.rate_of = port.rate_of ? position : NULL;
        FH_TRY(fh_declare(context, &port, (char *)end + port.offset));
    }
    draft *of = &work_of(context)->draft;
    *number = of->holders.count;
    APPEND(of, holders, (holder){end, origin, true, copy});
    return FH_OK;
}

fh_status fh_net_declare_motion(fh_context *context, const char *reads) {
    const draft *of = &work_of(context)->draft;
    const size_t room =
        strlen(reads) + 1 + 2 * LONGEST_PORT * (of->connectors.count + of->holders.count);
    char *all = fh_allocate(context, room, 1);
    if (!all) {
        return FH_FAIL;
    }
    size_t used = (size_t)snprintf(all, room, "%s", reads);
    for (size_t i = 0; i < of->connectors.count; i++) {
        const char *name = of->connectors.each[i].name;
        used += (size_t)snprintf(all + used, room - used, "%sAttachedForce_%s, AttachedMass_%s",
                                 used ? ", " : "", name, name);
    }
    for (size_t i = 0; i < of->holders.count; i++) {
        const char *name = of->holders.each[i].name;
        if (name) {
            used += (size_t)snprintf(all + used, room - used, "%sPosition_%s, Velocity_%s",
                                     used ? ", " : "", name, name);
        }
    }
    const fh_field motion =
        FH_WORK("Motion", "The loads and the rates", .compute = fh_net_move, .reads = all);
    return fh_declare(context, &motion, NULL);
}
