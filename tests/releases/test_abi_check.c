/* The comparison with a release finds each kind of break, and lets all else pass. */
#include "support/support.h"

#define BREAKS "/usr/bin/python3 -B '" SOURCE_DIR "/tests/releases/breaks.py' changelog.md "
#define KEPT "'" SOURCE_DIR "/tests/releases/1.0.0/'"
#define RAISE "-e 's/define FH_ABI_REVISION .*/define FH_ABI_REVISION 1000/' "

typedef struct edit {
    const char *script;      /* For sed. */
    const char *findings[8]; /* None if it is allowed. */
} edit;

static const edit header_edits[] = {
    /* Growth, and changes to what is the helpers' own or has no place in the manual. */
    {.script = RAISE "-e 's/^} fh_times;/& FH_API void fh_new(void);/' "
                     "-e 's/^} fh_type;/size_t more;&/' -e 's/^} fh_run_state;/,FH_NEW&/' "
                     "-e 's/uint64_t retries;//' -e 's/^} fh_tableau;/int more;&/' "
                     "-e '/fh_tableau_step(/d' -e '/fh_grid_of(/d' "
                     "-e 's/FH_MAX_STAGES 16/FH_MAX_STAGES 32/'"},
    {"'s/^} fh_type;/size_t more;&/'", {"FH_ABI_REVISION: it must rise"}},
    /* What breaks a binary. */
    {RAISE "-e 's/^    void \\*self; .* own struct/size_t more;&/' "
           "-e 's/bool model_only;/& bool in_padding;/' -e 's/^} fh_state;/size_t more;&/' "
           "-e 's/double step_start;/int64_t step_start;/' -e 's/FH_FAIL = 2/FH_FAIL = 3/' "
           "-e 's/(\\*reach)(fh_context \\*context/&, int more/' -e 's/fh.modes.1/fh.modes\\/2/' "
           "-e 's/Point.force/Point.load/'",
     {"fh_context: ", "fh_overrides: ", "fh_state: ", "fh_run: ", "fh_status: ", "fh_statics: ",
      "FH_MODES: ", "FH_POINT_FORCE: "}},
    /* What breaks a source. */
    {"-e 's/\\(fh_serve(.*\\)double/\\1float/' -e '/fh_pause(/d' -e '/fh_round_down(/d' "
     "-e 's/\\(fh_shortest_step(.*\\), double time/\\1/' -e 's/double heave_damping;//' "
     "-e 's/define FH_END_JOINT(T, /&more, /'",
     {"fh_serve: ", "fh_pause: ", "fh_round_down: ", "fh_shortest_step: ", "fh_resistance: ",
      "FH_END_JOINT: "}},
};

static const edit vocabulary_edits[] = {
    /* A new name with the old one as its alias, a default for what was required, a parameter that
     * has no effect, and a matrix for a vector. */
    {.script =
         "-e 's/\\(.*Spring parameter \\)Stiffness \\(.*\\)/\\1K \\2\\n\\1K is also Stiffness/' "
         "-e 's/\\(Body.Mass parameter Mass .*\\) required/\\1 1/' "
         "-e 's/\\(Line parameter CreepSpeed .*\\) = .*/\\1 = no effect/' "
         "-e 's/\\(Rigid parameter QuadraticDamping .*\\) x6/\\1/'"},
    {"-e '/base.Math.Gain/d' -e 's/\\(Body.Mass parameter Mass\\) .kg./\\1 [t]/' "
     "-e 's/\\(Environment parameter Gravity .*\\) = .*/\\1 = 10/' "
     "-e 's/\\(Euler parameter StepControl.Step .*\\)/\\1 = required/' "
     "-e 's/\\(Body.Mass output Pos .*\\)x3/\\1x2/' -e '/Norm may be rss/d' "
     "-e '/^program fhsim --strict/d' -e '/^libfhsim fh_step$/d'",
     {"base/Math/Gain: it is gone", "Mass unit: it was 'kg', and is 't'", "Gravity default: ",
      "Step default: ", "Pos width: ", "may be rss: ", "fhsim --strict: ", "fh_step: "}},
};

static const char *expect_findings(const edit *made, const char *command) {
    write_file("changelog.md", "");
    const char *found = expect(made->findings[0] ? 1 : 0, command).out;
    for (size_t i = 0; i < FH_LENGTH(made->findings) && made->findings[i]; i++) {
        assert_contains(found, made->findings[i]);
    }
    return found;
}

START_TEST(an_edit_of_the_headers_is_judged) {
    expect(0, text_of("cp -r " KEPT "include new && find new -name '*.h' | xargs sed -i %s",
                      header_edits[_i].script));
    expect_findings(&header_edits[_i], BREAKS "headers " KEPT "include new");
}
END_TEST

#define COMPARE_VOCABULARY BREAKS "vocabulary " KEPT "vocabulary.txt new.txt"

START_TEST(an_edit_of_the_vocabulary_is_judged) {
    expect(0, text_of("sed %s " KEPT "vocabulary.txt >new.txt", vocabulary_edits[_i].script));
    expect_findings(&vocabulary_edits[_i], COMPARE_VOCABULARY);
}
END_TEST

#define SECOND "'" SOURCE_DIR "/tests/releases/2.0.0/include'"

/* The second release's manual names every header, and more of them pass between binaries. */
START_TEST(an_edit_of_the_second_release_s_headers_is_judged) {
    static const edit made = {
        RAISE "-e 's/^} fh_seat;/double more;&/' -e 's/FH_WAKE_RAYS 24/FH_WAKE_RAYS 32/' "
              "-e 's/double torsional_stiffness;//' -e '/fh_net_sew(/d' -e '/fh_grid_of(/d' "
              /* These are free. */
              "-e 's/^} fh_touch;/double more;&/' -e 's/^} fh_body;/int more;&/' "
              "-e 's/size_t touch_count, touch_room;//' -e 's/_extensions.14./_extensions[15]/'",
        {"fh_seat: ", "FH_WAKE_RAYS: ", "fh_wake: ", "fh_section: ", "fh_net_sew: ",
         "fh_grid_of: "}};
    expect(0,
           text_of("cp -r " SECOND " new && find new -name '*.h' | xargs sed -i %s", made.script));
    ck_assert_uint_eq(count_of(expect_findings(&made, BREAKS "headers " SECOND " new"), "<!--"), 6);
}
END_TEST

#define RECORD "<!-- breaks vocabulary: * Gravity default -->\n"

START_TEST(a_break_passes_only_within_an_entry_of_the_changelog) {
    expect(0, "sed 's/\\(Gravity .*\\) = .*/\\1 = 10/' " KEPT "vocabulary.txt >new.txt");
    write_file("changelog.md", "- Gravity is 10. Give\n  the old value to keep it.\n  " RECORD);
    expect(0, COMPARE_VOCABULARY);
    write_file("changelog.md", "- Something else.\n\n" RECORD);
    assert_contains(expect(1, COMPARE_VOCABULARY).out,
                    "<!-- breaks vocabulary: simobject environment/Environment parameter Gravity "
                    "default -->");
    write_file("changelog.md", "- Both. <!-- breaks vocabulary: * Density default --> " RECORD);
    assert_contains(expect(1, COMPARE_VOCABULARY).out, "'* Density default', and there is none");

    /* A release's own notes excuse no break of it, and those of a later one may be of any other. */
    write_file("changelog.md", "\n## 1.0.0\n\n- Gravity is 10. " RECORD);
    expect(1, COMPARE_VOCABULARY);
    write_file("changelog.md",
               "\n## 3.0.0\n\n- Both. <!-- breaks vocabulary: * Density default --> " RECORD
               "\n## 2.0.0\n");
    expect(0, COMPARE_VOCABULARY);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_of_the_headers_is_judged, 0, FH_LENGTH(header_edits));
    tcase_add_test(tests, an_edit_of_the_second_release_s_headers_is_judged);
    tcase_add_loop_test(tests, an_edit_of_the_vocabulary_is_judged, 0, FH_LENGTH(vocabulary_edits));
    tcase_add_test(tests, a_break_passes_only_within_an_entry_of_the_changelog);
}
