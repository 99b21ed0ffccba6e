/* The order in which the objects' hooks run. It follows from the wiring, and never from the order
 * in which the objects were added.
 *
 * A hook runs after those that feed it. Hooks that feed each other form a circle, which has to be
 * cut somewhere. Within a circle:
 *
 *  1. The lower turn goes first: what happens to a plant, then its controllers, then what obeys.
 *  2. An object does not wait for the reaction to its own states. So a body places itself before
 *     its lines hang from it, though it also reads their forces.
 *  3. The names decide the rest. */
#include "graph.h"

#include <stdlib.h>

void add_hook(hook_set *to, instance *owner, fh_callback call, const char *reads, hook_turn turn) {
    if (call) {
        list_add_new(&to->memory, &to->hooks, hook,
                     .node = {.task = {call, &owner->context}, .owner = owner}, .reads = reads,
                     .turn = turn);
    }
}

static hook *as_hook(const node *of) {
    return of == (node *)of->owner->hook ? of->owner->hook : NULL;
}

/* One of `needs`, and after the last the hook that may change the node; then null. */
static node *need_at(const node *of, const list *needs, size_t index) {
    return index == needs->count ? hook_behind(of) : list_at(needs, index);
}

/* The node of its circle that the walk met first. The search halves its path, for the next. */
static node *circle_of(node *member) {
    for (; member->circle != member; member = member->circle) {
        member->circle = member->circle->circle;
    }
    return member;
}

/* Strongly connected components by the path-based method (Gabow, 2000). Each node starts as a
 * circle of its own. A need that leads back to an open circle draws the path between into it. */
static node *merging_circles(const node *root, node *from, size_t index) {
    if (index == 0) {
        from->circle = from;
        from->is_in_circle = false;
    }
    node *next = need_at(from, &from->needs, index);
    if (next && next->mark == root->mark && circle_of(next)->is_open) {
        node *first = circle_of(next);
        for (node *on = circle_of(from); on != first; on = circle_of(on->needed_by)) {
            on->circle = first;
            on->is_in_circle = first->is_in_circle = true;
        }
    }
    return next;
}

/* Stays within the root's circle. Until the root knows what it awaits, the walk stops at other
 * hooks. After that it goes on through those of the root's turn, by what they await. */
static node *within_circle(const node *root, node *from, size_t index) {
    const hook *own = (const hook *)root;
    const bool through_hooks = own->awaited.count > 0;
    const list *needs = through_hooks && as_hook(from) ? &as_hook(from)->awaited : &from->needs;
    node *next = need_at(from, needs, index);
    if (!next) {
        return NULL;
    }
    const bool is_on_the_way =
        !as_hook(next) || (through_hooks && as_hook(next)->turn == own->turn);
    return is_on_the_way && next->circle == root->circle ? next : from;
}

/* A reaction is an input that sums what is attached, or that follows at once from the object's own
 * outputs. The hook awaits the other inputs that it reads, and its services. */
static void find_awaited(arena *memory, hook *of) {
    instance *owner = of->node.owner;
    schedule *graph = &owner->simulation->schedule;
    const bool has_reactions = has_continuous_states(owner);
    start_walk(graph);
    walk(graph, &of->node, within_circle);
    FOR_EACH (node, each, graph->order) {
        const bool is_own = each->owner == owner && each->port;
        each->follows_owner = is_own && !is_input(each->port);
        FOR_EACH (const node, needed, each->needs) {
            each->follows_owner |= needed->mark == graph->mark && needed->follows_owner;
        }
        if (!is_own || !is_input(each->port)) {
            continue;
        }
        const bool is_reaction = each->follows_owner || each->port->field->flags & FH_SUMMED;
        if (!has_reactions || !is_reaction) {
            list_add(memory, &of->awaited, each);
        }
    }
    list_add(memory, &of->awaited, owner->services);
}

/* The walk leaves a circle after all those that feed it. A walk lists its root last, so the later
 * names come first. */
static int by_circle_turn_and_name(const void *first, const void *second) {
    const hook *one = *(const hook *const *)first;
    const hook *other = *(const hook *const *)second;
    if (one->node.circle != other->node.circle) {
        return one->node.circle->place < other->node.circle->place ? -1 : 1;
    }
    if (one->turn != other->turn) {
        return one->turn < other->turn ? -1 : 1;
    }
    return strcmp(other->node.owner->context.name, one->node.owner->context.name);
}

static void sort_by_circles(schedule *graph, list *hooks) {
    start_walk(graph);
    FOR_EACH (node, each, *hooks) {
        walk(graph, each, merging_circles);
    }
    FOR_EACH (node, each, graph->order) {
        each->circle = circle_of(each);
    }
    if (hooks->count > 1) {
        qsort(hooks->items, hooks->count, sizeof *hooks->items, by_circle_turn_and_name);
    }
}

/* Within each turn of each circle, puts a hook after those that it awaits. */
static void cut_circles(schedule *graph, hook_set *set) {
    FOR_EACH (hook, each, set->hooks) {
        if (each->node.is_in_circle) {
            find_awaited(&set->memory, each);
        }
    }
    list ordered = {0};
    const hook *last = NULL;
    FOR_EACH (hook, each, set->hooks) {
        if (!last || each->turn != last->turn) {
            start_walk(graph);
        }
        last = each;
        graph->order.count = 0;
        walk(graph, &each->node, within_circle);
        FOR_EACH (const node, met, graph->order) {
            list_add(&set->memory, &ordered, as_hook(met));
        }
    }
    FOR_EACH (node, each, set->hooks) {
        each->owner->hook = NULL;
    }
    set->hooks = ordered;
}

fh_status order_hooks(hook_set *set) {
    schedule *graph = &set->simulation->schedule;
    FOR_EACH (hook, each, set->hooks) {
        FH_TRY(add_needs(&set->memory, &each->node, each->reads));
    }
    FH_TRY(check_memory(set->simulation, &set->memory));
    FOR_EACH (hook, each, set->hooks) {
        each->node.owner->hook = each;
    }
    sort_by_circles(graph, &set->hooks);
    cut_circles(graph, set);
    FH_TRY(check_memory(set->simulation, &graph->memory));
    return check_memory(set->simulation, &set->memory);
}
