/* An end that follows a body must also act on it. <Attach> wires both ways, but port by port it is
 * easy to wire the position and to forget the force, and the body then drags the end along with no
 * resistance. All that is known here comes from the declared connectors. */
#include "../../scheduler/graph.h"
#include "../builder/builder.h"
#include "checks.h"

#include <fhsim/names.h>

#include <string.h>

/* An end is a connector that takes its motion and gives forces back: it neither sums what is
 * attached nor gives out states. */
static bool is_end(const port *connector) {
    FOR_EACH (const port, each, connector->owner->ports) {
        if ((each->field->flags & FH_SUMMED || is_state(each)) &&
            share_connector(each, connector)) {
            return false;
        }
    }
    return true;
}

/* Whether the input is there to take such an output: by its connector, or else by its unit. */
static bool suits(const port *input, const port *output) {
    if (!is_input(input) || input->width != output->width) {
        return false;
    }
    if (input->field->connector) {
        return fh_same_name(member_name(input), member_name(output));
    }
    return *output->field->unit && strcmp(input->field->unit, output->field->unit) == 0;
}

/* The end's output that could move the states of `body`; or null, as for a driver. */
static const port *reaction_on(const instance *body, const port *from) {
    if (body == from->owner || !has_continuous_states(body)) {
        return NULL;
    }
    FOR_EACH (const port, output, from->owner->ports) {
        const bool is_reaction = is_output(output) && !(output->field->flags & FH_HIDDEN) &&
                                 share_connector(output, from);
        for (size_t i = 0; is_reaction && i < body->ports.count; i++) {
            if (suits(body->ports.items[i], output)) {
                return output;
            }
        }
    }
    return NULL;
}

/* Whether the output feeds the body, directly or through other objects. The search goes back from
 * the body, and each object's `services` node stands for the object. */
static bool reaches(const port *output, const instance *body) {
    schedule *graph = &body->simulation->schedule;
    if (output->feeds == body) {
        return true;
    }
    start_walk(graph);
    visit(graph, body->services);
    FOR_EACH (const node, each, graph->order) {
        FOR_EACH (const port, input, each->owner->ports) {
            FOR_EACH (const term, part, input->terms) {
                if (is_live(part) && part->from == output) {
                    return true;
                }
                if (is_live(part) && part->from) {
                    visit(graph, part->from->owner->services);
                }
            }
        }
    }
    return false;
}

/* The nearest output of a body that the input follows at once, also through sums and offsets. */
static const port *find_body(const port *input) {
    schedule *graph = &input->owner->simulation->schedule;
    start_walk(graph);
    visit(graph, input->node);
    FOR_EACH (const node, each, graph->order) {
        if (each->port && is_output(each->port) && reaction_on(each->owner, input)) {
            return each->port;
        }
        FOR_EACH (node, needed, each->needs) {
            if (needed != each->owner->services) {
                visit(graph, needed);
            }
        }
    }
    return NULL;
}

/* An input that is only the rate of another is wired with that one. */
static void check_end_input(const port *input) {
    if (input->field->flags & (FH_SUMMED | FH_HIDDEN) || input->field->rate_of || !is_end(input)) {
        return;
    }
    const port *followed = find_body(input);
    const port *reaction = followed ? reaction_on(followed->owner, input) : NULL;
    if (reaction && !reaches(reaction, followed->owner)) {
        const char *body = followed->owner->context.name;
        fh_refuse(&input->owner->context,
                  "[force-not-wired] %s follows %s, but %s does not act on %s, which would drag "
                  "end %s along freely; join them with <Attach>, or connect %s too",
                  input->field->name, body, reaction->field->name, body,
                  show(connector_name(input)).text, reaction->field->name);
    }
}

fh_status check_reactions(fh_simulation *simulation) {
    /* What a host unwires during a run, it means. */
    if (simulation->run.number > 0 || !simulation->abilities.drives_objects) {
        return FH_OK;
    }
    const size_t errors = simulation->messages.error_count;
    FOR_EACH (const port, each, simulation->ports) {
        if (is_input(each) && each->field->connector && !too_many_errors(simulation)) {
            check_end_input(each);
        }
    }
    return simulation->messages.error_count == errors ? FH_OK : FH_FAIL;
}
