/* The life of a type that provides the sea: from its parameters to its shapes. */
#include "environment.h"
#include "dispersion.h"

#include <fhsim/numbers.h>
#include <fhsim/plugin.h>
#include <fhsim/sea.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fh_status take_seabed(fh_context *context, environment *self) {
    if (!self->bathymetry_file) {
        self->sea.depth = self->depth;
        if (isnan(self->depth)) {
            return fh_fail(context, "it needs a Depth, which may be Inf, or a "
                                    "BathymetryFile");
        }
        return FH_OK;
    }
    FH_TRY(read_seabed(context, self->bathymetry_file, &self->seabed));
    self->sea.varies |= FH_DEPTH_VARIES;
    self->sea.depth = self->seabed.least;
    if (isnan(self->depth)) {
        self->depth = self->seabed.mean;
    }
    return FH_OK;
}

static fh_status take_current(fh_context *context, environment *self) {
    const fh_matrix *profile = &self->profile;
    double *strongest = self->sea.current;
    memcpy(strongest, self->current, sizeof self->current);
    if (profile->rows > 0 && profile->columns != 3) {
        return fh_fail_at(context, "CurrentProfile",
                          "a row of CurrentProfile has %zu numbers; write \"depth,north,east; "
                          "depth,north,east; ...\"",
                          profile->columns);
    }
    for (size_t i = 0; i < profile->rows; i++) {
        const double *row = profile->values + 3 * i;
        if (row[0] < 0 || (i > 0 && row[0] <= row[-3])) {
            return fh_fail_at(context, "CurrentProfile",
                              "row %zu of CurrentProfile has the depth %s; depths count downwards "
                              "from 0, and must increase",
                              i + 1, fh_show_number(row[0]).text);
        }
        const double north = self->current[0] + row[1], east = self->current[1] + row[2];
        if (i == 0 || hypot(north, east) > hypot(strongest[0], strongest[1])) {
            strongest[0] = north;
            strongest[1] = east;
        }
    }
    for (size_t c = 0; c < 2; c++) {
        self->sea_state.current[c] =
            self->current[c] + (profile->rows ? profile->values[1 + c] : 0);
    }
    self->sea.varies |= profile->rows > 1 ? FH_FLOW_VARIES : 0;
    return FH_OK;
}

/* Waves feel one depth. The grid's mean will do where they are within 15% as long over its
 * shallowest point, since they then hardly feel the seabed or it is nearly level. */
static void warn_of_uneven_depth(fh_context *context, const environment *self) {
    if (!self->bathymetry_file || self->waves.count == 0 || fh_find_attribute(context, "Depth")) {
        return;
    }
    const double frequency = 2 * M_PI / mean_period_of(&self->waves), gravity = self->sea.gravity;
    const double ratio = disperse(frequency, 0, self->depth, gravity).number /
                         disperse(frequency, 0, self->seabed.least, gravity).number;
    if (ratio < 0.85) {
        fh_warn_at(
            context, "BathymetryFile",
            "[uneven-wave-depth] the waves take the grid's mean depth of %.3g m everywhere, but "
            "would be %.0f%% shorter at its least, %.3g m; give Depth as it is at the structure",
            self->depth, 100 * (1 - ratio), self->seabed.least);
    }
}

/* Whether release 1.0.0 made the same waves of these parameters. */
static bool has_first_waves(fh_context *context, const environment *self) {
    for (size_t i = 0; i < self->waves.count; i++) {
        if (self->waves.intrinsic[i] != self->waves.frequency[i]) {
            return false;
        }
    }
    return self->sea_state.spectrum == REGULAR || fh_find_attribute(context, "WaveComponents");
}

static fh_status take_wind_profile(fh_context *context, wind_state *wind) {
    if (!fh_find_attribute(context, "WindShear") || wind->profile == POWER_LAW) {
        return FH_OK;
    }
    if (fh_find_attribute(context, "WindProfile")) {
        return fh_fail_at(context, "WindShear",
                          "WindShear is the exponent of WindProfile=\"PowerLaw\", and of no other");
    }
    wind->profile = POWER_LAW;
    return FH_OK;
}

fh_status create_sea(fh_context *context) {
    environment *self = context->self;
    fh_sea *sea = &self->sea;
    sea->size = sizeof *sea;
    sea->self = self;
    sea->query = answer_query;
    sea->phasors = answer_phasors;
    sea->wind[0] = self->wind_state.speed * cos(self->wind_state.direction);
    sea->wind[1] = self->wind_state.speed * sin(self->wind_state.direction);
    FH_TRY(fh_choose_simd(context, &self->set));
    FH_TRY(take_seabed(context, self));
    FH_TRY(take_current(context, self));
    FH_TRY(take_wind_profile(context, &self->wind_state));
    FH_TRY(make_gusts(context, &self->wind_state, self->seed, &self->gusts));
    FH_TRY(make_waves(context, &self->sea_state, self->depth, self->seed, &self->waves, sea));
    self->ramps[WAVE_RAMP] = ramp_of(&self->waves, self->ramp_time);
    self->ramps[GUST_RAMP] = ramp_of(&self->gusts.parts, self->ramp_time);
    self->has_first_waves = has_first_waves(context, self);
    warn_of_uneven_depth(context, self);
    return FH_OK;
}

/* Outside its times a record's series fades and then repeats. */
static void check_record_times(fh_context *context, const sea_state *given) {
    const fh_run *run = context->run;
    const double first = given->record_times[0], last = given->record_times[1];
    const double slack = 1e-3 * (last - first); /* A record often lacks its very last sample. */
    if (run->time < first - slack || run->end_time > last + slack) {
        fh_refuse_at(context, "WaveFile",
                     "[outside-record] the run goes from %g to %g s, but %s only from %g to %g s; "
                     "set TStart and TEnd within those",
                     run->time, run->end_time, given->file, first, last);
    }
}

/* The ramps start with the run, or when the sea joins one. Where the run resumes, `restore` comes
 * next, unless the states file is of release 1.0.0 and says nothing of the sea. Then only waves
 * that are as that release made them keep their place in the ramp. */
fh_status start_sea(fh_context *context) {
    environment *self = context->self;
    const fh_run *run = context->run;
    for (size_t i = 0; i < RAMPS; i++) {
        self->ramps[i].delay = run->time - run->origin;
    }
    if (run->state == FH_STARTING && self->has_first_waves) {
        self->ramps[WAVE_RAMP].delay = 0;
    }
    if (self->sea_state.spectrum == FROM_RECORD) {
        check_record_times(context, &self->sea_state);
    }
    return FH_OK;
}

static fh_status save(fh_context *context, const void **bytes, size_t *length) {
    const environment *self = context->self;
    *bytes = self->ramps;
    *length = sizeof self->ramps;
    return FH_OK;
}

static fh_status restore(fh_context *context, const void *bytes, size_t length) {
    environment *self = context->self;
    const fh_run *run = context->run;
    ramp saved[RAMPS];
    if (length != sizeof saved) {
        return fh_fail(context, "its memory in the states file has %zu bytes, and not %zu", length,
                       sizeof saved);
    }
    memcpy(saved, bytes, length);
    for (size_t i = 0; i < RAMPS; i++) {
        if (!is_ramp_sound(&saved[i])) {
            return fh_fail(context, "its memory in the states file is damaged");
        }
    }

    /* A TStart that moves the states in time puts them in other waves, which start afresh. */
    const bool is_moved = run->state == FH_STARTING && run->start_time != run->time;
    for (size_t i = 0; i < RAMPS; i++) {
        if (is_moved) {
            self->ramps[i].delay = 0;
        } else {
            resume_ramp(&self->ramps[i], &saved[i], run->time - run->origin);
        }
    }
    return FH_OK;
}

fh_status report_ramp_start(fh_context *context) {
    const environment *self = context->self;
    *self->ramp_start = context->run->origin + self->ramps[WAVE_RAMP].delay;
    return FH_OK;
}

/* The shortest components hold too little to need steps of their own. */
double shortest_sea_period(fh_context *context) {
    const environment *self = context->self;
    return fmin(mean_period_of(&self->waves), mean_period_of(&self->gusts.parts));
}

static bool is_felt(fh_context *context, const char *extension) {
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        const fh_feels_waves *answer = fh_extension_of(object, extension);
        if (answer && (!answer->feels || answer->feels(object))) {
            return true;
        }
    }
    return false;
}

static fh_status warn_of_unfelt_weather(fh_context *context) {
    environment *self = context->self;
    if (self->has_warned) {
        return FH_OK;
    }
    if (self->sea.varies & FH_HAS_WAVES && !is_felt(context, FH_FEELS_WAVES)) {
        self->has_warned = true;
        fh_warn_at(
            context, "WaveSpectrum",
            "[unfelt-waves] nothing in the model feels the waves; a Body/Rigid needs members, a "
            "Volume or DriftCoefficients for that, and a vessel DriftCoefficients");
    }
    if (self->wind_state.speed > 0 && !is_felt(context, FH_FEELS_WIND)) {
        self->has_warned = true;
        fh_warn_at(
            context, "WindSpeed",
            "[unfelt-wind] nothing in the model feels the wind; only a floating cage does, or a "
            "Body/Rigid or a vessel with WindCoefficients");
    }
    return FH_OK;
}

static fh_status list_wakes(fh_context *context, environment *self) {
    size_t count = 0;
    fh_context *object;
    for (size_t i = 0; (object = fh_object_at(context, i)); i++) {
        count += fh_extension_of(object, FH_WAKE_SOURCE) != NULL;
    }
    if (count > self->wake_count) {
        self->wakes = fh_allocate(context, count, sizeof *self->wakes);
    }
    self->wake_count = 0;
    if (count > 0 && !self->wakes) {
        return FH_FAIL;
    }
    for (size_t i = 0; count > 0 && (object = fh_object_at(context, i)); i++) {
        const fh_wake_source *table = fh_extension_of(object, FH_WAKE_SOURCE);
        if (table) {
            self->wakes[self->wake_count++] = table->wake(object);
            self->sea.varies |= FH_FLOW_VARIES;
        }
    }
    return FH_OK;
}

fh_status prepare_sea(fh_context *context) {
    FH_TRY(list_wakes(context, context->self));
    return warn_of_unfelt_weather(context);
}

static fh_status describe_surface(fh_context *context, fh_canvas *canvas, double *numbers) {
    const environment *self = context->self;
    const components *waves = &self->waves;
    for (size_t i = 0; i < waves->count; i++) {
        const double wave[5] = {waves->amplitude[i], waves->frequency[i],
                                waves->number[i] * waves->north[i],
                                waves->number[i] * waves->east[i], waves->phase[i]};
        memcpy(numbers + 5 * i, wave, sizeof wave);
    }

    /* When the ramp starts is known only once a resumed run has started. */
    char ramp_items[FH_NUMBER_SIZE + sizeof ", RampStart"];
    snprintf(ramp_items, sizeof ramp_items, "%s, RampStart", fh_show_number(self->ramp_time).text);
    const bool has_ramp = waves->count > 0 && self->ramp_time > 0;
    return fh_add_shape(canvas,
                        FH_SHAPE(FH_SEA_SURFACE, .values = {NULL, numbers, 5 * waves->count},
                                 .extent = {.items = has_ramp ? ramp_items : NULL}));
}

static fh_status describe_seabed(const environment *self, fh_canvas *canvas, double *numbers) {
    const seabed *bed = &self->seabed;
    if (!bed->depths) {
        if (!isfinite(self->depth)) {
            return FH_OK;
        }
        return fh_add_shape(canvas, FH_SHAPE(FH_SEABED, .position = FH_NUMBERS(0, 0, self->depth)));
    }
    const size_t width = bed->east.count, count = bed->north.count * width;
    for (size_t i = 0; i < count; i++) {
        const double point[3] = {bed->north.lines[i / width], bed->east.lines[i % width],
                                 bed->depths[i]};
        memcpy(numbers + 3 * i, point, sizeof point);
    }
    return fh_add_shape(canvas, FH_SHAPE(FH_SEABED, .points = {NULL, numbers, 3 * count},
                                         .extent = FH_NUMBERS((double)width)));
}

fh_status describe_sea(fh_context *context, fh_canvas *canvas) {
    const environment *self = context->self;
    const size_t room =
        1 + 5 * self->waves.count + 3 * self->seabed.north.count * self->seabed.east.count;
    double *numbers = malloc(room * sizeof *numbers);
    if (!numbers) {
        return fh_fail(context, "out of memory for its shapes");
    }
    fh_status status = FH_OK;
    if (self->sea.water_density > 0) {
        status = describe_surface(context, canvas, numbers);
    }
    if (status == FH_OK) {
        status = describe_seabed(self, canvas, numbers);
    }
    free(numbers);
    return status;
}

const fh_memory sea_memory = {
    .size = sizeof sea_memory, .save = save, .restore = restore, .is_cache = true};
