/* The model as it is built: instances, their ports, and what feeds each input. */
#ifndef KERNEL_MODEL_H
#define KERNEL_MODEL_H

#include <internal/containers/name_map.h>

#include <fhsim/ext/crossings.h>
#include <fhsim/ext/time_events.h>
#include <fhsim/fhsim.h>
#include <fhsim/grid.h>
#include <internal/text/text.h>

typedef struct instance instance;
typedef struct node node;
typedef struct plan plan;
typedef struct port port;

/* How a part of the model differs from the model that the run started with. One that is only
 * removed comes back when the run is reset, and one that is both added and removed is gone. */
typedef struct edit {
    bool added;
    bool removed;
} edit;

/* One term of an input's sum: an output, one element of it, or a constant. */
typedef struct term {
    port *from;
    size_t element;
    double *constant;
    double *given;  /* What `constant` goes back to when the run is reset. */
    size_t number;  /* Counts the input's terms as they are added. */
    bool attached;  /* By <Attach> or a channel, and not by <Connection>. */
    bool is_driven; /* A host has set the constant. */
    edit edit;
} term;

/* What a port's name may be looked up as, in this order. A state may be an output too. */
typedef enum role { OUTPUTS = 1, STATES = 2, INPUTS = 4, WORKS = 8 } role;
enum { ROLE_COUNT = 4 };

/* Any field that is not a parameter. */
struct port {
    const fh_field *field;
    instance *owner;
    void *member;
    unsigned roles;
    size_t width; /* 0 until `create` has sized it. */
    size_t items;
    double *values; /* Component c of item i is values[c * stride + i]. */
    size_t stride;
    port *partner;       /* The other of a position and its velocity. */
    term fallback;       /* An input's or a state's default; `given` is null if it has none. */
    const char *channel; /* Null if it has joined none. */

    /* An input. */
    list terms;
    size_t terms_added;
    double *sum;  /* From its second term on. */
    bool excused; /* A connection to it was refused, so its lack of one is no news. */

    /* A state. */
    size_t offset;
    double *initial; /* Item after item. */
    bool *is_set;

    size_t state_signal; /* Of the first item; FH_NONE until it is in the catalogue. */
    size_t port_signal;
    node *node;
    const plan *reading;   /* Brings it up to date; made when first asked for. */
    const port *seen_by;   /* A mark, while the terms of that input are checked. */
    const instance *feeds; /* One object that takes this output, which spares most searches. */
};

/* When an object's hooks and time events are due. */
typedef struct hook_times {
    double period; /* 0: every step. */
    fh_grid grid;
    double next_tick;
    const fh_time_events *events;
    double next_event;
    const fh_crossings *crossings;
    size_t first_guard;
    size_t guard_count;
    bool renew; /* These four say what is due and has not yet run. */
    bool fire;
    bool sense;
    bool actuate;
} hook_times;

/* An instance climbs these in order, and goes back down when its run ends or it is removed. */
typedef enum instance_stage {
    INSTANCE_OPENED,   /* Its parameters are being read. */
    INSTANCE_CREATING, /* Its `create` has been called, so its `destroy` is due. */
    INSTANCE_ENROLLED, /* It is a part of the model, and its ports are fixed. */
    INSTANCE_PLACED,   /* An object's states are in the vector. */
    INSTANCE_READY,    /* They hold their initial values; or an observer has been prepared. */
    INSTANCE_JOINING,  /* Its `start` has succeeded, so its `end` is due. */
    INSTANCE_RUNNING   /* Its hooks are timed too. */
} instance_stage;

/* A SimObject, integrator, provider or observer; also the host. */
struct instance {
    fh_context context; /* First, so that a context leads to its instance. */
    fh_simulation *simulation;
    const fh_type *type;
    arena memory;
    fh_place place;
    struct writing *writing; /* What the user wrote of it, which only the host reads. */

    list ports;
    name_map names[ROLE_COUNT]; /* The ports of each role. */
    size_t state_count;
    size_t index; /* Among the live objects, as of the last assembly. */
    size_t share; /* Of the threads' work. */
    hook_times timing;

    instance_stage stage;
    edit edit;
    bool is_on_trial; /* Its `initialize` is only being tried, so it logs nothing but errors. */
    bool in_control;  /* It can start and stop runs. */
    bool is_leaving;  /* It may post no more. Under the lock of the commands. */
    bool subscribes;
    bool has_lost_memory; /* It was told that a recording lacks it. */
    node *services;       /* Needs the update of each service that it uses. */
    struct hook *hook;    /* Its own, while a set of hooks is being ordered. */
};

static inline instance *instance_of(const fh_context *context) {
    return (instance *)context;
}

static inline fh_simulation *simulation_of(const fh_context *context) {
    return instance_of(context)->simulation;
}

static inline arena *memory_of(fh_context *context) {
    return &instance_of(context)->memory;
}

static inline bool is_creating(const instance *of) {
    return of->stage < INSTANCE_ENROLLED;
}

static inline bool is_parameter(const fh_field *field) {
    return field->kind < FH_FIELD_INPUT;
}

static inline bool is_state(const port *of) {
    return of->roles & STATES;
}

static inline bool is_input(const port *of) {
    return of->roles & INPUTS;
}

static inline bool is_output(const port *of) {
    return of->roles & OUTPUTS;
}

static inline bool is_work(const port *of) {
    return of->roles & WORKS;
}

static inline bool has_port_with(const instance *of, uint32_t flag) {
    FOR_EACH (const port, each, of->ports) {
        if (each->field->flags & flag) {
            return true;
        }
    }
    return false;
}

/* No run will see it again. */
static inline bool is_gone(edit of) {
    return of.added && of.removed;
}

static inline bool is_live(const term *of) {
    return !of->edit.removed && !(of->from && of->from->owner->edit.removed);
}

static inline bool has_hooks(const instance *of) {
    return (of->type->actuation || of->type->sensing) && !isinf(of->timing.period);
}

static inline bool has_continuous_states(const instance *of) {
    FOR_EACH (const port, each, of->ports) {
        if (each->field->kind == FH_FIELD_STATE) {
            return true;
        }
    }
    return false;
}

static inline const double *term_values(const term *of) {
    return of->from ? of->from->values + of->element : of->constant;
}

/* Part of a sum that stays when the host takes the input over. */
static inline bool is_attached_term(const port *input, const term *of) {
    return of->attached && input->field->flags & FH_SUMMED;
}

#endif
