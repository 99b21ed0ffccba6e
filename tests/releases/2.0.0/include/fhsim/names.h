/* Names match in any letter case, and a near miss earns a suggestion. Text is UTF-8; the letters of
 * ASCII and Latin-1 have cases, whatever the locale. */
#ifndef FHSIM_NAMES_H
#define FHSIM_NAMES_H

#include <fhsim/base.h>

/* Byte `index` of `text`, as it is in lower case. */
static inline unsigned char fh_folded(const char *text, size_t index) {
    const unsigned char byte = (unsigned char)text[index];
    const bool latin = byte >= 0x80 && byte <= 0x9E && byte != 0x97 && index > 0 &&
                       (unsigned char)text[index - 1] == 0xC3;
    return (byte >= 'A' && byte <= 'Z') || latin ? (unsigned char)(byte + 0x20) : byte;
}

FH_SDK bool fh_same_name(const char *first, const char *second);

/* Whether the `length` bytes at `text` are `name`. */
FH_SDK bool fh_is_name(const char *text, size_t length, const char *name);

/* Start with {.wanted = name}, show it each candidate, and add `hint` to the message. */
typedef struct fh_suggestion {
    const char *wanted;
    size_t distance;
    char hint[160]; /* "", or "; did you mean 'Mass'?" */
} fh_suggestion;

FH_SDK void fh_suggest(fh_suggestion *suggestion, const char *candidate);

#endif
