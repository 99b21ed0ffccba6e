/* The changes that a type lists in <fhsim/ext/migration.h>. */
#include "reading.h"

size_t revision_of(fh_context *plugin) {
    const fh_migration *migration = fh_extension_of(plugin, FH_MIGRATION);
    return migration ? migration->revision_count : 0;
}

static bool is_listed(const char *names, span name) {
    for (span rest = names ? whole(names) : (span){0}; rest.text;) {
        const span item = take_item(&rest, ',');
        if (is_same_word(item, name)) {
            return true;
        }
    }
    return false;
}

history history_of(const saved_object *of, span state) {
    const fh_migration *migration = fh_extension_of(of->object, FH_MIGRATION);
    history found = {0};
    for (size_t i = of->revision; migration && i < migration->revision_count; i++) {
        found.was_removed |= !found.was_added && is_listed(migration->revisions[i].removed, state);
        found.was_added |= is_listed(migration->revisions[i].added, state);
    }
    return found;
}

bool has_memory_changed(const saved_object *of) {
    const fh_migration *migration = fh_extension_of(of->object, FH_MIGRATION);
    bool has_changed = false;
    for (size_t i = of->revision; migration && i < migration->revision_count; i++) {
        has_changed |= migration->revisions[i].memory_changed;
    }
    return has_changed;
}
