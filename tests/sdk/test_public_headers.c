/* Only what the manual teaches is public. */
#include "support/support.h"

/* Lists the headers that no page names, and that none of the named ones includes. A page names one
 * as <fhsim/sea.h>, and the page on mechanics also as `body.h`. */
static const char *untaught_headers(void) {
    return expect(0, "{ grep -rhoE --include='*.md' '<fhsim/[a-z_/]+[.]h>' '" SOURCE_DIR "/docs'; "
                     "grep -oE '`[a-z_]+[.]h`' '" SOURCE_DIR "/docs/mechanics.md' | "
                     "sed -E 's,`(.*)`,<fhsim/mechanics/\\1>,'; } | sed 's/^/#include /' | "
                     "cc -MM -Iinclude -x c - >taught && "
                     "for header in $(find include -name '*.h'); do grep -qF $header taught || "
                     "echo $header; done")
        .out;
}

START_TEST(the_manual_names_every_installed_header) {
    expect(0, "cp -R '" SOURCE_DIR "/sdk/include' . && touch include/fhsim/untaught.h");
    ck_assert_str_eq(untaught_headers(), "include/fhsim/untaught.h\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_manual_names_every_installed_header);
}
