/* The model's work as a graph, and the flat lists that are sorted from it. */
#ifndef KERNEL_SCHEDULER_GRAPH_H
#define KERNEL_SCHEDULER_GRAPH_H

#include "scheduler.h"

typedef struct task {
    fh_callback call;
    fh_context *context;
} task;

struct node {
    task task; /* A node without a call only passes its needs on. */
    instance *owner;
    const port *port;
    list needs;
    size_t phase;
    /* For walks over the graph. */
    uint64_t mark;
    node *needed_by; /* The node that the walk came from. */
    size_t next_need;
    size_t place; /* In the walk's order. */
    bool is_open; /* The walk is among its needs. */
    bool is_stale;
    bool is_prepared; /* On an object's `services`: the object, since this graph was built. */
    /* For hook_order.c. */
    bool follows_owner;
    bool is_in_circle;
    node *circle;
};

static inline void start_walk(schedule *graph) {
    graph->mark++;
    graph->order.count = 0;
}

/* For a search in breadth, whose queue is graph->order. That has held every node before, so it has
 * the room. */
static inline void visit(schedule *graph, node *next) {
    if (next->mark != graph->mark) {
        next->mark = graph->mark;
        list_add(&graph->memory, &graph->order, next);
    }
}

struct plan {
    size_t phase_count;
    plan **phases; /* The same tasks for threads: for each phase, a plan for each share. */
    size_t count;
    task tasks[];
};

/* Among hooks that feed each other in a circle. */
typedef enum hook_turn { EARLY_TURN = -1, USUAL_TURN, LATE_TURN } hook_turn;

/* A call on one object, which must come after the calls on those that feed it. */
typedef struct hook {
    node node; /* First, so that it leads here. */
    const char *reads;
    hook_turn turn;
    list awaited; /* In a circle: those of the node's needs that give it its place. */
} hook;

/* At most one hook for each object. Planning or running a set frees it. */
typedef struct hook_set {
    fh_simulation *simulation;
    arena memory;
    list hooks;
} hook_set;

/* An object's outputs and states may change in its hook, so they come after it. */
static inline node *hook_behind(const node *of) {
    return of->port && !is_input(of->port) ? (node *)of->owner->hook : NULL;
}

/* graph.c */
fh_status build_graph(fh_simulation *simulation);

/* Makes `of` need the object's services and what `reads` names; null names every input and work. */
fh_status add_needs(arena *memory, node *of, const char *reads);

/* hook_order.c. A null `call` adds nothing, and `reads` is as for add_needs. */
void add_hook(hook_set *to, instance *owner, fh_callback call, const char *reads, hook_turn turn);
fh_status order_hooks(hook_set *set); /* Sorts them into the order that they run in. */

/* plans.c */

/* Where a walk from `root` goes from a node: to its next need, or null after the last. To pass
 * over a need, it gives the node itself. */
typedef node *(*way)(const node *root, node *from, size_t index);
void walk(schedule *graph, node *root, way follow);

/* Fills graph->order with the nodes in `roots` and all that they need, and refuses a loop. */
fh_status sort_graph(fh_simulation *simulation, const list *roots);
plan *flatten(arena *memory, const list *nodes); /* Their calls; null without memory. */

/* What must run, in order, to bring the nodes in `roots` up to date. */
fh_status plan_for(fh_simulation *simulation, const list *roots, const plan **made);

/* Each hook, after the hooks that feed it and with its inputs fresh. */
fh_status plan_hooks(hook_set *set, arena *memory, const plan **made);
fh_status run_hooks(hook_set *set);

/* Makes sure that a task's failure has a reason, and passes a retry on. */
fh_status task_failed(const task *culprit, fh_status status);

static inline fh_status run_plan(const plan *to_run) {
    for (size_t i = 0; i < to_run->count; i++) {
        const fh_status status = to_run->tasks[i].call(to_run->tasks[i].context);
        if (status != FH_OK) {
            return task_failed(&to_run->tasks[i], status);
        }
    }
    return FH_OK;
}

/* crossings.c */
fh_status plan_crossings(fh_simulation *simulation);

/* outline.c */
const fh_outline *host_outline_of(fh_context *context);

/* hooks.c: actuation, sensing and time events. */
fh_status plan_timed_objects(fh_simulation *simulation);
fh_status seek_hooks(instance *object, bool senses_now); /* To the run's present time. */
fh_status renew_time_event(instance *object);            /* After its states have jumped. */
fh_status run_due_hooks(fh_simulation *simulation, const plan *hooks); /* Actuation or sensing. */
fh_status run_step_end_hooks(fh_simulation *simulation);
fh_status host_set_period(fh_context *context, double period);

/* phases.c */
void plan_shares(fh_simulation *simulation);
void plan_phases(schedule *graph, plan *whole); /* Which was the last sorted. */

/* parallel.c. A plan is pure. So the caller runs one that fails on the threads again on its own,
 * and it then reports just what a run without threads would. */
bool try_phases(fh_simulation *simulation, const plan *whole);
fh_status host_in_parallel(fh_context *context, fh_share_work work, void *user);
fh_status share_between_steps(fh_simulation *simulation, fh_share_work work, void *user);
fh_status step_with_threads(fh_simulation *simulation); /* The provider's `step`. */
fh_status interpolate_with_threads(fh_simulation *simulation, double time);
void stop_threads(fh_simulation *simulation);

/* prepare.c: the start hooks, and the first sensing, of the objects that are not started. */
fh_status start_objects(fh_simulation *simulation);

/* sampling.c */
fh_status host_subscribe(fh_context *context, const fh_subscription *subscription);
void seek_samplers(fh_simulation *simulation, bool includes_now);

/* The samples that lie inside the step in hand, up to `horizon`. */
fh_status sample_inside_step(fh_simulation *simulation, double horizon);
fh_status sample_step_end(fh_simulation *simulation);

/* See fh_subscription.wants_both_sides. `step_start` chooses the side, as in fh_run. */
fh_status sample_beside_jump(fh_simulation *simulation, double step_start);

/* At a pause or the end, for those that declined the last step or that want the end. */
fh_status sample_at_halt(fh_simulation *simulation, bool is_run_end);

/* step.c */
fh_status host_evaluate(fh_context *context, double time, uint32_t what);

#endif
