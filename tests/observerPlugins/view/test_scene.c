/* Shapes as data: their bindings, their checks, and the bundled objects' own. Nothing is drawn. */
#include "common/pictures.h"
#include "common/watcher.h"

#include <fhsim/scene.h>

static fh_simulation *load_objects(const char *objects, const char *rest) {
    return load_scenario(
        text_of("<Contents><OBJECTS>%s</OBJECTS>%s<SIMULATION><Timing TEnd='1'/><Integrator "
                "Method='RK4'><StepControl Step='0.125'/></Integrator></SIMULATION></Contents>",
                objects, rest));
}

static void assert_numbers(const fh_bound *bound, const double *sample, fh_binding wanted) {
    double numbers[32];
    ck_assert_uint_eq(bound->count, wanted.count);
    fh_read_bound(bound, sample, numbers);
    for (size_t i = 0; i < wanted.count; i++) {
        ck_assert_double_eq_tol(numbers[i], wanted.numbers[i], 1e-12);
    }
}

#define ASSERT_ROLE(shape, role, sample, ...)                                                      \
    assert_numbers(&(shape)->bound[FH_ROLE_##role], sample, (fh_binding)FH_NUMBERS(__VA_ARGS__))

START_TEST(items_name_inputs_hidden_outputs_components_repeats_and_constants) {
    use_fixture_plugins();
    fh_simulation *run =
        load_objects(ALL(SHAPE("a", "Kind='polyline' Nodes='2' points='In, node_* ,Doubled, "
                                    "-1.5,In[2],1e2' values='Doubled[1], 0, 0, 0'"),
                         SHAPE("b", "Kind='polyline' points='In, Node_*, 7, 8, 9'")),
                     "<INTERCONNECTIONS><Connection "
                     "a.In='1,2,3'/></INTERCONNECTIONS><INITIALIZATION><InitialCondition "
                     "a.Node_0='4,5,6' a.Node_1='7,8,9'/></INITIALIZATION>");
    static watcher seen = {.is_willing = true};
    const fh_scene *scene = watch(run, &seen, EVERY_STEP);
    assert_ok(run, fh_start(run));
    ck_assert_uint_eq(scene->shape_count, 2);
    ck_assert_uint_eq(scene->column_count, 15); /* Each signal once. */
    ASSERT_ROLE(scene->shapes[0], POINTS, seen.sample, 1, 2, 3, 4, 5, 6, 7, 8, 9, 2, 4, 6, -1.5, 3,
                100);
    ASSERT_ROLE(scene->shapes[1], POINTS, seen.sample, 0, 0, 0, 7, 8, 9);
    ck_assert_str_eq(scene->shapes[0]->bound[FH_ROLE_VALUES].unit, "N");
    ck_assert_str_eq(scene->shapes[1]->described.object, "b");

    assert_ok(run, fh_set_input(run, "a.In", (double[]){0, 5, 0}, 3));
    assert_ok(run, fh_step(run));
    ASSERT_ROLE(scene->shapes[0], VALUES, seen.sample, 10, 0, 0, 0);
    ck_assert_uint_eq(fh_find_signal(fh_context_of(run), "a", "Doubled", FH_SIGNAL_PORT), FH_NONE);
}
END_TEST

START_TEST(a_declined_step_is_sampled_only_at_a_pause_or_the_end) {
    fh_simulation *run = load_objects(
        OBJECT("base", "Motion/Harmonic", "point", "Center='0,0,0' Amplitude='1,0,0' Period='4'"),
        "");
    static watcher seen;
    watch(run, &seen, EVERY_STEP);
    assert_ok(run, fh_advance_to(run, .5));
    ck_assert_uint_eq(seen.samples, 0);
    assert_ok(run, fh_pause(run));
    ck_assert_uint_eq(seen.samples, 1);
    ck_assert_double_eq_tol(seen.sample[0], sqrt(.5), 1e-15);
    assert_ok(run, fh_start(run));
    assert_ok(run, fh_advance_to(run, INFINITY));
    ck_assert_uint_eq(seen.samples, 2);
    ck_assert_double_eq(seen.time, 1);
}
END_TEST

static const char *const faults[][2] = {
    {"Kind='none'", "a shape needs its size and a kind"},
    {"Kind='sphere' position='Place'", "bound to 'Place', which is no signal of a"},
    {"Kind='sphere' hidden='In[3]'", "bound to 'In[3]'"},
    {"Kind='sphere' hidden='Spare'", "bound to 'Spare'"},
    {"Kind='sphere' position='1,,2'", "bound to ''"},
    {"Kind='sphere' position='1,2'", "the sphere of a cannot use 2 numbers as its position"},
    {"Kind='box' attitude='In,In'", "6 numbers as its attitude"},
    {"Kind='box' extent='1,2'", "2 numbers as its extent"},
    {"Kind='box' points='In,1'", "4 numbers as its points"},
    {"Kind='polyline' points='In'", "two points or more"},
    {"Kind='polyline' points='In,In' indices='0,2'", "indices of its points"},
    {"Kind='polyline' points='In,In' indices='0,0.5'", "indices of its points"},
    {"Kind='polyline' points='In,In' indices='0,In[0]'", "constant indices"},
    {"Kind='polyline' points='In,In' values='In'", "one value for each segment"},
    {"Kind='mesh' points='In,In,In,In'", "three points for each triangle"},
    {"Kind='mesh' points='In,In,In' indices='0,1,-1'", "indices of its points"},
    {"Kind='mesh' points='In,In,In' values='1'", "one value for each point"},
    {"Kind='arrow'", "three values"},
    {"Kind='sea_surface' values='In'", "five values"},
    {"Kind='seabed' points='In,In,In,In' extent='4'", "two or more rows"},
    {"Kind='seabed' points='In,In,In,In' extent='3'", "two or more rows"},
};

START_TEST(a_shape_that_cannot_be_drawn_is_refused) {
    use_fixture_plugins();
    for (size_t i = 0; i < FH_LENGTH(faults); i++) {
        fh_simulation *run = load_objects(text_of(SHAPE("a", "%s"), faults[i][0]), "");
        ck_assert_msg(!fh_describe_scene(fh_context_of(run)), "%s", faults[i][0]);
        assert_contains(logged(), faults[i][1]);
        destroy_simulations();
    }
}
END_TEST

START_TEST(the_base_objects_have_shapes) {
    fh_simulation *run = load_objects(
        ALL(OBJECT("base", "Body/Mass", "mass",
                   "Mass='1' Material='Simple/Blue' Mesh='fhCube.mesh' Scale='1,2,3'"),
            OBJECT("base", "Body/3DBody", "body", "Mass='1' Material='#FF0033'"),
            OBJECT("base", "Example/HydroBall", "ball", "Radius='0.25' Density='1000' Scale='3'"),
            OBJECT("base", "Cable/LinearSpring", "spring", "Stiffness='1' RelaxedLength='1'"),
            OBJECT("base", "Src/Clock", "clock", ""),
            OBJECT("base", "DefaultEnvironment", "sea", "Seadepth='30'")),
        "<INTERCONNECTIONS><Attach spring.A='4,5,6' spring.B='mass'/><Connection "
        "body.Force='0,0,0' ball.ExternForce='0,0,0' "
        "ball.Current='0,0,0'/></INTERCONNECTIONS><INITIALIZATION><InitialCondition "
        "mass.Pos='1,2,3' ball.Position='7,8,9'/></INITIALIZATION>");
    static watcher seen = {.is_willing = true};
    const fh_scene *scene = watch(run, &seen, EVERY_STEP);
    assert_ok(run, fh_start(run));
    const fh_shape_kind kinds[] = {FH_BOX,      FH_SPHERE,      FH_SPHERE,
                                   FH_POLYLINE, FH_SEA_SURFACE, FH_SEABED};
    ck_assert_uint_eq(scene->shape_count, FH_LENGTH(kinds));
    for (size_t i = 0; i < FH_LENGTH(kinds); i++) {
        ck_assert_int_eq(scene->shapes[i]->described.kind, kinds[i]);
    }
    ASSERT_ROLE(scene->shapes[0], POSITION, seen.sample, 1, 2, 3);
    ASSERT_ROLE(scene->shapes[0], EXTENT, NULL, 1, 2, 3);
    const double *blue = scene->shapes[0]->bound[FH_ROLE_COLOUR].constants;
    ck_assert(blue[2] > 2 * blue[0] && blue[2] > 2 * blue[1]);
    ASSERT_ROLE(scene->shapes[1], COLOUR, NULL, 1, 0, .2);
    ASSERT_ROLE(scene->shapes[2], POSITION, seen.sample, 7, 8, 9);
    ASSERT_ROLE(scene->shapes[2], EXTENT, NULL, 1.5, 1.5, 1.5);
    ASSERT_ROLE(scene->shapes[3], POINTS, seen.sample, 4, 5, 6, 1, 2, 3);
    ASSERT_ROLE(scene->shapes[5], POSITION, NULL, 0, 0, 30);
    assert_lacks(logged(), "warning");
}
END_TEST

static const fh_scene *scene_of_body(const char *attributes) {
    return fh_describe_scene(fh_context_of(
        load_objects(text_of(OBJECT("base", "Body/Mass", "mass", "Mass='1' %s"), attributes),
                     "<INTERCONNECTIONS><Connection mass.Force='0,0,0'/></INTERCONNECTIONS>")));
}

START_TEST(a_hull_has_the_size_asked_for) {
    const fh_bound *points =
        &scene_of_body("Mesh='hull' Scale='80,16,6'")->shapes[0]->bound[FH_ROLE_POINTS];
    double most[3] = {0};
    for (size_t i = 0; i < points->count; i++) {
        most[i % 3] = fmax(most[i % 3], points->constants[i]);
    }
    ck_assert(most[0] == 40 && most[1] == 8 && most[2] == 3);
}
END_TEST

START_TEST(an_unknown_look_is_a_warning_and_a_bad_scale_an_error) {
    ck_assert_int_eq(
        scene_of_body("Material='Simple/Gren' Mesh='trawler.mesh'")->shapes[0]->described.kind,
        FH_SPHERE);
    assert_contains(logged(), "did you mean 'Green'?");
    assert_contains(logged(), "no mesh 'trawler.mesh'");
    ck_assert_ptr_null(scene_of_body("Scale='1,2'"));
    assert_contains(logged(), "Scale takes 1 or 3 numbers, not 2");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, items_name_inputs_hidden_outputs_components_repeats_and_constants);
    tcase_add_test(tests, a_declined_step_is_sampled_only_at_a_pause_or_the_end);
    tcase_add_test(tests, a_shape_that_cannot_be_drawn_is_refused);
    tcase_add_test(tests, the_base_objects_have_shapes);
    tcase_add_test(tests, a_hull_has_the_size_asked_for);
    tcase_add_test(tests, an_unknown_look_is_a_warning_and_a_bad_scale_an_error);
}
