/* The state vector, the scheduler, the bus and the loader, linked and run without kernel/host/. */
#include "kernel/loader/registry.h"

#include <fhsim/provider.h>

#include <check.h>
#include <dlfcn.h>
#include <stdlib.h>

/* The least that a host can answer. */

static const fh_place *locate(fh_context *context, const char *attribute) {
    (void)attribute;
    return &instance_of(context)->place;
}

static void release(const fh_context *destroyed) {
    (void)destroyed;
}

static fh_status pass(fh_simulation *simulation) {
    (void)simulation;
    return FH_OK;
}

static fh_status initialize(fh_simulation *simulation) {
    return initialize_objects(simulation, true);
}

static const host_calls least_host = {locate, release, pass, pass, initialize, pass, pass, pass};

/* A unit mass, a gain that serves as its spring, and Euler's method. */

typedef struct toy {
    const double *in;
    double *out;
    fh_state position, velocity;
} toy;

static fh_status accelerate(fh_context *context) {
    const toy *self = context->self;
    self->velocity.rate[0] = self->in[0];
    return FH_OK;
}

static fh_status negate(fh_context *context) {
    const toy *self = context->self;
    self->out[0] = -self->in[0];
    return FH_OK;
}

static const double step_length = 0.125;

static fh_status step(fh_context *context, fh_stride *stride) {
    const fh_system *system = fh_system_of(context);
    FH_TRY(fh_evaluate(context, stride->from, FH_RATES));
    for (size_t i = 0; i < system->continuous_count; i++) {
        system->states[i] += step_length * system->rates[i];
    }
    stride->to = stride->from + step_length;
    return FH_OK;
}

static fh_status interpolate(fh_context *context, double time) {
    return fh_fail(context, "no sample lies inside a step, as %g s does", time);
}

static const fh_field mass_fields[] = {
    FH_INPUT(toy, in, "In", "N", "The force"),
    FH_STATE(toy, position, "Out", "m", "The position", .default_value = "1",
             .flags = FH_ALSO_OUTPUT),
    FH_STATE(toy, velocity, "Velocity", "m/s", "The velocity", .rate_of = "Out")};
static const fh_field spring_fields[] = {
    FH_INPUT(toy, in, "In", "m", "The extension"),
    FH_OUTPUT(toy, out, "Out", "N", "The force", .compute = negate)};
static const fh_type types[] = {
    {FH_TYPE(FH_SIMOBJECT, toy, mass_fields), .name = "Mass", .derivatives = accelerate},
    {FH_TYPE(FH_SIMOBJECT, toy, spring_fields), .name = "Spring"},
    {.size = sizeof(fh_type),
     .kind = FH_INTEGRATOR,
     .name = "Euler",
     .step = step,
     .interpolate = interpolate}};

static fh_simulation *run;
static instance *mass, *spring;

static instance *add(const fh_type *type, const char *name) {
    ck_assert_int_eq(fh_register_type(run, "toys", type), FH_OK);
    instance *made =
        open_instance(run, registry_get(run, type->kind, "toys", type->name), name, &(fh_place){0});
    ck_assert_int_eq(create_instance(made), FH_OK);
    ck_assert_int_eq(enrol_instance(made), FH_OK);
    return made;
}

static port *port_called(instance *of, const char *name) {
    return find_port(&of->context, whole(name), INPUTS | OUTPUTS | STATES).port;
}

static void wire(instance *from, instance *to) {
    ck_assert_int_eq(add_output_term(port_called(to, "In"), port_called(from, "Out"), 0, false),
                     FH_OK);
}

static void set_up(void) {
    run = open_simulation(&(fh_options){.size = sizeof(fh_options)}, &least_host);
    run->settings = (run_settings){
        .start_time = NAN, .end_time = 1, .threads = 1, .pause_at = NAN, .reset_on_stop = true};
    mass = add(&types[0], "mass");
    spring = add(&types[1], "spring");
    add(&types[2], NULL);
    wire(mass, spring);
    wire(spring, mass);
}

static void tear_down(void) {
    end_simulation(run);
    registry_close(run);
    free_simulation(run);
}

START_TEST(the_program_holds_no_host) {
    ck_assert_ptr_null(dlsym(RTLD_DEFAULT, "fh_create"));
    ck_assert_ptr_null(dlsym(RTLD_DEFAULT, "mxmlDelete"));
}

START_TEST(positions_come_first_and_their_velocities_follow) {
    ck_assert_int_eq(prepare_run(run), FH_OK);
    ck_assert_uint_eq(port_called(mass, "Out")->offset, 0);
    ck_assert_uint_eq(port_called(mass, "Velocity")->offset, run->system.pair_count);
    ck_assert_double_eq(run->system.states[0], 1);
}

/* Each of Euler's steps multiplies x - i v by 1 + i h. */
static fh_status check_sample(fh_context *context, const fh_event *event, void *count) {
    (void)context;
    const double steps = event->time / step_length;
    const double position = pow(hypot(1, step_length), steps) * cos(steps * atan(step_length));
    ck_assert_double_eq_tol(event->values[0], -position, 1e-14);
    ++*(size_t *)count;
    return FH_OK;
}

START_TEST(a_subscriber_gets_the_samples_of_a_run) {
    fh_context *context = fh_context_of(run);
    ck_assert_int_eq(prepare_run(run), FH_OK);
    size_t count = 0;
    const size_t force = fh_find_signal(context, "spring", "Out", FH_SIGNAL_PORT);
    const fh_subscription wish = {.size = sizeof wish,
                                  .events = FH_EVENT_SAMPLE,
                                  .receive = check_sample,
                                  .user = &count,
                                  .signals = &force,
                                  .signal_count = 1,
                                  .times = &(fh_times){0, 0.25, 1},
                                  .time_count = 1};
    ck_assert_int_eq(fh_subscribe(context, &wish), FH_OK);
    ck_assert_int_eq(start_run(run, false), FH_OK);
    ck_assert_int_eq(run_steps(run, INFINITY, &(size_t){100}), FH_OK);
    ck_assert(fh_is_finished(run));
    ck_assert_uint_eq(count, 5);
}

START_TEST(the_model_and_its_objects_go_through_their_stages) {
    ck_assert(run->stage == MODEL_CHANGED && mass->stage == INSTANCE_ENROLLED);
    ck_assert_int_eq(prepare_run(run), FH_OK);
    ck_assert(run->stage == MODEL_READY && mass->stage == INSTANCE_READY);
    ck_assert_int_eq(start_run(run, false), FH_OK);
    ck_assert_int_eq(run_step(run, INFINITY, -INFINITY), FH_OK);
    ck_assert(run->stage == MODEL_MID_STEP && mass->stage == INSTANCE_RUNNING);
    ck_assert_double_eq(run->run.time, 0);
    ck_assert_int_eq(publish_held_step(run), FH_OK);
    ck_assert_double_eq(run->run.time, step_length);
    ck_assert_int_eq(stop_run(run), FH_OK);
    ck_assert(run->stage == MODEL_ASSEMBLED && mass->stage == INSTANCE_READY);
}

START_TEST(an_algebraic_loop_is_refused) {
    wire(spring, spring);
    ck_assert_int_eq(prepare_run(run), FH_FAIL);
    ck_assert_ptr_nonnull(strstr(fh_error(run), "an algebraic loop"));
}

static fh_status start_on_go(fh_simulation *simulation, const char *word, char *rest,
                             fh_reply *reply) {
    (void)reply;
    ck_assert_str_eq(word, "go");
    ck_assert_str_eq(cut_word(&rest), "now");
    return start_run(simulation, false);
}

START_TEST(a_command_waits_until_it_is_carried_out) {
    ck_assert_int_eq(fh_post(fh_context_of(run), "go now", NULL, NULL), FH_OK);
    ck_assert(is_stopped(run));
    ck_assert_int_eq(carry_out_commands(run, start_on_go), FH_OK);
    ck_assert_int_eq(run->run.state, FH_RUNNING);
}

/* The main function that the other tests share uses the host. */
int main(void) {
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, 180);
    tcase_add_test(tests, the_program_holds_no_host);
    tcase_add_test(tests, positions_come_first_and_their_velocities_follow);
    tcase_add_test(tests, a_subscriber_gets_the_samples_of_a_run);
    tcase_add_test(tests, the_model_and_its_objects_go_through_their_stages);
    tcase_add_test(tests, an_algebraic_loop_is_refused);
    tcase_add_test(tests, a_command_waits_until_it_is_carried_out);
    Suite *suite = suite_create("kernel.test_without_host");
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
