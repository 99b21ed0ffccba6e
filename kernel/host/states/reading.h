/* What the parts that read a states file share. */
#ifndef KERNEL_HOST_STATES_READING_H
#define KERNEL_HOST_STATES_READING_H

#include "states.h"

#include <fhsim/ext/migration.h>

/* What the file says of one of the model's objects. */
typedef struct saved_object {
    fh_context *object;
    size_t revision;
    name_map states;     /* The fh_former_state of each, by its declared name if it has one. */
    list former_states;  /* Those that have no place in the model. */
    name_map geometry;   /* The model's measures, once the file has named one. */
    name_map parameters; /* The numbers of those that had been tuned. */
    span memory;         /* Its bytes; null if the file has none. */
} saved_object;

/* The whole file is read and checked before any of it reaches the model. */
typedef struct reader {
    fh_simulation *simulation;
    arena *memory;
    fh_place place;
    span rest;       /* Of the file. */
    span line;       /* What is left of the line in hand. */
    bool is_lenient; /* It comes from the last run, and the model may have changed since. */
    double time;
    double origin;
    size_t step;
    list states;            /* In the order of the file. */
    span integrator_memory; /* Null unless it fits. */
} reader;

static inline saved_object *saved_of(const fh_context *object) {
    return &simulation_of(object)->parts->saved_objects[instance_of(object)->index];
}

#define refuse(from, ...) fail((from)->simulation, &(from)->place, __VA_ARGS__)
#define SAME_MODEL "; a states file must come from the same model"

/* reader.c */
fh_status read_all(reader *from);
bool scan_word(span word, double *value); /* Whether it is a finite number. */

/* geometry.c. Refuses a measure that has changed, in a way that a scenario may accept. */
fh_status check_geometry(reader *from, saved_object *of, span name, span words);

/* revisions.c. What has changed in the object's type since the file was written. */
typedef struct history {
    bool was_added;
    bool was_removed; /* Before it was added, or the file could not hold it. */
} history;
history history_of(const saved_object *of, span state);
bool has_memory_changed(const saved_object *of);

#endif
