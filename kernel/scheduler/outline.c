/* The sorted graph in the ABI's terms, made when first asked for. */
#include "graph.h"

static void add_task(arena *memory, list *tasks, const node *of) {
    size_t *needs = arena_take(memory, of->needs.count + 1, sizeof *needs);
    for (size_t i = 0; needs && i < of->needs.count; i++) {
        needs[i] = ((const node *)of->needs.items[i])->place;
    }
    list_add_new(memory, tasks, fh_task, .size = sizeof(fh_task), .object = &of->owner->context,
                 .object_index = of->owner->index, .is_input = of->port && is_input(of->port),
                 .call = of->task.call, .argument = of->task.context, .needs = needs,
                 .need_count = of->needs.count,
                 .gives_rates = !of->port && of != of->owner->services);
}

static void add_outlined_port(arena *memory, list *ports, const port *of) {
    fh_term *terms = arena_take(memory, of->terms.count + 1, sizeof *terms);
    size_t count = 0;
    FOR_EACH (const term, part, of->terms) {
        if (terms && is_live(part) && part->from) {
            terms[count++] = (fh_term){part->from->node->place, term_values(part)};
        }
    }
    list_add_new(memory, ports, fh_port, sizeof(fh_port), of->field, of->member, of->values,
                 of->width, of->items, of->stride, of->node->place, terms, count);
}

static fh_status make_outline(fh_simulation *simulation) {
    schedule *graph = &simulation->schedule;
    list tasks = {0};
    list ports = {0};
    FH_TRY(sort_graph(simulation, &graph->nodes));
    FOR_EACH (const node, each, graph->order) {
        add_task(&graph->memory, &tasks, each);
    }
    FOR_EACH (const port, each, simulation->ports) {
        add_outlined_port(&graph->memory, &ports, each);
    }
    FH_TRY(check_memory(simulation, &graph->memory));
    graph->outline = (fh_outline){sizeof(fh_outline), (const fh_task *const *)tasks.items,
                                  tasks.count, (const fh_port *const *)ports.items, ports.count};
    return FH_OK;
}

const fh_outline *host_outline_of(fh_context *context) {
    fh_simulation *simulation = simulation_of(context);
    const fh_outline *outline = &simulation->schedule.outline;
    if (simulation->stage < MODEL_ASSEMBLED) {
        fh_log(context, FH_LOG_ERROR, NULL, "the model has no outline until it is prepared");
        return NULL;
    }
    return outline->size > 0 || make_outline(simulation) == FH_OK ? outline : NULL;
}
