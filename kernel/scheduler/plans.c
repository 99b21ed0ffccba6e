/* Sorting the graph into flat lists. */
#include "graph.h"

#include <stdio.h>
#include <string.h>

/* A topological sort by depth-first search. It appends to the order each node that `root` leads to
 * and that has not the current mark, needs first. It finds its way back by `needed_by`, and not by
 * recursion, since a chain may be 100,000 objects long. */
void walk(schedule *graph, node *root, way follow) {
    node *top = NULL;
    for (node *next = root; next || top;) {
        if (!next) {
            top->is_open = false;
            top->place = graph->order.count;
            list_add(&graph->memory, &graph->order, top);
            top = top->needed_by;
        } else if (next->mark != graph->mark) {
            next->mark = graph->mark;
            next->next_need = 0;
            next->is_open = true;
            next->needed_by = top;
            top = next;
        }
        next = top ? follow(root, top, top->next_need++) : NULL;
    }
}

/* The walk came from `first` to `last`, which needs `first`. Values flow the other way round. */
static void report_loop(const node *first, const node *last) {
    char text[1500] = "";
    size_t passes = 0;
    for (const node *at = first; passes < 2; at = at == first ? last : at->needed_by) {
        if (strlen(text) > sizeof text - 300) {
            append(text, " -> ...");
            break;
        }
        if (at->port && at->port->field->kind != FH_FIELD_WORK) {
            append(text, "%s%.100s.%.100s", *text ? " -> " : "", at->owner->context.name,
                   at->port->field->name);
        }
        passes += at == first;
    }
    (void)fail_in(first->owner,
                  "an algebraic loop, in which each value needs the one before at once: %s. Break "
                  "it with a state, such as a low-pass filter's",
                  text);
}

static node *by_needs(const node *root, node *from, size_t index) {
    schedule *graph = &root->owner->simulation->schedule;
    node *next = list_at(&from->needs, index);
    if (next && next->is_open && !graph->has_loop) {
        graph->has_loop = true;
        report_loop(next, from);
    }
    return next;
}

fh_status sort_graph(fh_simulation *simulation, const list *roots) {
    schedule *graph = &simulation->schedule;
    start_walk(graph);
    FOR_EACH (node, root, *roots) {
        walk(graph, root, by_needs);
    }
    return graph->has_loop ? FH_FAIL : check_memory(simulation, &graph->memory);
}

plan *flatten(arena *memory, const list *nodes) {
    plan *made = arena_take(memory, 1, sizeof *made + nodes->count * sizeof *made->tasks);
    FOR_EACH (const node, each, *nodes) {
        if (made && each->task.call) {
            made->tasks[made->count++] = each->task;
        }
    }
    return made;
}

fh_status plan_for(fh_simulation *simulation, const list *roots, const plan **made) {
    schedule *graph = &simulation->schedule;
    FH_TRY(sort_graph(simulation, roots));
    plan *whole = flatten(&graph->memory, &graph->order);
    if (whole && graph->share_count > 0) {
        plan_phases(graph, whole);
    }
    FH_TRY(check_memory(simulation, &graph->memory));
    *made = whole;
    return FH_OK;
}

/* Lists what each hook reads and then the hook. In a circle a hook reads what a later one will
 * change; such work is stale, and is done again for whoever needs it next. */
static list interleave(hook_set *set) {
    schedule *graph = &set->simulation->schedule;
    list steps = {0};
    FOR_EACH (hook, each, set->hooks) {
        each->node.owner->hook = each;
    }
    start_walk(graph);
    FOR_EACH (node, next_hook, set->hooks) {
        graph->order.count = 0;
        walk(graph, next_hook, by_needs);
        FOR_EACH (node, each, graph->order) {
            each->is_stale = hook_behind(each) != NULL;
            FOR_EACH (const node, needed, each->needs) {
                each->is_stale |= needed->is_stale;
            }
            each->mark = each->is_stale ? 0 : each->mark;
            if (each->task.call) {
                list_add(&set->memory, &steps, each);
            }
        }
        next_hook->owner->hook = NULL;
    }
    return steps;
}

fh_status plan_hooks(hook_set *set, arena *memory, const plan **made) {
    fh_simulation *simulation = set->simulation;
    const fh_status status = order_hooks(set);
    const list steps = status == FH_OK ? interleave(set) : (list){0};
    *made = flatten(memory, &steps);
    const bool is_whole = *made && !set->memory.exhausted && !simulation->schedule.memory.exhausted;
    arena_free(&set->memory);
    FH_TRY(status);
    return is_whole ? FH_OK : fail_memory(simulation);
}

fh_status run_hooks(hook_set *set) {
    SCOPED arena memory = {0};
    const plan *calls = NULL;
    FH_TRY(plan_hooks(set, &memory, &calls));
    return run_plan_or_fail(set->simulation, calls);
}

fh_status call_in_order(fh_simulation *simulation, const list *objects, fh_callback call,
                        const char *reads) {
    hook_set calls = {.simulation = simulation};
    FOR_EACH (instance, object, *objects) {
        add_hook(&calls, object, call, reads, USUAL_TURN);
    }
    return run_hooks(&calls);
}

fh_status task_failed(const task *culprit, fh_status status) {
    instance *of = instance_of(culprit->context);
    if (status != FH_RETRY) {
        return settle(&of->context, FH_FAIL);
    }
    if (of->simulation->messages.retry_from != of) {
        host_retry(culprit->context, "it cannot be evaluated at these states");
    }
    return FH_RETRY;
}

fh_status run_plan_or_fail(fh_simulation *simulation, const plan *to_run) {
    return settle(&simulation->host.context, run_plan(to_run));
}

fh_status bring_up_to_date(port *read) {
    fh_simulation *simulation = read->owner->simulation;
    if (!read->reading) {
        void *root = read->node;
        FH_TRY(plan_for(simulation, &(list){&root, 1, 1}, &read->reading));
    }
    return run_plan_or_fail(simulation, read->reading);
}
