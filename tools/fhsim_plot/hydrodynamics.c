/* Reads a set of hydrodynamic files as a body would, and puts it and its fit into a page. */
#include "../common/page.h"
#include "../common/paths.h"
#include "plot.h"

#include <fhsim/csv.h>
#include <fhsim/fhsim.h>
#include <internal/hydro_data.h>

#include <err.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* The series of numbers, which tools/viewer/hydrodynamics/data.js takes in this order. */
enum {
    FREQUENCIES,
    ADDED_MASS,
    DAMPING,
    LIMIT,
    FITTED_LIMIT,
    POLES,
    RESIDUES,
    EXCITATION,
    DRIFT = EXCITATION + 3
};

static bool is_results(const char *path) {
    fh_problem message;
    fh_csv *csv = fh_csv_open_results(path, &message);
    fh_csv_close(csv);
    return csv != NULL;
}

bool names_hydrodynamics(const char *path) {
    static const char *const endings[] = {".nc", ".1", ".3", ".8", ".9", ".12d", ".hst"};
    for (size_t i = 0; i < FH_LENGTH(endings); i++) {
        if (has_ending(path, endings[i])) {
            return !is_results(path);
        }
    }
    char with_ending[PATH_MAX];
    snprintf(with_ending, sizeof with_ending, "%s.1", path);
    return access(path, F_OK) != 0 && access(with_ending, F_OK) == 0;
}

/* What a run would refuse is still drawn, since the page is the way to see what is wrong. */
static void take_message(fh_log_level level, const char *line, void *messages) {
    if (level <= FH_LOG_WARNING) {
        warnx("%s", line);
        json_array_append_new(messages, json_string(line));
    }
}

static void add_table(page *to, size_t series, const fh_wave_table *table, size_t modes) {
    const fh_wave_grid *grid = &table->grid;
    if (table->values) {
        page_add_numbers(to, series, grid->frequencies, grid->frequency_count);
        page_add_numbers(to, series + 1, grid->headings, grid->heading_count);
        page_add_numbers(to, series + 2, &table->values->re,
                         2 * grid->heading_count * grid->frequency_count * modes);
    }
}

static void add_numbers(page *to, const fh_hydro_data *data, const fh_radiation_fit *fit) {
    const size_t size = data->modes * data->modes;
    page_add_numbers(to, FREQUENCIES, data->frequencies, data->frequency_count);
    page_add_numbers(to, ADDED_MASS, data->added_mass, data->frequency_count * size);
    page_add_numbers(to, DAMPING, data->damping, data->frequency_count * size);
    if (data->infinite_added_mass) {
        page_add_numbers(to, LIMIT, data->infinite_added_mass, size);
    }
    page_add_numbers(to, FITTED_LIMIT, fit->infinite_added_mass, size);
    for (const fh_pole *pole = fit->poles; pole < fit->poles + fit->order; pole++) {
        page_add_numbers(
            to, POLES,
            (const double[]){pole->decay, pole->swing, pole->gain, fit->poles[pole->partner].gain},
            4);
        page_add_numbers(to, RESIDUES, fit->residues + (size_t)(pole - fit->poles) * size, size);
    }
    add_table(to, EXCITATION, &data->excitation, data->modes);
    add_table(to, DRIFT, &data->drift, data->modes);
}

static exit_status bake(const request *asked, fh_context *context, json_t *messages) {
    const fh_hydro_source source = {
        .name = asked->files[0], .wamit_length = asked->wamit_length, .scale = 1};
    fh_hydro_data data;
    fh_radiation_fit fit;
    if (fh_read_hydro_data(context, &source, &data) != FH_OK ||
        fh_fit_radiation(context, NULL, &data, &fit) != FH_OK) {
        return BAD_INPUT;
    }
    page *to = page_begin("hydrodynamics", asked->output);
    if (!to) {
        return CANNOT_WRITE;
    }
    json_t *about = json_pack("{s:s, s:i, s:f, s:o, s:b, s:O}", "name", source.name, "modes",
                              (int)data.modes, "error", fit.error, "length",
                              data.is_netcdf ? json_null() : json_real(source.wamit_length),
                              "hasQtf", data.qtf.pairs != NULL, "messages", messages);
    if (!page_add_json(to, "hydrodynamics", about)) {
        page_discard(to);
        return BAD_INPUT;
    }
    add_numbers(to, &data, &fit);
    return page_finish(to) ? DONE : CANNOT_WRITE;
}

exit_status bake_hydrodynamics(const request *asked) {
    json_t *messages = json_array();
    fh_simulation *simulation = fh_create(&(fh_options){
        .size = sizeof(fh_options), .run_directory = ".", .log = take_message, .user = messages});
    const exit_status status =
        simulation ? bake(asked, fh_context_of(simulation), messages) : CANNOT_WRITE;
    fh_destroy(simulation);
    json_decref(messages);
    return status;
}
