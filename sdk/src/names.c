#include <fhsim/names.h>
#include <internal/mistakes.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 96 };

bool fh_is_name(const char *text, size_t length, const char *name) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '\0' || (text[i] != name[i] && fh_folded(text, i) != fh_folded(name, i))) {
            return false;
        }
    }
    return name[length] == '\0';
}

bool fh_same_name(const char *first, const char *second) {
    return fh_is_name(first, strlen(first), second);
}

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Counts insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *from, size_t rows, const char *to, size_t columns) {
    size_t table[3][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        size_t *row = table[i % 3];
        const size_t *above = table[(i + 2) % 3];
        const size_t *two_above = table[(i + 1) % 3];
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const bool same = fh_folded(from, i - 1) == fh_folded(to, j - 1);
            row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + !same);
            if (i > 1 && j > 1 && fh_folded(from, i - 1) == fh_folded(to, j - 2) &&
                fh_folded(from, i - 2) == fh_folded(to, j - 1)) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return table[rows % 3][columns];
}

/* Whether the shorter name is how the longer one starts, or its last part, as Mass of Body/Mass. */
static bool is_part(const char *shorter, size_t length, const char *longer) {
    size_t shared = 0;
    while (shared < length && fh_folded(shorter, shared) == fh_folded(longer, shared)) {
        shared++;
    }
    const char *slash = strrchr(longer, '/');
    return (shared == length && length >= 3) || (slash && fh_same_name(slash + 1, shorter));
}

bool fh_is_misspelling(const char *written, const char *name) {
    /* What they share up to a dot says nothing of the rest, as in StepControl.Stop. */
    for (size_t i = 0; written[i] && fh_folded(written, i) == fh_folded(name, i); i++) {
        if (written[i] == '.') {
            return fh_is_misspelling(written + i + 1, name + i + 1);
        }
    }
    const size_t lengths[] = {strnlen(written, LONGEST_NAME + 1), strnlen(name, LONGEST_NAME + 1)};
    const size_t shorter = least(lengths[0], lengths[1]);
    const size_t longer = lengths[0] + lengths[1] - shorter;
    /* Short names, such as Cd and Ca, differ in one letter by design. */
    const size_t allowed = shorter >= 8 ? 2 : 1;
    if (longer < 4 || longer > LONGEST_NAME || longer - shorter > allowed) {
        return false;
    }
    const size_t distance = edit_distance(written, lengths[0], name, lengths[1]);
    return distance > 0 && distance <= allowed;
}

void fh_suggest(fh_suggestion *suggestion, const char *candidate) {
    const char *wanted = suggestion->wanted;
    const size_t wanted_length = strnlen(wanted, LONGEST_NAME + 1);
    const size_t length = strnlen(candidate, LONGEST_NAME + 1);
    if (wanted_length > LONGEST_NAME || length > LONGEST_NAME) {
        return;
    }
    const size_t allowed = least(1 + wanted_length / 4, 3);
    size_t distance = edit_distance(wanted, wanted_length, candidate, length);
    if (distance > allowed || distance >= wanted_length) {
        const bool part = wanted_length < length ? is_part(wanted, wanted_length, candidate)
                                                 : is_part(candidate, length, wanted);
        if (!part) {
            return;
        }
        distance += allowed;
    }
    if (suggestion->hint[0] == '\0' || distance < suggestion->distance) {
        suggestion->distance = distance;
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", candidate);
    }
}
