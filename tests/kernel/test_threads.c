/* Threads change no result. The objects here wait in each evaluation, so threads always pay. */
#include "common/toys.h"

#include <fhsim/ext/time_events.h>

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>

static pthread_t main_thread;
static atomic_size_t calls_elsewhere, renewals, renewals_elsewhere;

typedef struct slow {
    double fail_at;
    double held; /* The input at its last time event. */
    const double *in;
    double *out;
    fh_state x, v, y;
} slow;

static fh_status slow_out(fh_context *context) {
    const slow *self = context->self;
    self->out[0] = sin(self->x.value[0]) + 1;
    return FH_OK;
}

static fh_status slow_rates(fh_context *context) {
    const slow *self = context->self;
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    calls_elsewhere += !pthread_equal(pthread_self(), main_thread);
    self->v.rate[0] = self->in[0] - self->x.value[0];
    self->y.rate[0] = self->in[0] + self->held;
    return fh_time(context) >= self->fail_at ? fh_fail(context, "worn out") : FH_OK;
}

static double next_tenth(fh_context *context) {
    return (floor(10 * fh_time(context) + 0.5) + 1) / 10;
}

static fh_status hold_input(fh_context *context) {
    slow *self = context->self;
    nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
    renewals++;
    renewals_elsewhere += !pthread_equal(pthread_self(), main_thread);
    self->held = self->in[0];
    return FH_OK;
}

static const fh_time_events slow_events = {
    .size = sizeof slow_events, .next = next_tenth, .renew = hold_input};
static const fh_extension slow_extensions[] = {{FH_TIME_EVENTS, &slow_events}};
static const fh_field slow_fields[] = {
    FH_REAL(slow, fail_at, "FailAt", "s", "When it fails", .default_value = "1e9"),
    FH_INPUT(slow, in, "In", "", "The force"),
    FH_OUTPUT(slow, out, "Out", "", "sin X + 1", .compute = slow_out, .reads = ""),
    FH_STATE(slow, x, "X", "", "A position"),
    FH_STATE(slow, v, "V", "", "Its velocity", .rate_of = "X"),
    FH_STATE(slow, y, "Y", "", "The integral of In and its held value")};
static const fh_type slow_type = {FH_TYPE(FH_SIMOBJECT, slow, slow_fields),
                                  FH_EXTENSIONS(slow_extensions), .name = "Slow", .help = "Slow",
                                  .derivatives = slow_rates};

/* An integrator that counts how often its shares cover each object and state. */
typedef struct coverer {
    bool unused;
    int objects[16], states[64];
} coverer;

static fh_status cover(const fh_share *share, void *user) {
    coverer *self = user;
    for (size_t i = share->first_object; i < share->end_object; i++) {
        self->objects[i]++;
    }
    for (size_t i = share->first_pair; i < share->end_pair; i++) {
        self->states[i]++;
        self->states[16 + i]++;
    }
    for (size_t i = share->first_other; i < share->end_other; i++) {
        self->states[i]++;
    }
    return FH_OK;
}

static fh_status cover_step(fh_context *context, fh_stride *stride) {
    coverer *self = context->self;
    *self = (coverer){0};
    FH_TRY(fh_evaluate(context, stride->from, FH_RATES));
    FH_TRY(fh_in_parallel(context, cover, self));
    for (size_t i = 0; i < FH_LENGTH(self->states); i++) {
        if (self->states[i] != (i < 48) || (i < 16 && self->objects[i] != (i < 11))) {
            return fh_fail(context, "the shares do not cover %zu once", i);
        }
    }
    stride->to = fmin(stride->from + 0.01, stride->limit);
    return FH_OK;
}

static fh_status stand_still(fh_context *context, double time) {
    (void)context;
    (void)time;
    return FH_OK;
}

static const fh_field cover_fields[] = {
    FH_SWITCH(coverer, unused, "StepControl.Step", "Unused", .default_value = "0")};
static const fh_type cover_type = {FH_TYPE(FH_INTEGRATOR, coverer, cover_fields), .name = "Cover",
                                   .help = "Cover", .step = cover_step, .interpolate = stand_still};

/* A ring of ten, with a sum and a stateless object that cross from share to share. */
static fh_simulation *load_ring(const char *method, int threads, double fail_at) {
    fh_simulation *run = new_simulation();
    main_thread = pthread_self();
    assert_ok(run, fh_register_type(run, "toy", &slow_type));
    assert_ok(run, fh_register_type(run, "", &cover_type));
    const toy_model ring = {
        .objects =
            text_of("<Repeat Var='i' From='0' To='9'>" TOY(
                        "Slow", "s${i}", "FailAt='%g'") "</Repeat><Lib LibName='base' "
                                                        "SimObject='Math/Bias' Name='b' Bias='1'/>",
                    fail_at),
        .wiring = "b.In='s9.Out + s0.Out' s0.In='b.Out' s1.In='s0.Out' s2.In='s1.Out' "
                  "s3.In='s8.Out' s4.In='s3.Out' s5.In='s4.Out' s6.In='s2.Out + s5.Out' "
                  "s7.In='s6.Out' s8.In='b.Out' s9.In='s7.Out'",
        .integrator = text_of("Method='%s' NumCores='%d' FinalStatesFile='%d.state'", method,
                              threads, threads),
        .step = strcmp(method, "Cover") == 0 ? "" : "Step='0.02'"};
    assert_ok(run, fh_load_text(run, toy_xml(ring), NULL));
    return run;
}

static void assert_threads_were_used(void) {
    cpu_set_t allowed;
    ck_assert_int_eq(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    ck_assert_int_eq(calls_elsewhere > 0, CPU_COUNT(&allowed) > 1);
}

static const char *const methods[] = {"Heun", "SemiImplicitEuler"};

START_TEST(every_thread_count_gives_the_same_bytes) {
    for (int threads = 1; threads <= 3; threads++) {
        fh_simulation *run = load_ring(methods[_i], threads % 3, 1e9);
        assert_ok(run, fh_advance_to(run, INFINITY));
        ck_assert(threads > 1 || calls_elsewhere == 0);
        ck_assert_uint_eq(renewals, (size_t)(threads * lround(100 * fh_time(fh_context_of(run)))));
    }
    ck_assert_int_eq(renewals_elsewhere > 0, calls_elsewhere > 0);
    assert_threads_were_used();
    ck_assert_str_eq(read_file("2.state"), read_file("1.state"));
    ck_assert_str_eq(read_file("0.state"), read_file("1.state"));
}

START_TEST(a_failure_reads_the_same_on_threads) {
    fh_simulation *one = load_ring("Heun", 1, 0.3);
    fh_simulation *two = load_ring("Heun", 2, 0.3);
    assert_refused(one, fh_advance_to(one, INFINITY), "s0: worn out (at t = 0.3 s)");
    ck_assert_int_eq(fh_advance_to(two, INFINITY), FH_FAIL);
    ck_assert_str_eq(fh_error(two), fh_error(one));
}

START_TEST(the_shares_cover_the_model_once) {
    fh_simulation *run = load_ring("Cover", 2, 1e9);
    assert_ok(run, fh_advance_to(run, INFINITY));
    assert_threads_were_used();
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_thread_count_gives_the_same_bytes, 0, FH_LENGTH(methods));
    tcase_add_test(tests, a_failure_reads_the_same_on_threads);
    tcase_add_test(tests, the_shares_cover_the_model_once);
}
