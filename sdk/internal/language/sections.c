/* The root of each file: its sections, the files that it includes, and what belongs where. */
#include "reader.h"

#include <internal/platform/paths.h>

#include <errno.h>
#include <stdio.h>

static const char *const section_names[SECTION_COUNT] = {
    "VARIABLES",  "OBJECTS",     "INTERCONNECTIONS", "INITIALIZATION",
    "SIMULATION", "INTEGRATION", "OBSERVERS"};

static const struct {
    const char *name;
    const char *parent;
} homes[] = {{"Include", "Contents"},        {"Accept", "Contents"},
             {"Var", "VARIABLES"},           {"Lib", "OBJECTS"},
             {"Preset", "OBJECTS"},          {"Connection", "INTERCONNECTIONS"},
             {"Attach", "INTERCONNECTIONS"}, {"InitialCondition", "INITIALIZATION"},
             {"FromFile", "INITIALIZATION"}, {"Equilibrium", "INITIALIZATION"},
             {"State", "FromFile"},          {"Timing", "SIMULATION"},
             {"Integrator", "SIMULATION"},   {"RunControl", "SIMULATION"},
             {"StepControl", "Integrator"},  {"Engine", "INTEGRATION"},
             {"FileOutput", "OBSERVERS"}};

typedef struct source {
    const char *name;   /* For messages. */
    const char *folder; /* Where its includes lie: empty, or with a closing slash. */
    const char *route;  /* The same, as the includes lead there from the scenario's folder. */
    size_t depth;
    bool is_open; /* Its includes are being read. */
} source;

/* A file, and the fh_source_info.request that leads to it. */
typedef struct wanted_file {
    const char *path;
    const char *request;
} wanted_file;

static void collect_path(reader *from, wanted_file wanted, const fh_place *place, size_t depth);

/* Where an element of the language stands, or null for any other name. */
static const char *home_of(const xml_element *element) {
    for (size_t index = 0; index < FH_LENGTH(homes); index++) {
        if (is_element(element, homes[index].name)) {
            return homes[index].parent;
        }
    }
    for (size_t index = 0; index < SECTION_COUNT; index++) {
        if (is_element(element, section_names[index])) {
            return "Contents";
        }
    }
    return NULL;
}

bool belongs_elsewhere(const xml_element *element) {
    const char *home = home_of(element);
    const xml_element *parent = element->parent;
    while (is_element(parent, "Repeat")) {
        parent = parent->parent;
    }
    return home && !is_element(parent, home);
}

void refuse_element(reader *from, xml_element *element) {
    if (element->failed) {
        return;
    }
    element->failed = true;
    const fh_place *place = place_of(from, element);
    const xml_element *parent = element->parent;
    while (is_element(parent, "Repeat")) {
        parent = parent->parent;
    }
    if (is_element(element, "Repeat")) {
        complain(from, place, "<Repeat> cannot stand in <%s>; put it directly in a section",
                 parent->name);
        return;
    }
    if (home_of(element)) {
        complain(from, place, "<%s> cannot stand in <%s>; it belongs in <%s>", element->name,
                 parent->name, home_of(element));
        return;
    }
    fh_suggestion suggestion = {.wanted = element->name};
    for (size_t index = 0; index < FH_LENGTH(homes); index++) {
        if (is_element(parent, homes[index].parent)) {
            fh_suggest(&suggestion, homes[index].name);
        }
    }
    for (size_t index = 0; index < SECTION_COUNT; index++) {
        fh_suggest(&suggestion, parent->parent ? "Repeat" : section_names[index]);
    }
    complain(from, place, "unknown %s <%s> in <%s>%s", parent->parent ? "element" : "section",
             element->name, parent->name, suggestion.hint);
}

void refuse_children(reader *from, const xml_element *element) {
    for (xml_element *child = element->children; child && goes_on(from); child = child->next) {
        refuse_element(from, child);
    }
}

/* The root and the sections take no attributes, but for those that tie a file to a schema. */
static void warn_of_attributes(reader *from, xml_element *element) {
    for (size_t index = 0; index < element->attribute_count; index++) {
        const xml_attribute *attribute = &element->attributes[index];
        if (strncmp(attribute->name, "xmlns", 5) != 0 && strncmp(attribute->name, "xsi:", 4) != 0) {
            fh_place place = *place_of(from, element);
            place.line = attribute->line;
            warn(from, &place,
                 "[unknown-attribute] <%s> takes no attributes, so nothing reads '%s'",
                 element->name, attribute->name);
        }
    }
}

static void include(reader *from, xml_element *element, const source *parent) {
    record attributes = record_of(from, element, &from->memory);
    const fh_attribute file = take_required(from, &attributes, "File");
    warn_of_rest(from, &attributes, (const char *const[]){"File", NULL});
    refuse_children(from, element);
    if (!file.text) {
        from->stopped = true;
    } else if (parent->depth == MAX_NESTING) {
        halt(from, &file.place, "includes are nested deeper than the limit of %d", MAX_NESTING);
    } else {
        const bool is_absolute = os_root_length(file.text) > 0;
        const char *path =
            arena_print(&from->memory, "%s%s", is_absolute ? "" : parent->folder, file.text);
        const char *request =
            arena_print(&from->memory, "%s%s", is_absolute ? "" : parent->route, file.text);
        if (allocated(from, path && request)) {
            const char *chosen =
                from->calls.redirect(from->log.simulation, FH_SOURCE_SCENARIO, request);
            collect_path(from, (wanted_file){chosen ? chosen : path, request}, &file.place,
                         parent->depth + 1);
        }
    }
}

static void collect_child(reader *from, xml_element *child, const source *file) {
    for (size_t index = 0; index < SECTION_COUNT; index++) {
        if (is_element(child, section_names[index])) {
            warn_of_attributes(from, child);
            allocated(from, list_add(&from->memory, &from->sections[index], child));
            return;
        }
    }
    if (is_element(child, "Include")) {
        include(from, child, file);
    } else if (is_element(child, "Accept")) {
        allocated(from, list_add(&from->memory, &from->acceptances, child));
    } else {
        refuse_element(from, child);
    }
}

/* Going on without a file would only bring errors about all that it defines. */
static void collect(reader *from, source *file, const char *bytes, size_t length, bool is_utf8) {
    from->file_bytes += length;
    if (from->file_bytes > MAX_XML_BYTES) {
        halt(from, &(fh_place){.file = file->name},
             "the scenario is larger than the limit of %d MiB of XML; use <Repeat> for like "
             "objects and <FromFile> for long lists of states",
             MAX_XML_MEBIBYTES);
        return;
    }
    xml_element *root =
        xml_read(&(xml_file){from->log, file->name, bytes, length, is_utf8}, &from->memory);
    if (!root) {
        from->stopped = true;
        return;
    }
    if (!is_element(root, "Contents")) {
        halt(from, &root->place, "the root is <%s>; put <Contents> around the file's sections",
             root->name);
        return;
    }
    warn_of_attributes(from, root);

    /* The variables come first, since an <Include> may use them. */
    for (xml_element *child = root->children; child; child = child->next) {
        if (is_element(child, "VARIABLES")) {
            define_plain_variables(from, child);
        }
    }
    file->is_open = true;
    for (xml_element *child = root->children; child && goes_on(from); child = child->next) {
        collect_child(from, child, file);
    }
    file->is_open = false;
}

/* Reads no more than it takes to pass the limit, since a device or a pipe may never end. */
static bool read_bytes(const char *path, buffer *bytes) {
    enum { CHUNK = 1 << 16 };
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return false;
    }
    for (size_t count = CHUNK;
         count == CHUNK && bytes->length <= MAX_XML_BYTES && buffer_reserve(bytes, CHUNK);) {
        count = fread(bytes->bytes + bytes->length, 1, CHUNK, stream);
        bytes->length += count;
    }
    const int reason = errno;
    const bool read = !ferror(stream) && !bytes->exhausted;
    fclose(stream);
    errno = reason;
    return read;
}

static const char *folder_of(reader *from, const char *path) {
    return arena_text(&from->memory, path, (size_t)(basename(path) - path));
}

/* Notes a file that is new to the scenario. Gives null for one that was met before. */
static source *meet(reader *from, wanted_file wanted, const fh_place *place, size_t depth) {
    const char *path = wanted.path;
    char *real = realpath(path, NULL); /* A pipe has none. */
    const bool is_looked_up = real || errno != ENOMEM;
    const char *identity = real ? real : path;
    char *key = arena_take(&from->memory, 2 * strlen(identity) + 1, 1);
    source *file = arena_take(&from->memory, 1, sizeof *file);
    const char *folder = folder_of(from, path);
    const char *route = folder_of(from, wanted.request);
    const source *met = NULL;
    if (allocated(from, is_looked_up && key && file && folder && route)) {
        *file = (source){.name = path, .folder = folder, .route = route, .depth = depth};
        met = name_map_get(&from->files, exact_key(key, identity, strlen(identity)));
    }
    if (met && met->is_open) {
        halt(from, place, "'%s' includes itself, directly or through other files", met->name);
    } else if (goes_on(from) &&
               (met || allocated(from, name_map_put(&from->memory, &from->files, key, file)))) {
        from->stopped = real && from->calls.note_file(from->log.simulation, FH_SOURCE_SCENARIO,
                                                      wanted.request, real, place) != FH_OK;
    }
    free(real);
    return met || !goes_on(from) ? NULL : file;
}

static void collect_path(reader *from, wanted_file wanted, const fh_place *place, size_t depth) {
    const char *path = wanted.path;
    source *file = meet(from, wanted, place, depth);
    buffer bytes = {0};
    if (file && read_bytes(path, &bytes)) {
        collect(from, file, bytes.bytes, bytes.length, false);
    } else if (file) {
        halt(from, place, "cannot read '%s': %s", path, strerror(errno));
    }
    free(bytes.bytes);
}

void collect_file(reader *from, const char *path) {
    collect_path(from, (wanted_file){path, ""}, NULL, 0);
}

void collect_text(reader *from, const char *xml, const char *folder) {
    source text = {
        .name = "<string>", .route = "", .folder = arena_print(&from->memory, "%s/", folder)};
    if (allocated(from, text.folder)) {
        collect(from, &text, xml, strlen(xml), true);
    }
}
