/* What to say of an attribute that nothing reads. One that was plainly meant as something else is
 * refused, since the run would quietly go on without it. Any other only gets a warning: it may be
 * one of FhSim's that has no counterpart here. */
#include "unread.h"

#include <internal/mistakes.h>

#include <string.h>

/* Attributes in FhSim's manual that happen to resemble one of ours. */
static const char *const foreign_names[] = {"MeanDepth", "PeriodS",   "Stiffnesses",
                                            "Stop",      "StopTime",  "WakeDirection",
                                            "Time",      "WarpLength"};

static bool is_foreign(const char *name) {
    for (size_t i = 0; i < FH_LENGTH(foreign_names); i++) {
        if (fh_same_name(name, foreign_names[i])) {
            return true;
        }
    }
    return false;
}

void compare_unread(unread *attribute, const char *known, bool is_given) {
    const char *name = attribute->near.wanted;
    const char *dot = strchr(known, '.');
    const bool lacks_element = dot && fh_same_name(dot + 1, name);
    if (!is_given && (lacks_element || (fh_is_misspelling(name, known) && !is_foreign(name)))) {
        /* The hint then comes from these names alone. */
        attribute->meant.wanted = lacks_element ? known : name;
        fh_suggest(&attribute->meant, known);
    }
    fh_suggest(&attribute->near, known);
}

verdict judge_unread(const unread *attribute) {
    if (*attribute->meant.hint) {
        return (verdict){FH_LOG_ERROR, "misspelt-attribute", attribute->meant.hint};
    }
    return (verdict){FH_LOG_WARNING, "unknown-attribute", attribute->near.hint};
}
