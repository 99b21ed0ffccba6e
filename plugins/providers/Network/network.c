/* Plays the stream of another process's Network observer. */

#include <fhsim/numbers.h>
#include <fhsim/plugin.h>
#include <fhsim/recording.h>
#include <internal/wire/client.h>
#include <internal/wire/frame.h>
#include <internal/wire/metadata.h>
#include <internal/wire/waiting.h>

#include <inttypes.h>

enum { PROGRESS_PERIOD = 100, WAKING_TIME = 100 }; /* Milliseconds. */

typedef struct subscriber {
    const char *endpoint_text;
    double timeout;
    double poll_period;
    double data_timeout;
    const char *secret_file;
    const char *server_file;

    endpoint data;
    endpoint metadata;
    client_keys keys;
    metadata contents;
    fh_recording *recording;

    client link;
    zframe_t *frame;
    frame_reader reader;
    double last_packet;
    double last_progress;
} subscriber;

static const fh_field fields[] = {
    FH_TEXT(subscriber, endpoint_text, "endpoint",
            "The address to subscribe to: tcp://HOST:PORT or ipc://PATH"),
    FH_REAL(subscriber, timeout, "timeout", "ms",
            "The longest time to wait for the stream's metadata", .default_value = "5000",
            .range = ">= 0", .flags = FH_INFINITE),
    FH_REAL(subscriber, poll_period, "pollPeriod", "ms",
            "The time without a packet after which a step succeeds with no new data; above 0",
            .default_value = "100"),
    FH_REAL(subscriber, data_timeout, "dataTimeout", "ms",
            "The longest time between packets, past which the run fails; above 0",
            .default_value = "5000", .flags = FH_INFINITE),
    FH_INPUT_FILE(subscriber, secret_file, "secretKey",
                  "This side's secret key file, for CURVE encryption", .flags = FH_OPTIONAL),
    FH_INPUT_FILE(subscriber, server_file, "serverKey",
                  "The publisher's public key file, for CURVE encryption", .flags = FH_OPTIONAL),
};

static fh_status fail_for_silence(fh_context *context) {
    subscriber *self = context->self;
    trouble why;
    explain_silence(&self->link, &why);
    const bool was_late = !self->reader.has_joined && self->reader.saw_earlier_end;
    return fh_fail_at(context, "dataTimeout", "nothing has come from %s for %s ms: %s%s",
                      self->data.shown, fh_show_number(self->data_timeout).text, why.text,
                      was_late ? "; its run was over before this one joined, which "
                                 "subscribers=\"1\" there prevents"
                               : "");
}

/* Leaves self->frame null if none has come by the deadline. */
static fh_status await_frame(fh_context *context, double deadline) {
    subscriber *self = context->self;
    const double limit = self->last_packet + self->data_timeout;
    zframe_destroy(&self->frame);
    while (!(self->frame = zframe_recv_nowait(self->link.socket))) {
        const double now = milliseconds_now();
        if (now >= limit) {
            /* Long past it, this process may have been suspended, and its connection with it. */
            const bool has_come =
                now - limit > WAKING_TIME && wait_for_message(&self->link, WAKING_TIME);
            if (!has_come) {
                return fail_for_silence(context);
            }
            return FH_OK;
        }
        if (now >= deadline) {
            return FH_OK;
        }
        wait_for_message(&self->link, milliseconds_until(fmin(deadline, limit)));
    }
    self->last_packet = milliseconds_now();
    trouble why;
    if (!take_message(&self->reader, self->frame, &why)) {
        return fh_fail(context, "a bad frame came from %s: %s", self->data.shown, why.text);
    }
    return FH_OK;
}

/* The queues between the two hold minutes of a slow reader's work, in which the publisher would
 * see no sign of it. */
static void show_progress(subscriber *self) {
    const double now = milliseconds_now();
    if (now - self->last_progress >= PROGRESS_PERIOD) {
        self->last_progress = now;
        send_progress(&self->link);
    }
}

static fh_status meet_fate(fh_context *context, fh_outcome *outcome) {
    const subscriber *self = context->self;
    *outcome = FH_ENDED;
    if (self->reader.fate == OVERTAKEN) {
        fh_warn(context,
                "[missed-snapshots] %s has begun another run; the end of this one was missed",
                self->data.shown);
    }
    if (self->reader.fate == FAILED) {
        return fh_fail(context, "the run at %s has failed; its own messages say why",
                       self->data.shown);
    }
    return FH_OK;
}

static fh_status read_row(fh_context *context, double *row, fh_outcome *outcome) {
    subscriber *self = context->self;
    for (double deadline = NAN; !read_snapshot(&self->reader, row);) {
        if (self->reader.fate != GOING_ON) {
            return meet_fate(context, outcome);
        }
        const double now = milliseconds_now();
        if (now >= deadline) {
            *outcome = FH_IDLE;
            return FH_OK;
        }
        deadline = isnan(deadline) ? now + self->poll_period : deadline;
        const uint64_t gaps = self->reader.gaps;
        FH_TRY(await_frame(context, deadline));
        if (gaps == 0 && self->reader.gaps > 0) {
            fh_warn(context,
                    "[missed-snapshots] %" PRIu64
                    " snapshots from %s were missed; with subscribers=\"1\" the "
                    "publisher waits for a slow reader",
                    self->reader.missed, self->data.shown);
        }
    }
    if (self->contents.is_lossless) {
        show_progress(self);
    }
    *outcome = FH_ADVANCED;
    return FH_OK;
}

static fh_status fetch_metadata(fh_context *context, metadata *fresh) {
    const subscriber *self = context->self;
    trouble why;
    zframe_t *reply =
        ask(&self->metadata, &self->keys, METADATA_REQUEST, LONGEST_METADATA, self->timeout, &why);
    if (!reply) {
        return fh_fail_at(
            context, "endpoint", "no metadata for %s came from %s, with a timeout of %s ms: %s",
            self->data.shown, self->metadata.shown, fh_show_number(self->timeout).text, why.text);
    }
    const bool is_read = read_metadata(zframe_data(reply), zframe_size(reply), fresh, &why);
    zframe_destroy(&reply);
    if (!is_read) {
        return fh_fail_at(context, "endpoint", "bad metadata came from %s: %s", self->data.shown,
                          why.text);
    }
    if (!self->recording || same_contents(&self->contents, fresh)) {
        return FH_OK;
    }
    return fh_fail(context, "the signals of %s have changed since the last run; load again",
                   self->data.shown);
}

static fh_status learn_contents(fh_context *context) {
    subscriber *self = context->self;
    metadata fresh = {0};
    fh_status status = fetch_metadata(context, &fresh);
    if (status == FH_OK && !self->recording) {
        free_metadata(&self->contents);
        self->contents = fresh;
        const fh_recording_plan source = {sizeof source, self->data.shown, fresh.signals,
                                          fresh.signal_count, read_row};
        self->recording = fh_recording_create(context, &source);
        return self->recording ? FH_OK : FH_FAIL;
    }
    self->contents.stream = fresh.stream;
    self->contents.is_lossless = fresh.is_lossless;
    free_metadata(&fresh);
    return status;
}

static void leave(fh_context *context) {
    subscriber *self = context->self;
    zframe_destroy(&self->frame);
    client_close(&self->link);
    self->reader = (frame_reader){0};
}

/* Each run joins the stream anew. ZeroMQ's limit is the wider one, as it drops without a word. */
static fh_status prepare(fh_context *context) {
    subscriber *self = context->self;
    trouble why;
    leave(context);
    FH_TRY(learn_contents(context));
    const size_t columns = self->contents.column_count;
    self->reader = (frame_reader){.stream = self->contents.stream, .columns = columns};
    if (!client_open(&self->link, ZMQ_SUB, &self->data, &self->keys, 2 * frame_limit(columns),
                     &why)) {
        return fh_fail_at(context, "endpoint", "%s: %s", self->data.shown, why.text);
    }
    self->last_packet = milliseconds_now();
    FH_TRY(fh_recording_begin(self->recording));
    if (self->reader.joined_at > 0) {
        fh_info(context, "joined %s late, at snapshot %" PRIu64, self->data.shown,
                self->reader.joined_at);
    }
    return FH_OK;
}

static fh_status end(fh_context *context) {
    const subscriber *self = context->self;
    const frame_reader *reader = &self->reader;
    if (reader->gaps > 0) {
        fh_warn(context,
                "[missed-snapshots] missed %" PRIu64 " of %" PRIu64
                " snapshots from %s, in %" PRIu64 " gap%s",
                reader->missed, reader->next - reader->joined_at, self->data.shown, reader->gaps,
                reader->gaps == 1 ? "" : "s");
    }
    leave(context);
    return FH_OK;
}

static fh_status step(fh_context *context, fh_stride *stride) {
    return fh_recording_step(((subscriber *)context->self)->recording, stride);
}

static fh_status interpolate(fh_context *context, double time) {
    return fh_recording_interpolate(((subscriber *)context->self)->recording, time);
}

static fh_status describe(fh_context *context, fh_canvas *canvas) {
    const subscriber *self = context->self;
    for (size_t i = 0; i < self->contents.shape_count; i++) {
        if (fh_add_shape(canvas, &self->contents.shapes[i]) != FH_OK) {
            return fh_fail(context, "that is visuals[%zu] in the metadata of %s", i,
                           self->data.shown);
        }
    }
    return FH_OK;
}

/* A declared range would do, but that its message could not name the endpoint. */
static fh_status check_wait(fh_context *context, const char *name, double milliseconds) {
    const subscriber *self = context->self;
    if (milliseconds > 0) {
        return FH_OK;
    }
    return fh_fail_at(context, name, "%s for %s is %s ms; it must be above 0", name,
                      self->data.shown, fh_show_number(milliseconds).text);
}

static fh_status create(fh_context *context) {
    subscriber *self = context->self;
    trouble why;
    if (!read_stream_endpoints(self->endpoint_text, false, &self->data, &self->metadata, &why)) {
        return fh_fail_at(context, "endpoint", "%s", why.text);
    }
    FH_TRY(check_wait(context, "pollPeriod", self->poll_period));
    FH_TRY(check_wait(context, "dataTimeout", self->data_timeout));
    if (!read_client_keys(self->secret_file, self->server_file, &self->keys, &why)) {
        return fh_fail(context, "secretKey and serverKey for %s: %s", self->data.shown, why.text);
    }
    return FH_OK;
}

static void destroy(fh_context *context) {
    leave(context);
    free_metadata(&((subscriber *)context->self)->contents);
}

static const fh_visuals visuals = {sizeof(fh_visuals), describe};
static const fh_extension extensions[] = {{FH_VISUALS, &visuals}};
static const fh_type type = {
    FH_TYPE(FH_PROVIDER, subscriber, fields),
    FH_EXTENSIONS(extensions),
    .help = "Plays the stream of another process in place of an integrator",
    .create = create,
    .destroy = destroy,
    .prepare = prepare,
    .end = end,
    .step = step,
    .interpolate = interpolate,
};

FH_PLUGIN(&type)
