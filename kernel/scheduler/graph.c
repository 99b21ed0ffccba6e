/* Who needs whom, from what each output declares that it reads. */
#include "graph.h"
#include "../support/sized.h"

/* The task of an input with several terms. It has no object, so its context only leads here. */
typedef struct sum {
    fh_context context;
    double *total;
    size_t width;
    size_t count;
    const double *terms[];
} sum;

static fh_status add_up(fh_context *context) {
    const sum *of = (const sum *)context;
    for (size_t i = 0; i < of->width; i++) {
        double total = of->terms[0][i];
        for (size_t part = 1; part < of->count; part++) {
            total += of->terms[part][i];
        }
        of->total[i] = total;
    }
    return FH_OK;
}

static node *new_node(instance *owner, const port *about, fh_callback callback) {
    schedule *graph = &owner->simulation->schedule;
    node *made = graph->unused_nodes++;
    *made = (node){.task = {callback, &owner->context}, .owner = owner, .port = about};
    list_add(&graph->memory, &graph->nodes, made);
    return made;
}

fh_status add_needs(arena *memory, node *of, const char *reads) {
    instance *owner = of->owner;
    list_add(memory, &of->needs, owner->services);
    if (!reads) {
        /* Works need each other only when they say so. */
        const bool takes_works = !of->port || !is_work(of->port);
        FOR_EACH (const port, each, owner->ports) {
            if (is_input(each) || (takes_works && is_work(each))) {
                list_add(memory, &of->needs, each->node);
            }
        }
        return FH_OK;
    }
    for (span rest = whole(reads); rest.text;) {
        const span name = take_item(&rest, ',');
        const port *read = find_port(&owner->context, name, INPUTS | WORKS).port;
        if (read) {
            list_add(memory, &of->needs, read->node);
        } else if (name.length > 0) {
            return fail_in(
                owner,
                "its plugin declares that it reads '%.*s', which is none of its inputs or works",
                (int)name.length, name.text);
        }
    }
    return FH_OK;
}

static bool is_computed(const port *of) {
    return of->field->kind == FH_FIELD_OUTPUT || is_work(of);
}

/* Outputs that share a function share a node. An object has few functions, but many ports. */
static void make_nodes(arena *memory, instance *object) {
    list computed = {0};
    object->services = new_node(object, NULL, NULL);
    FOR_EACH (port, each, object->ports) {
        const fh_callback compute = is_computed(each) ? each->field->compute : NULL;
        each->reading = NULL;
        each->feeds = NULL;
        each->node = NULL;
        FOR_EACH (node, other, computed) {
            each->node = other->task.call == compute ? other : each->node;
        }
        if (!each->node) {
            each->node = new_node(object, each, compute);
            list_add(memory, &computed, compute ? each->node : NULL);
        }
    }
}

static void link_input(arena *memory, const port *input) {
    const size_t count = count_terms(input);
    sum *total =
        count > 1 ? arena_take(memory, 1, sizeof *total + count * sizeof *total->terms) : NULL;
    if (total) {
        *total = (sum){.total = input->sum, .width = input->width};
        input->node->task = (task){add_up, &total->context};
    }
    FOR_EACH (const term, part, input->terms) {
        if (total && is_live(part)) {
            total->terms[total->count++] = term_values(part);
        }
        if (is_live(part) && part->from) {
            list_add(memory, &input->node->needs, part->from->node);
            if (part->attached || !part->from->feeds) {
                part->from->feeds = input->owner;
            }
        }
    }
}

static fh_status collect_services(fh_simulation *simulation, name_map *services) {
    FOR_EACH (port, each, simulation->ports) {
        if (each->field->kind != FH_FIELD_PROVIDES) {
            continue;
        }
        if (is_standard(each->field->name) && !is_sized(each->member)) {
            return fail_in(each->owner,
                           "its plugin must fill in the table of %s in `create`, with its size",
                           each->field->name);
        }
        const port *first = name_map_get(services, each->field->name);
        if (first) {
            return fail_in(each->owner,
                           "%s provides the service %s already, and a model has one provider "
                           "of it; remove one of the two",
                           first->owner->context.name, each->field->name);
        }
        name_map_put(&simulation->schedule.memory, services, each->field->name, each);
    }
    return check_memory(simulation, &simulation->schedule.memory);
}

static void bind_services(arena *memory, const instance *user, const name_map *services) {
    FOR_EACH (const port, each, user->ports) {
        if (each->field->kind == FH_FIELD_USES) {
            const port *provider = name_map_get(services, each->field->name);
            *(const void **)each->member = provider ? provider->member : NULL;
            if (provider && user->services && provider->owner != user) {
                list_add(memory, &user->services->needs, provider->node);
            }
        }
    }
}

/* `rates` and `inputs` gather the roots of those two plans. */
static fh_status link_object(arena *memory, instance *object, list *rates, list *inputs) {
    FOR_EACH (const port, each, object->ports) {
        if (is_input(each)) {
            link_input(memory, each);
            list_add(memory, inputs, each->node);
        } else if (is_computed(each)) {
            FH_TRY(add_needs(memory, each->node, each->field->reads));
        }
    }
    list_add(memory, inputs, object->services);
    if (!has_continuous_states(object)) {
        return FH_OK;
    }
    node *derivatives = new_node(object, NULL, object->type->derivatives);
    list_add(memory, rates, derivatives);
    return add_needs(memory, derivatives, object->type->derivatives_reads);
}

fh_status build_graph(fh_simulation *simulation) {
    schedule *graph = &simulation->schedule;
    arena *memory = &graph->memory;
    arena_free(memory);
    *graph = (schedule){.next_event = INFINITY};

    /* A node for each port, and for each object's services and derivatives. */
    graph->unused_nodes =
        arena_take(memory, simulation->ports.count + 2 * simulation->live.count, sizeof(node));
    name_map services = {0};
    FH_TRY(collect_services(simulation, &services));
    FOR_EACH (instance, object, simulation->live) {
        make_nodes(memory, object);
    }
    list rates = {0};
    list inputs = {0};
    FOR_EACH (instance, object, simulation->live) {
        bind_services(memory, object, &services);
        FH_TRY(link_object(memory, object, &rates, &inputs));
    }
    FOR_EACH (const instance, plugin, simulation->plugins) {
        bind_services(memory, plugin, &services);
    }
    FH_TRY(sort_graph(simulation, &graph->nodes));
    plan_shares(simulation);
    FH_TRY(plan_for(simulation, &rates, &graph->rates));
    return plan_for(simulation, &inputs, &graph->inputs);
}
