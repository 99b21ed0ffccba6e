/* The state vector, and the objects, ports and signals that give its parts their names. */
#ifndef KERNEL_STATE_STATE_H
#define KERNEL_STATE_STATE_H

#include "../bus/bus.h"

/* instance.c. One is opened and given its parameters, created, and then enrolled or destroyed. */

abilities abilities_of(fh_kind provider);
fh_status check_room_for(fh_simulation *simulation, fh_kind kind, const fh_place *place);
instance *open_instance(fh_simulation *simulation, const fh_type_info *info, const char *name,
                        const fh_place *place);
fh_status create_instance(instance *made);
fh_status enrol_instance(instance *made); /* Unless this fails, the simulation now owns it. */
fh_status start_instance(instance *of);
fh_status end_instance(instance *of); /* Calls `end` if it was started. */
void destroy_instance(instance *of);  /* Null is allowed. */
fh_context *find_object(const fh_simulation *simulation, span name); /* Or null. */
const void *host_extension_of(fh_context *context, const char *name);

/* ports.c */

typedef struct target {
    port *port;
    size_t item; /* Of a repeated state; FH_NONE for all of it. */
} target;

static inline size_t size_of(target of) {
    return of.port->width * (of.item == FH_NONE ? of.port->items : 1);
}

/* Users count a target's numbers item after item, and the vector holds them in strided runs. */
static inline double *number_at(target of, size_t index) {
    const size_t item = (of.item == FH_NONE ? 0 : of.item) + index / of.port->width;
    return &of.port->values[index % of.port->width * of.port->stride + item];
}

fh_status add_port(instance *of, const fh_field *field, void *member);
fh_status finish_ports(instance *of);
port *port_of_member(const instance *of, const void *member);
target find_port(const fh_context *context, span name, unsigned roles);

/* "Position_7" of the repeated state Position. The item may be past its end. */
target find_item(const fh_context *context, span name);
fh_status host_resize(fh_context *context, const void *member, size_t width, size_t items);

/* channels.c */

fh_status attach_channels(const instance *enrolled);
fh_status host_join_channel(fh_context *context, const void *member, const char *channel);

/* inputs.c */

/* Adds a term to the input's sum: an output from `element` on, or numbers that last as it does. */
fh_status add_output_term(port *input, port *output, size_t element, bool attached);
fh_status add_constant_term(port *input, double *values, bool attached);
size_t count_terms(const port *input);
fh_status check_inputs(fh_simulation *simulation);
void bind_inputs(fh_simulation *simulation);
void reset_constants(fh_simulation *simulation);
bool host_is_constant(fh_context *context, const double *const *input);

/* edits.c */

fh_status remove_object(instance *object);
void drop_terms(const port *input, bool keeps_attached);
void close_edits(fh_simulation *simulation); /* When a run has ended: undoes or keeps them. */
fh_status list_live_objects(fh_simulation *simulation);
void purge_removed(fh_simulation *simulation); /* Once nothing points into them. */

/* vector.c */

/* Lays the live objects out anew, keeping the states that they have. */
fh_status lay_out_states(fh_simulation *simulation);
fh_status check_states_finite(fh_simulation *simulation, const char *remedy);

/* conditions.c. `name` is for messages. */

fh_status set_initial(target to, const double *values, const char *name, const fh_place *place);
void fill_state(const port *state, bool takes_conditions); /* Where there are none, the default. */
bool host_is_set(fh_context *context, const fh_state *state, size_t item);

/* signals.c */

typedef struct signal_entry {
    fh_signal info;
    port *port; /* Null if it is only recorded, or its object is gone. */
    size_t item;
    const double *recorded; /* What a provider plays back, alone or in the port's place. */
    uint32_t kind;          /* info.kind is 0 while its object is removed. */
    bool is_state;          /* Hidden or not. */
    size_t index;
    struct signal_entry *namesake; /* The next recorded signal of this name. */
} signal_entry;

fh_status update_catalogue(fh_simulation *simulation);
const signal_entry *find_recorded(const fh_simulation *simulation, const char *path, uint32_t kind);
const fh_signal *host_signal_at(fh_context *context, size_t index);
size_t host_find_signal(fh_context *context, const char *object, const char *name, uint32_t kind);
fh_status host_add_signal(fh_context *context, const fh_signal *signal, const double *values);
fh_status host_replace_signal(fh_context *context, size_t index, const double *values);

#endif
