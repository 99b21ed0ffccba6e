/* Telling a file's kind by how it starts. */
#include <fhsim/output_file.h>
#include <internal/replacing.h>

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A * gives up after this many bytes. The header of a million columns is shorter. */
enum { LONGEST_LINE = 1 << 26 };

static bool ends_pattern(char letter) {
    return letter == '\0' || letter == '|';
}

/* Reads the file against the pattern up to its next * or its end, and gives that place; or null. */
static const char *match_letters(FILE *file, const char *pattern) {
    for (; *pattern != '*' && !ends_pattern(*pattern); pattern++) {
        int byte = getc(file);
        if (byte == '\r' && *pattern == '\n') {
            byte = getc(file); /* Git gives a text file CRLF on Windows. */
        }
        if (byte == EOF || (*pattern != '?' && byte != (unsigned char)*pattern)) {
            return NULL;
        }
    }
    return pattern;
}

/* The same after a *, from the first place in the line at which the letters fit. */
static const char *find_letters(FILE *file, const char *pattern) {
    if (ends_pattern(*pattern)) {
        return pattern;
    }
    for (long skipped = 0; skipped < LONGEST_LINE; skipped++) {
        const int byte = getc(file);
        if (byte == (unsigned char)*pattern) {
            const long next = ftell(file);
            const char *rest = match_letters(file, pattern + 1);
            if (rest || fseek(file, next, SEEK_SET) != 0) {
                return rest;
            }
        }
        if (byte == EOF || byte == '\n') {
            break;
        }
    }
    return NULL;
}

static bool starts_as(FILE *file, const char *alternatives) {
    for (const char *each = alternatives; each; each = strchr(each, '|')) {
        each += *each == '|';
        const char *rest = fseek(file, 0, SEEK_SET) == 0 ? match_letters(file, each) : NULL;
        while (rest && *rest == '*') {
            rest = find_letters(file, rest + 1);
        }
        if (rest) {
            return true;
        }
    }
    return false;
}

bool fh_may_replace(const char *path, const fh_file_kind *kind, fh_problem *why) {
    struct stat info;
    if (stat(path, &info) != 0 ||
        (!S_ISDIR(info.st_mode) && (!S_ISREG(info.st_mode) || info.st_size == 0))) {
        return true;
    }
    bool is_own = false;
    if (S_ISREG(info.st_mode)) {
        FILE *file = fopen(path, "rbe");
        if (!file) {
            snprintf(why->text, sizeof why->text, "cannot read %s to see whether it is %s: %s",
                     path, kind->name, strerror(errno));
            return false;
        }
        is_own = starts_as(file, kind->start);
        fclose(file);
    }
    snprintf(why->text, sizeof why->text,
             "%s is there already and is not %s; choose another name, or remove it", path,
             kind->name);
    return is_own;
}
