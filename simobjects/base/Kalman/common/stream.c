#include "stream.h"

#include <fhsim/names.h>
#include <fhsim/numbers.h>
#include <internal/wire/metadata.h>
#include <internal/wire/waiting.h>

#include <stdlib.h>

/* Milliseconds between two looks at whether the user has asked the run to end. */
enum { POLL_PERIOD = 50 };

fh_status create_stream(fh_context *context, stream *self, const char *attribute,
                        const char *signals, size_t channel_count) {
    trouble why;
    if (!read_stream_endpoints(self->endpoint_text, false, &self->data, &self->metadata, &why)) {
        return fh_fail_at(context, "Endpoint", "%s", why.text);
    }
    if (!read_client_keys(self->secret_file, self->server_file, &self->keys, &why)) {
        return fh_fail(context, "SecretKey and ServerKey for %s: %s", self->data.shown, why.text);
    }
    self->channel_count = channel_count;
    self->columns = fh_allocate(context, channel_count, sizeof *self->columns);
    self->sample = fh_allocate(context, 1 + channel_count, sizeof *self->sample);
    if (!self->columns || !self->sample) {
        return FH_FAIL;
    }
    return read_signals(context, attribute, signals, &self->names);
}

/* Of a state and a port of one name it gives the port, which comes later. */
static const fh_signal *find_signal(const metadata *in, const listed *item, size_t *first_column) {
    const fh_signal *found = NULL;
    for (size_t i = 0, column = 1; i < in->signal_count; column += in->signals[i++].width) {
        if (fh_same_name(in->signals[i].object, item->object) &&
            fh_same_name(in->signals[i].name, item->name)) {
            found = &in->signals[i];
            *first_column = column;
        }
    }
    return found;
}

static fh_status find_columns(fh_context *context, stream *self, const metadata *in) {
    const list *names = &self->names;
    size_t count = 0;
    for (const listed *item = names->items; item < names->items + names->count; item++) {
        size_t column = 0, first = 0, end = 0;
        const fh_signal *signal = find_signal(in, item, &column);
        if (!signal) {
            return fh_fail_at(context, names->attribute,
                              "the stream of %s has no signal %s; name its signals in Columns, and "
                              "select them where it is published",
                              self->data.shown, item->path);
        }
        FH_TRY(find_components(context, names, item, signal->width, &first, &end));
        for (; first < end; first++, count++) {
            if (count < self->channel_count) {
                self->columns[count] = column + first;
            }
        }
    }
    if (count != self->channel_count) {
        return fh_fail_at(
            context, names->attribute,
            "%s names %zu number%s in the stream of %s, and Measured %zu in the model",
            names->attribute, count, count == 1 ? "" : "s", self->data.shown, self->channel_count);
    }
    return FH_OK;
}

static fh_status learn_contents(fh_context *context, stream *self) {
    trouble why;
    zframe_t *reply = ask(&self->metadata, &self->keys, METADATA_REQUEST, LONGEST_METADATA,
                          1e3 * self->timeout, &why);
    if (!reply) {
        return fh_fail_at(context, "Endpoint",
                          "no stream answered at %s within the Timeout of %s s: %s",
                          self->data.shown, fh_show_number(self->timeout).text, why.text);
    }
    metadata contents = {0};
    fh_status status;
    if (read_metadata(zframe_data(reply), zframe_size(reply), &contents, &why)) {
        self->reader = (frame_reader){.stream = contents.stream, .columns = contents.column_count};
        status = find_columns(context, self, &contents);
    } else {
        status = fh_fail_at(context, "Endpoint", "bad metadata came from %s: %s", self->data.shown,
                            why.text);
    }
    zframe_destroy(&reply);
    free_metadata(&contents);
    return status;
}

fh_status join_stream(fh_context *context, stream *self) {
    leave_stream(self);
    FH_TRY(learn_contents(context, self));
    const size_t columns = self->reader.columns;
    self->snapshot = calloc(1 + columns, sizeof *self->snapshot);
    if (!self->snapshot) {
        return fh_fail(context, "out of memory for a snapshot of %s", self->data.shown);
    }
    trouble why;
    if (!client_open(&self->link, ZMQ_SUB, &self->data, &self->keys, 2 * frame_limit(columns),
                     &why)) {
        return fh_fail_at(context, "Endpoint", "%s: %s", self->data.shown, why.text);
    }

    self->heard_time = -INFINITY;
    self->heard_at = milliseconds_now();
    return FH_OK;
}

void leave_stream(stream *self) {
    zframe_destroy(&self->frame);
    client_close(&self->link);
    free(self->snapshot);
    self->snapshot = NULL;
    self->holds_snapshot = false;
}

/* A sensor keeps real time, so its next sample is due as long after the last as their times differ.
 * Through a silence the filter therefore stays Latency behind the clock, and is not ahead of the
 * samples when they come again. */
static double deadline_for(const stream *self, double time) {
    if (self->heard_time == -INFINITY) {
        return self->heard_at + 1e3 * self->timeout;
    }
    return self->heard_at + 1e3 * (time - self->heard_time + self->latency);
}

/* Leaves self->frame null if none has come in time. */
static fh_status await_frame(fh_context *context, stream *self, double deadline) {
    zframe_destroy(&self->frame);
    while (!(self->frame = zframe_recv_nowait(self->link.socket))) {
        const double now = milliseconds_now();
        if (now >= deadline || fh_is_asked_to_end(context)) {
            return FH_OK;
        }
        wait_for_message(&self->link, milliseconds_until(fmin(deadline, now + POLL_PERIOD)));
    }
    trouble why;
    if (!take_message(&self->reader, self->frame, &why)) {
        return fh_fail(context, "a bad frame came from %s: %s", self->data.shown, why.text);
    }
    return FH_OK;
}

static fh_status fail_for_silence(fh_context *context, stream *self) {
    trouble why;
    explain_silence(&self->link, &why);
    return fh_fail_at(context, "Timeout",
                      "no sample has come from %s within the Timeout of %s s: %s", self->data.shown,
                      fh_show_number(self->timeout).text, why.text);
}

/* Leaves holds_snapshot false if there is none to be had for that time. */
static fh_status fetch_snapshot(fh_context *context, stream *self, double time) {
    while (!has_stream_ended(self) && !read_snapshot(&self->reader, self->snapshot)) {
        if (self->reader.fate != GOING_ON) {
            leave_stream(self);
            return FH_OK;
        }
        const bool has_passed = self->heard_time >= time - self->slack;
        FH_TRY(await_frame(context, self, has_passed ? 0 : deadline_for(self, time)));
        if (!self->frame) {
            const bool is_mute = self->heard_time == -INFINITY && !fh_is_asked_to_end(context);
            return is_mute ? fail_for_silence(context, self) : FH_OK;
        }
    }
    self->holds_snapshot = !has_stream_ended(self);
    if (self->holds_snapshot && !isfinite(self->snapshot[0])) {
        self->snapshot[0] = NAN;
    } else if (self->holds_snapshot && self->snapshot[0] > self->heard_time) {
        self->heard_time = self->snapshot[0];
        self->heard_at = milliseconds_now();
        send_progress(&self->link);
    }
    return FH_OK;
}

fh_status next_streamed(fh_context *context, stream *self, double until, const double **sample) {
    *sample = NULL;
    if (!self->holds_snapshot) {
        FH_TRY(fetch_snapshot(context, self, until));
    }
    if (!self->holds_snapshot || self->snapshot[0] > until + self->slack) {
        return FH_OK;
    }
    self->holds_snapshot = false;
    self->sample[0] = self->snapshot[0];
    for (size_t i = 0; i < self->channel_count; i++) {
        self->sample[1 + i] = self->snapshot[self->columns[i]];
    }
    *sample = self->sample;
    return FH_OK;
}
