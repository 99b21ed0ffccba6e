/* What the generalized-alpha method puts into a states file, so that a run which resumes from it
 * takes the steps that it would have taken. */
#include "alpha.h"

#include <string.h>

typedef struct piece {
    void *memory;
    size_t bytes;
} piece;

enum { PIECES = 8 };

/* Gives their size in all. */
static size_t list_pieces(alpha *self, piece pieces[PIECES]) {
    const fh_system *system = self->stepper->system;
    const size_t states = system->continuous_count * sizeof(double);
    const size_t first = system->pair_count;
    const piece all[PIECES] = {{&self->history, sizeof self->history},
                               {self->scales, self->joints.member_count * sizeof *self->scales},
                               {self->accuracy->low, states},
                               {self->accuracy->high, states},
                               {self->arrays.after + first, states - first * sizeof(double)},
                               {self->arrays.change + first, states - first * sizeof(double)},
                               {self->keeping, self->kept_count * sizeof(double)},
                               {self->kept, self->kept_count * sizeof(double)}};
    size_t total = 0;
    for (size_t i = 0; i < PIECES; i++) {
        pieces[i] = all[i];
        total += all[i].bytes;
    }
    return total;
}

/* Inside a step, and after an event has moved a state, the rates are not those of the states. */
static bool is_at_end_of_step(const alpha *self) {
    const fh_system *system = self->stepper->system;
    return self->history.steps > 0 &&
           memcmp(self->arrays.end, system->states, system->continuous_count * sizeof(double)) == 0;
}

fh_status alpha_save(fh_context *context, alpha *self, const void **bytes, size_t *length) {
    piece pieces[PIECES];
    *length = is_at_end_of_step(self) ? list_pieces(self, pieces) : 0;
    char *next = fh_reserve(context, &self->saved, *length + 1, 1);
    *bytes = next;
    for (size_t i = 0; next && *length > 0 && i < PIECES; next += pieces[i++].bytes) {
        memcpy(next, pieces[i].memory, pieces[i].bytes);
    }
    return next ? FH_OK : FH_FAIL;
}

static bool is_sound(const alpha_history *history) {
    return history->steps > 0 && history->lag_length > 0 && isfinite(history->lag_length) &&
           history->wanted > 0 && history->remainder_step > 0 && history->declared_step > 0;
}

/* Only a part with tasks of its own can be solved as a stiff block. */
static bool has_same_blocks(const alpha *self, const char *scales) {
    for (size_t i = 0; i < self->joints.member_count; i++) {
        alpha_scales saved;
        memcpy(&saved, scales + i * sizeof saved, sizeof saved);
        if (saved.is_stiff > 0 && self->parts[i].first_task == self->parts[i].end_task) {
            return false;
        }
    }
    return true;
}

/* A memory that does not fit is from other objects or another method, and the steps start afresh.
 */
fh_status alpha_restore(fh_context *context, alpha *self, const void *bytes, size_t length) {
    piece pieces[PIECES];
    if (length != list_pieces(self, pieces) ||
        !has_same_blocks(self, (const char *)bytes + pieces[0].bytes)) {
        return FH_OK;
    }
    alpha_history history;
    memcpy(&history, bytes, sizeof history);
    if (!is_sound(&history)) {
        return fh_fail(context, "the states file holds a damaged memory of " ALPHA_NAME "'s steps");
    }
    const char *next = bytes;
    for (size_t i = 0; i < PIECES; next += pieces[i++].bytes) {
        memcpy(pieces[i].memory, next, pieces[i].bytes);
    }
    const fh_system *system = self->stepper->system;
    memcpy(self->arrays.end, system->states, system->continuous_count * sizeof(double));
    self->is_restored = true;
    return FH_OK;
}
