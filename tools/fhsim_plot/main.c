/* fhsim_plot: makes one page of results files, diagnostics or hydrodynamic files, and opens it. */
#include "../common/page.h"
#include "../common/paths.h"
#include "plot.h"

#include <fhsim/numbers.h>
#include <internal/platform/browser.h>
#include <internal/replacing.h>

#include <err.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OPTION_NO_OPEN = 256, OPTION_VERSION, OPTION_WAMIT_LENGTH };

static const struct option long_options[] = {
    {"output-file", required_argument, NULL, 'o'},
    {"no-open", no_argument, NULL, OPTION_NO_OPEN},
    {"wamit-length", required_argument, NULL, OPTION_WAMIT_LENGTH},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static const char help[] =
    "Usage: fhsim_plot [options] results.csv...\n"
    "  or:  fhsim_plot [options] diagnostics.json\n"
    "  or:  fhsim_plot [options] hull.1|hull.nc\n"
    "\n"
    "Writes a page that holds the data and needs no network, and opens it in a browser.\n"
    "\n"
    "Options:\n"
    "  -o, --output-file FILE  The page to write (default: the first file's name,\n"
    "                          with .plot.html)\n"
    "  -y SIGNAL               Plot this signal first: buoy.Pos_2, or buoy.Pos for all its\n"
    "                          columns; may be repeated\n"
    "  -x SIGNAL               Put this column on the X axis, in place of the time\n"
    "      --wamit-length M    The reference length ULEN of WAMIT's files (default: 1)\n"
    "      --no-open           Write the page, but do not open it\n"
    "  -h, --help              Show this text\n"
    "      --version           Show the version\n"
    "\n"
    "BROWSER names the browser's program. With neither it nor a display, none is started.\n"
    "\n"
    "Exit status:\n"
    "  0  The work is done\n"
    "  1  The page could not be written\n"
    "  2  The command line or an input is wrong\n";

/* The ending guards a results file against `-o a.csv b.csv`. */
static bool check_output(const request *asked) {
    if (!has_ending(asked->output, ".html") && !has_ending(asked->output, ".htm")) {
        warnx("the page's name must end in .html, and %s does not", asked->output);
        return false;
    }
    for (size_t i = 0; i < asked->file_count; i++) {
        if (is_same_file(asked->files[i], asked->output)) {
            warnx("the page would overwrite %s; give -o another name", asked->files[i]);
            return false;
        }
    }
    fh_problem why;
    if (!fh_may_replace(asked->output, &page_kind, &why)) {
        warnx("%s", why.text);
        return false;
    }
    return true;
}

static exit_status bake(const request *asked) {
    if (!check_output(asked)) {
        return BAD_INPUT;
    }
    if (names_hydrodynamics(asked->files[0])) {
        if (asked->file_count > 1 || asked->x || asked->y_count > 0) {
            warnx(
                "%s stands for a whole set of hydrodynamic files; give it alone, without -x or -y",
                asked->files[0]);
            return BAD_INPUT;
        }
        return bake_hydrodynamics(asked);
    }
    for (size_t i = 0; i < asked->file_count; i++) {
        if (!looks_like_json(asked->files[i])) {
            continue;
        }
        if (asked->file_count > 1 || asked->x || asked->y_count > 0) {
            warnx("%s is JSON; give a diagnostics file alone, without -x or -y", asked->files[i]);
            return BAD_INPUT;
        }
        return bake_diagnostics(asked->files[i], asked->output);
    }
    return bake_results(asked);
}

static exit_status plot(request asked, bool show) {
    if (asked.file_count == 0) {
        warnx("name a results file, a diagnostics file or a hull's hydrodynamic file; --help says "
              "more");
        return BAD_INPUT;
    }
    char beside[PATH_MAX];
    const char *first = asked.files[0];
    snprintf(beside, sizeof beside, "%.*s.plot.html", (int)(ending_of(first) - first), first);
    asked.output = asked.output ? asked.output : beside;

    const exit_status status = bake(&asked);
    if (status == DONE) {
        printf("The plot is in %s\n", asked.output);
        if (show) {
            os_show_page(asked.output);
        }
    }
    return status;
}

static bool read_length(const char *text, double *length) {
    const char *end = text + strlen(text);
    return fh_scan_number(text, end, length) == end && *length >= 1e-6 && *length <= 1e6;
}

static exit_status obey(int count, char **arguments, const char **signals) {
    request asked = {.y = signals, .wamit_length = 1};
    bool show = true;
    for (int option; (option = getopt_long(count, arguments, "o:x:y:h", long_options, NULL)) > 0;) {
        switch (option) {
        case 'o':
            asked.output = optarg;
            break;
        case 'x':
            asked.x = optarg;
            break;
        case 'y':
            asked.y[asked.y_count++] = optarg;
            break;
        case OPTION_NO_OPEN:
            show = false;
            break;
        case OPTION_WAMIT_LENGTH:
            if (!read_length(optarg, &asked.wamit_length)) {
                warnx("--wamit-length takes a length in metres, and not '%s'", optarg);
                return BAD_INPUT;
            }
            break;
        case 'h':
            fputs(help, stdout);
            return DONE;
        case OPTION_VERSION:
            puts("fhsim_plot " FH_VERSION);
            return DONE;
        default:
            warnx("--help lists the options");
            return BAD_INPUT;
        }
    }
    asked.files = arguments + optind;
    asked.file_count = (size_t)(count - optind);
    return plot(asked, show);
}

int main(int count, char **arguments) {
    const char **signals = calloc((size_t)count, sizeof *signals);
    if (!signals) {
        errx(CANNOT_WRITE, "out of memory");
    }
    const exit_status status = obey(count, arguments, signals);
    free(signals);
    return (int)status;
}
