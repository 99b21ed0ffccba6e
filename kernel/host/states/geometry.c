/* Whether the model still has the geometry that a states file recorded. */
#include "reading.h"

#include <math.h>

/* A formula may come out a few roundings apart on another system. A line's tension does not show a
 * part in 1e12, and nor does a point's place on a map, which is then kept to 0.01 mm. */
static const double same_within = 1e-12;

/* In m or rad, for what should be zero, such as 850 cos(pi/2). */
static const double negligible = 1e-9;

/* "hull" stands for any of its connectors, as when a line is wired to its ports. */
static bool is_same_body(span first, span second) {
    const span bodies[] = {take_item(&first, '.'), take_item(&second, '.')};
    return is_same_word(bodies[0], bodies[1]) &&
           (!first.text || !second.text || is_same_word(first, second));
}

static bool is_same_measure(span first, span second) {
    while (first.length > 0 || second.length > 0) {
        const span words[] = {take_word(&first), take_word(&second)};
        double values[2];
        const bool are_numbers[] = {scan_word(words[0], &values[0]),
                                    scan_word(words[1], &values[1])};
        if (are_numbers[0] && are_numbers[1]) {
            if (fabs(values[0] - values[1]) > negligible + same_within * fabs(values[0])) {
                return false;
            }
        } else if (are_numbers[0] || are_numbers[1] || !is_same_body(words[0], words[1])) {
            return false;
        }
    }
    return true;
}

/* A measure that only one side has says nothing: the other may be a driver's, or a new field. */
fh_status check_geometry(reader *from, saved_object *of, span name, span words) {
    if (of->geometry.count == 0) {
        list measures = {0};
        FH_TRY(list_geometry(instance_of(of->object), from->memory, &measures));
        FOR_EACH (measure, each, measures) {
            name_map_put(from->memory, &of->geometry, each->name, each);
        }
    }
    const measure *today = name_map_find(&of->geometry, name.text, name.length);
    if (today && !is_same_measure(words, whole(today->words))) {
        const span saved = words.length > 0 ? words : whole("none");
        fh_refuse_at(of->object, today->name,
                     "[geometry-changed] %s is %.200s, but the states were saved with %.*s "
                     "(%s:%zu), and no longer fit; change it back, or start without them",
                     today->name, *today->words ? today->words : "left out",
                     saved.length < 200 ? (int)saved.length : 200, saved.text, from->place.file,
                     from->place.line);
    }
    return FH_OK;
}
