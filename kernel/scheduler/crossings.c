/* Zero crossings: the objects' guards as plans, for the search on the dense output. */
#include "graph.h"

static fh_status find_guards(fh_context *context) {
    const instance *of = instance_of(context);
    double *values = of->simulation->schedule.search.values;
    return of->timing.crossings->guards(context, values + of->timing.first_guard);
}

static fh_status cross_if_due(fh_context *context) {
    instance *of = instance_of(context);
    const guard_track *guards = of->simulation->schedule.search.guards + of->timing.first_guard;
    for (size_t i = 0; i < of->timing.guard_count; i++) {
        if (guards[i].is_crossed) {
            FH_TRY(of->timing.crossings->cross(context, i));
            FH_TRY(renew_time_event(of));
        }
    }
    return FH_OK;
}

static fh_status evaluate_guards(void *user, double time, bool interpolates) {
    fh_simulation *simulation = user;
    instance *provider = simulation->provider;
    if (interpolates) {
        FH_TRY(settle(&provider->context, provider->type->interpolate(&provider->context, time)));
    }
    simulation->run.time = time;
    return run_plan_or_fail(simulation, simulation->schedule.guards);
}

fh_status plan_crossings(fh_simulation *simulation) {
    schedule *graph = &simulation->schedule;
    size_t count = 0;
    FOR_EACH (instance, object, simulation->live) {
        const fh_crossings *table = fh_extension_of(&object->context, FH_CROSSINGS);
        const bool has_guards =
            table && table->count && table->guards && simulation->abilities.drives_objects;
        object->timing.crossings = table;
        object->timing.first_guard = count;
        object->timing.guard_count = has_guards ? table->count(&object->context) : 0;
        count += object->timing.guard_count;
    }
    if (count == 0) {
        return FH_OK;
    }
    guard_search *search = &graph->search;
    *search = (guard_search){
        .guards = arena_take(&graph->memory, count, sizeof(guard_track)),
        .evaluate = evaluate_guards,
        .user = simulation,
        .values = arena_take(&graph->memory, count, sizeof(double)),
        .system = &simulation->system,
        .end = arena_take(&graph->memory, simulation->system.continuous_count + 1, sizeof(double)),
        .time = NAN};
    FH_TRY(check_memory(simulation, &graph->memory));
    hook_set guards = {.simulation = simulation};
    hook_set crossings = {.simulation = simulation};
    FOR_EACH (instance, object, simulation->live) {
        for (size_t i = 0; i < object->timing.guard_count; i++) {
            search->guards[search->count++] = (guard_track){.object = &object->context, .index = i};
        }
        if (object->timing.guard_count > 0) {
            const bool crosses = object->timing.crossings->cross != NULL;
            add_hook(&guards, object, find_guards, NULL, USUAL_TURN);
            add_hook(&crossings, object, crosses ? cross_if_due : NULL, NULL, USUAL_TURN);
        }
    }
    return worst(plan_hooks(&guards, &graph->memory, &graph->guards),
                 plan_hooks(&crossings, &graph->memory, &graph->crossings));
}
