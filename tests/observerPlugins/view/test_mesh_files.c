/* A body's shape from a GDF, STL or OBJ file. */
#include "support/blocks.h"

#include <fhsim/mechanics/algebra.h>
#include <fhsim/scene.h>

#include <stdio.h>
#include <string.h>

/* Assimp 5.2 leaks the part in hand when an OBJ file names a corner that it lacks. */
__attribute__((visibility("default"))) const char *
suppressions(void) __asm__("__lsan_default_suppressions");
const char *suppressions(void) {
    return "leak:libassimp\n";
}

static const fh_scene *scene_with(const char *file, const char *more) {
    return fh_describe_scene(fh_context_of(LOAD(text_of(
        MARINE("Body/Rigid", "b", "Mass='1' Inertia='1,1,1' Member.a='0,0,0,0,0,1,1' Mesh='%s' %s"),
        file, more))));
}

/* The volume of a surface that faces outwards and is closed, but perhaps in z = 0; and its centre.
 */
static double volume_of(const fh_scene *scene, fh_vec3 *centre) {
    ck_assert_msg(scene && scene->shape_count == 1, "%s", logged());
    const fh_shape *mesh = &scene->shapes[0]->described;
    double volume = 0;
    *centre = (fh_vec3){0, 0, 0};
    for (size_t i = 0; i < mesh->indices.count; i += 3) {
        fh_vec3 at[3];
        for (size_t k = 0; k < 3; k++) {
            at[k] = fh_vec3_from(mesh->points.numbers + 3 * (size_t)mesh->indices.numbers[i + k]);
        }
        const double own = fh_dot(at[0], fh_cross(at[1], at[2])) / 6;
        volume += own;
        *centre = fh_plus(*centre, fh_scaled(own / 4, fh_plus(at[0], fh_plus(at[1], at[2]))));
    }
    *centre = fh_scaled(1 / volume, *centre);
    return volume;
}

/* A tetrahedron with its corners at the origin and at 1, 2 and 3 m along the axes. */
static const float faces[4][9] = {{0, 0, 0, 0, 2, 0, 1, 0, 0},
                                  {0, 0, 0, 1, 0, 0, 0, 0, 3},
                                  {0, 0, 0, 0, 0, 3, 0, 2, 0},
                                  {1, 0, 0, 0, 2, 0, 0, 0, 3}};
#define OBJ                                                                                        \
    "# made by hand\nmtllib damaged.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\no first\nf 1 3 2\n"   \
    "f 1 2 4\nl 1 2\no second\nf 1 4 3\nf -3 -2 -1\n"
#define GDF_HEAD "\n1 9.81 ULEN GRAV\n0 0 ISX ISY\n4 NPAN\n"
#define GDF_PANELS                                                                                 \
    "0 0 0 0 2 0 1 0 0 1 0 0\n0 0 0 1 0 0\n0 0 3 0 0 3\n0 0 0 0 0 0.3D+01 0 2 0 0 2 0\n"           \
    "1 0 0 0 2 0 0 0 3 0 0 3\n"

static const char *text_stl(void) {
    const char *text = "solid by hand\n";
    for (size_t i = 0; i < 4; i++) {
        text = text_of("%sfacet normal 0 0 0\nouter loop\n", text);
        for (const float *at = faces[i]; at < faces[i] + 9; at += 3) {
            text =
                text_of("%svertex %g %g %g\n", text, (double)at[0], (double)at[1], (double)at[2]);
        }
        text = text_of("%sendloop\nendfacet\n", text);
    }
    return text_of("%sendsolid by hand\n", text);
}

/* Its title starts as a text file's does, as some programs write it. */
static void write_binary_stl(const char *name, uint32_t stated, size_t written) {
    FILE *file = fopen(name, "wb");
    ck_assert_ptr_nonnull(file);
    char title[84] = "solid", row[50] = {0};
    memcpy(title + 80, &stated, 4);
    fwrite(title, 1, sizeof title, file);
    for (size_t i = 0; i < written; i++) {
        memcpy(row + 12, faces[i % 4], sizeof faces[0]);
        fwrite(row, 1, sizeof row, file);
    }
    fclose(file);
}

START_TEST(each_format_gives_the_shape_in_the_bodys_axes) {
    write_file("hull.gdf", GDF_HEAD GDF_PANELS);
    write_file("box.obj", OBJ);
    write_file("damaged.mtl", "Kd 1 1 1\nmap_Kd\n"); /* It is never opened. */
    write_file("marked.obj", text_of("\xEF\xBB\xBF%s", strstr(OBJ, "v 0 0 0")));
    write_file("text.stl", text_stl());
    write_binary_stl("binary.STL", 4, 4);
    const char *name =
        (const char *[]){"hull.gdf", "box.obj", "text.stl", "binary.STL", "marked.obj"}[_i];
    fh_vec3 centre;
    assert_near(volume_of(scene_with(name, "Scale='2,1,1'"), &centre), 2, 1e-12);
    assert_near(fh_length(fh_minus(centre, (fh_vec3){0.5, -0.5, -0.75})), 0, 1e-12);
    assert_lacks(logged(), "warning");
}
END_TEST

START_TEST(a_quarter_is_mirrored_to_the_whole_hull) {
    fh_vec3 centre;
    assert_near(volume_of(scene_with(SOURCE_DIR "/docs/examples/hulls/semi.gdf", ""), &centre),
                20736, 1e-6);
    assert_near(hypot(centre.x, centre.y), 0, 1e-9);
}
END_TEST

static const char *const broken[][3] = {
    {"a.gdf", "title\n", "ULEN and GRAV should be here"},
    {"a.gdf", "title\n1 9.81\n4\n", "a.gdf:3: ISX and ISY should be here"},
    {"a.gdf", "title\n1 9.81\n2 0\n4\n", "must be 0, 1 or -1"},
    {"a.gdf", "title\n1 9.81\n0 0\n3 1\n", "for the higher-order method"},
    {"a.gdf", "title\n1 9.81\n1 1\n25001\n", "takes 1 to 25000 panels"},
    {"a.gdf", GDF_HEAD "0 0 0 0 2 0 1 0 0 1 0 0\n0 0\n", "ends after 1 of its 4 panels"},
    {"a.gdf", GDF_HEAD "0 0 0 *****\n", "a.gdf:5: '*****' is no number"},
    {"a.gdf", GDF_HEAD GDF_PANELS "0 0 0\n", "more panels than the 4 of NPAN"},
    {"a.obj", "", "a.obj is empty"},
    {"a.obj", OBJ "f 1 2 9\n", "a.obj is broken or cut short"},
    {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nl 1 2\n", "a.obj has no faces"},
    {"a.obj", OBJ "v 1e30 0 0\nf 1 2 5\n", "has a corner with the coordinate 1e+30"},
    {"a.obj", OBJ "v nan 0 0\nf 1 2 5\n", "has a corner that is no finite number"},
    {"a.stl", "<html>Not found</html>\n", "a.stl is broken or cut short"},
};

START_TEST(a_broken_file_is_refused) {
    write_file(broken[_i][0], broken[_i][1]);
    ck_assert_ptr_null(scene_with(broken[_i][0], ""));
    assert_contains(logged(), broken[_i][2]);
}
END_TEST

START_TEST(so_is_one_that_is_cut_short_missing_or_too_large) {
    write_binary_stl("short.stl", 5, 4);
    write_file("cut.stl", replaced(text_stl(), "endsolid by hand\n", ""));
    write_binary_stl("many.stl", 200001, 200001);
    expect(0, "truncate -s 65MB large.obj");
    static const char *const cases[][2] = {
        {"short.stl", "short.stl is broken or cut short"},
        {"cut.stl", "cut.stl is broken or cut short"},
        {"absent.stl", "there is no file 'absent.stl'"},
        {"many.stl", "200001 triangles, and the limit is 200000"},
        {"large.obj", "has 65 MB, and the limit is 64"}};
    for (size_t i = 0; i < FH_LENGTH(cases); i++) {
        ck_assert_msg(!scene_with(cases[i][0], ""), "%s is drawn", cases[i][0]);
        assert_contains(logged(), cases[i][1]);
    }
}
END_TEST

START_TEST(each_of_fhsims_bodies_takes_a_mesh_file) {
    static const char *const cases[][2] = {{"billboards", "Trawl/CenterWeight"},
                                           {"cameras", "Body/Mass"},
                                           {"6dbody", "Body/6DBody"},
                                           {"ballbox", "Ballbox/Ball"},
                                           {"propeller", "Propeller4Q"},
                                           {"rudder", "Rudder"}};
    write_file("own.obj", OBJ);
    const char *xml = read_file(text_of(SOURCE_DIR "/docs/examples/fhsim2/%s.xml", cases[_i][0]));
    if (strstr(xml, "fhSphere.mesh")) {
        xml = replaced(xml, "fhSphere.mesh", "own.obj");
    } else {
        xml = replaced(xml, text_of("\"%s\"", cases[_i][1]),
                       text_of("'%s' Mesh='own.obj'", cases[_i][1]));
    }
    const fh_scene *scene = fh_describe_scene(fh_context_of(load_scenario(xml)));
    ck_assert_msg(scene, "%s", logged());
    size_t tetrahedra = 0;
    for (size_t i = 0; i < scene->shape_count; i++) {
        const fh_shape *each = &scene->shapes[i]->described;
        tetrahedra += each->kind == FH_MESH && each->indices.count == 12;
    }
    ck_assert_uint_eq(tetrahedra, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_of_fhsims_bodies_takes_a_mesh_file, 0, 6);
    tcase_add_loop_test(tests, each_format_gives_the_shape_in_the_bodys_axes, 0, 5);
    tcase_add_test(tests, a_quarter_is_mirrored_to_the_whole_hull);
    tcase_add_loop_test(tests, a_broken_file_is_refused, 0, FH_LENGTH(broken));
    tcase_add_test(tests, so_is_one_that_is_cut_short_missing_or_too_large);
}
