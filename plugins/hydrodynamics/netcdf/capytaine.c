/* A dataset that Capytaine has saved as NetCDF. */
#include "trial.h"
#include "variables.h"

#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/names.h>
#include <internal/modules.h>

#include <netcdf.h>

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { INFLUENCED, RADIATING, SIDES };
static const char *const SIDE_NAMES[SIDES] = {"influenced_dof", "radiating_dof"};

/* A frequency, and where it lies in the file. */
typedef struct place {
    double frequency;
    size_t index;
} place;

typedef struct reader {
    dataset file;
    fh_hydro_data *data;
    double density, gravity;
    variable read; /* The last that was. */

    label names[FH_MOST_HYDRO_MODES], bodies[FH_MOST_HYDRO_MODES];
    size_t body_count;
    size_t counts[SIDES];
    size_t modes[SIDES][FH_MOST_HYDRO_MODES]; /* Ours for each of the file's, or FH_NONE. */

    place places[FH_MOST_HYDRO_FREQUENCIES]; /* The finite ones above 0, rising. */
    size_t infinite;                         /* Its index, or FH_NONE. */
} reader;

/* The degrees of freedom of several bodies are named like "float__Heave". */
static size_t mode_of(reader *of, char *name) {
    static const char *const motions[] = {"Surge", "Sway", "Heave", "Roll", "Pitch", "Yaw"};
    char *motion = name;
    for (char *mark = name; (mark = strstr(mark, "__")); mark++) {
        motion = mark + 2;
    }
    for (size_t mode = 0; mode < 6; mode++) {
        if (!fh_same_name(motion, motions[mode])) {
            continue;
        }
        *motion = '\0';
        size_t body = 0;
        while (body < of->body_count && strcmp(of->bodies[body], name) != 0) {
            body++;
        }
        if (body == FH_MOST_HYDRO_MODES / 6) {
            return FH_NONE;
        }
        if (body == of->body_count) {
            memcpy(of->bodies[of->body_count++], name, sizeof(label));
        }
        return 6 * body + mode;
    }
    return FH_NONE;
}

static fh_status read_modes(reader *of) {
    for (size_t side = 0; side < SIDES; side++) {
        FH_TRY(read_labels(&of->file, SIDE_NAMES[side], of->names, FH_MOST_HYDRO_MODES,
                           &of->counts[side]));
        for (size_t i = 0; i < of->counts[side]; i++) {
            of->modes[side][i] = mode_of(of, of->names[i]);
            if (of->modes[side][i] == FH_NONE && side == INFLUENCED) {
                fh_refuse_at(
                    of->file.context, of->file.attribute,
                    "[flexible-modes] %s has the degree of freedom '%s', and bodies here have only "
                    "Surge, Sway, Heave, "
                    "Roll, Pitch and Yaw; compute it without that, or accept this to leave it out",
                    of->file.path, of->names[i]);
            }
        }
    }
    if (of->counts[RADIATING] != of->counts[INFLUENCED] || of->body_count == 0) {
        return fail_dataset(&of->file,
                            "it has %zu degrees of freedom, and radiation problems for %zu; solve "
                            "for all six of each body",
                            of->counts[INFLUENCED], of->counts[RADIATING]);
    }
    for (size_t body = 0; of->body_count > 1 && body < of->body_count; body++) {
        fh_info(of->file.context, "body %zu of %s is '%.*s'", body + 1, of->file.path,
                (int)strlen(of->bodies[body]) - 2, of->bodies[body]);
    }
    of->data->modes = 6 * of->body_count;
    return FH_OK;
}

static int by_frequency(const void *first, const void *second) {
    const place *a = first, *b = second;
    return (a->frequency > b->frequency) - (a->frequency < b->frequency);
}

/* Whichever quantity the problems were set by, the dataset has `omega` along its dimension. */
static fh_status read_frequencies(reader *of) {
    fh_hydro_data *data = of->data;
    FH_TRY(read_variable(&of->file, "omega", (const char *const[]){"omega", NULL}, &of->read));
    if (of->read.lengths[0] > FH_MOST_HYDRO_FREQUENCIES) {
        return fail_dataset(&of->file, "it has %zu frequencies, and the limit is %d",
                            of->read.lengths[0], FH_MOST_HYDRO_FREQUENCIES);
    }
    of->infinite = FH_NONE;
    for (size_t i = 0; i < of->read.lengths[0]; i++) {
        const double frequency = of->read.values[i];
        if (frequency > 1e6) {
            of->infinite = i;
        } else if (frequency > 1e-6) {
            of->places[data->frequency_count++] = (place){frequency, i};
        }
    }
    qsort(of->places, data->frequency_count, sizeof(place), by_frequency);
    for (size_t at = 1; at < data->frequency_count; at++) {
        if (of->places[at].frequency < of->places[at - 1].frequency * (1 + 1e-9)) {
            return fail_dataset(&of->file, "it has the frequency %g rad/s twice",
                                of->places[at].frequency);
        }
    }
    return FH_OK;
}

/* Capytaine leaves a problem that it cannot solve as NaN, as for the longest waves in a finite
 * depth. */
static fh_status drop_unsolved(reader *of) {
    fh_hydro_data *data = of->data;
    FH_TRY(read_variable(&of->file, "added_mass",
                         (const char *const[]){"influenced_dof", "radiating_dof", "omega", NULL},
                         &of->read));
    size_t kept = 0;
    for (size_t at = 0; at < data->frequency_count; at++) {
        if (isnan(of->read.values[of->places[at].index * of->read.strides[2]])) {
            fh_info(of->file.context, "%s has no solution at %g rad/s, which is left out",
                    of->file.path, of->places[at].frequency);
        } else {
            of->places[kept++] = of->places[at];
        }
    }
    data->frequency_count = kept;
    return FH_OK;
}

static double *list_frequencies(const reader *of) {
    double *list = fh_allocate(of->file.context, of->data->frequency_count + 1, sizeof *list);
    for (size_t at = 0; list && at < of->data->frequency_count; at++) {
        list[at] = of->places[at].frequency;
    }
    return list;
}

/* From the variable last read, whose first two axes are the sides. False if a number is not finite.
 */
static bool take_matrix(const reader *of, size_t offset, double unit, double *matrix) {
    bool is_finite = true;
    for (size_t i = 0; i < of->counts[INFLUENCED]; i++) {
        for (size_t k = 0; k < of->counts[RADIATING]; k++) {
            const size_t row = of->modes[INFLUENCED][i], column = of->modes[RADIATING][k];
            if (row != FH_NONE && column != FH_NONE) {
                const double value =
                    of->read.values[offset + i * of->read.strides[0] + k * of->read.strides[1]] /
                    unit;
                matrix[row * of->data->modes + column] = value;
                is_finite &= fabs(value) < 1e30;
            }
        }
    }
    return is_finite;
}

static fh_status fail_unsolved(const reader *of, const char *name, size_t at) {
    return fail_dataset(
        &of->file,
        "'%s' is not a number at %g rad/s, as when a problem was not solved; drop that frequency",
        name, of->places[at].frequency);
}

static fh_status read_matrices(reader *of, const char *name, double **matrices) {
    const size_t size = of->data->modes * of->data->modes;
    FH_TRY(read_variable(&of->file, name,
                         (const char *const[]){"influenced_dof", "radiating_dof", "omega", NULL},
                         &of->read));
    *matrices = fh_allocate(of->file.context, of->data->frequency_count * size + 1, sizeof(double));
    if (!*matrices) {
        return FH_FAIL;
    }
    for (size_t at = 0; at < of->data->frequency_count; at++) {
        if (!take_matrix(of, of->places[at].index * of->read.strides[2], of->density,
                         *matrices + at * size)) {
            return fail_unsolved(of, name, at);
        }
    }
    return FH_OK;
}

/* It stays null if it is not finite, as the limit is in a finite depth. */
static fh_status take_optional_matrix(const reader *of, size_t offset, double unit,
                                      double **matrix) {
    double *room = fh_allocate(of->file.context, of->data->modes * of->data->modes, sizeof(double));
    if (room && take_matrix(of, offset, unit, room)) {
        *matrix = room;
    }
    return room ? FH_OK : FH_FAIL;
}

static fh_status read_optional_matrix(reader *of, const char *name, double unit, double **matrix) {
    if (!has_variable(&of->file, name)) {
        return FH_OK;
    }
    FH_TRY(read_variable(&of->file, name,
                         (const char *const[]){"influenced_dof", "radiating_dof", NULL},
                         &of->read));
    return take_optional_matrix(of, 0, unit, matrix);
}

static fh_status add_force(reader *of, const char *name) {
    const fh_wave_table *table = &of->data->excitation;
    FH_TRY(read_variable(
        &of->file, name,
        (const char *const[]){"wave_direction", "omega", "influenced_dof", "complex", NULL},
        &of->read));
    if (of->read.lengths[3] != 2) {
        return fail_dataset(&of->file,
                            "'%s' lacks its real and imaginary parts; save the dataset with "
                            "Capytaine's export_dataset",
                            name);
    }
    const size_t *strides = of->read.strides, frequencies = table->grid.frequency_count;
    for (size_t i = 0; i < table->grid.heading_count * frequencies; i++) {
        for (size_t k = 0; k < of->counts[INFLUENCED]; k++) {
            const double *parts = of->read.values + i / frequencies * strides[0] +
                                  of->places[i % frequencies].index * strides[1] + k * strides[2];
            if (of->modes[INFLUENCED][k] == FH_NONE) {
                continue;
            }
            fh_complex *load = &table->values[i * of->data->modes + of->modes[INFLUENCED][k]];
            load->re += parts[0] / (of->density * of->gravity);
            load->im += parts[strides[3]] / (of->density * of->gravity);
            if (!(fabs(load->re) + fabs(load->im) < 1e30)) {
                return fail_unsolved(of, name, i % frequencies);
            }
        }
    }
    return FH_OK;
}

static fh_status read_excitation(reader *of) {
    fh_wave_table *table = &of->data->excitation;
    FH_TRY(read_variable(&of->file, "wave_direction", (const char *const[]){"wave_direction", NULL},
                         &of->read));
    const size_t headings = of->read.lengths[0],
                 count = headings * of->data->frequency_count * of->data->modes;
    if (headings > FH_MOST_HYDRO_HEADINGS || count > FH_MOST_HYDRO_VALUES) {
        return fail_dataset(&of->file, "the limits are %d headings and %d values of the excitation",
                            FH_MOST_HYDRO_HEADINGS, FH_MOST_HYDRO_VALUES);
    }
    *table = (fh_wave_table){{of->data->frequency_count, headings, list_frequencies(of),
                              fh_allocate(of->file.context, headings, sizeof(double))},
                             fh_allocate(of->file.context, count + 1, sizeof(fh_complex))};
    if (!table->grid.frequencies || !table->grid.headings || !table->values) {
        return FH_FAIL;
    }
    for (size_t i = 0; i < headings; i++) {
        table->grid.headings[i] = of->read.values[i];
        if (!(fabs(of->read.values[i]) < 6.29)) {
            return fail_dataset(
                &of->file, "it has the wave_direction %g, which Capytaine has taken as radians",
                of->read.values[i]);
        }
    }
    if (has_variable(&of->file, "excitation_force")) {
        return add_force(of, "excitation_force");
    }
    FH_TRY(add_force(of, "Froude_Krylov_force"));
    return add_force(of, "diffraction_force");
}

/* The defaults are Capytaine's. */
static fh_status read_water(reader *of) {
    double speed;
    FH_TRY(read_scalar(&of->file, "rho", 1000, &of->density));
    FH_TRY(read_scalar(&of->file, "g", 9.81, &of->gravity));
    FH_TRY(read_scalar(&of->file, "water_depth", NAN, &of->data->depth));
    FH_TRY(read_scalar(&of->file, "forward_speed", 0, &speed));
    if (speed != 0 || !(of->density > 0 && of->gravity > 0) || of->data->depth <= 0) {
        return fail_dataset(&of->file,
                            "it has a forward_speed of %g, a rho of %g, a g of %g and a "
                            "water_depth of %g; the first must be 0, and the others above 0",
                            speed, of->density, of->gravity, of->data->depth);
    }
    return FH_OK;
}

static fh_status read_dataset(reader *of) {
    fh_hydro_data *data = of->data;
    FH_TRY(read_water(of));
    FH_TRY(read_frequencies(of));
    FH_TRY(read_modes(of));
    FH_TRY(drop_unsolved(of));
    data->frequencies = list_frequencies(of);
    if (!data->frequencies) {
        return FH_FAIL;
    }
    FH_TRY(read_matrices(of, "radiation_damping", &data->damping));
    FH_TRY(read_matrices(of, "added_mass", &data->added_mass));
    if (of->infinite != FH_NONE) {
        FH_TRY(take_optional_matrix(of, of->infinite * of->read.strides[2], of->density,
                                    &data->infinite_added_mass));
    }
    FH_TRY(read_optional_matrix(of, "hydrostatic_stiffness", of->density * of->gravity,
                                &data->stiffness));
    FH_TRY(read_optional_matrix(of, "inertia_matrix", of->density, &data->inertia));
    if (!has_variable(&of->file, "excitation_force") &&
        !has_variable(&of->file, "diffraction_force")) {
        return FH_OK;
    }
    return read_excitation(of);
}

/* The library reads a classic file that is cut short as if the rest were zeros. */
static fh_status check_whole(const dataset *file) {
    int format = 0, count = 0;
    struct stat info;
    nc_inq_format(file->id, &format);
    nc_inq_nvars(file->id, &count);
    if (format == NC_FORMAT_NETCDF4 || format == NC_FORMAT_NETCDF4_CLASSIC ||
        stat(file->path, &info) != 0) {
        return FH_OK;
    }
    double bytes = 0;
    for (int id = 0; id < count; id++) {
        int dimensions[NC_MAX_VAR_DIMS], rank = 0;
        nc_type type = NC_CHAR;
        size_t size = 1;
        nc_inq_var(file->id, id, NULL, &type, &rank, dimensions, NULL);
        nc_inq_type(file->id, type, NULL, &size);
        double own = (double)size;
        for (int i = 0; i < rank; i++) {
            nc_inq_dimlen(file->id, dimensions[i], &size);
            own *= (double)size;
        }
        bytes += own;
    }
    if (bytes > (double)info.st_size) {
        return fail_dataset(
            file, "it is cut short, as its numbers alone need %.0f bytes; copy it again", bytes);
    }
    return FH_OK;
}

static fh_status open_and_read(void *user) {
    reader *of = user;
    const int opened = nc_open(of->file.path, NC_NOWRITE, &of->file.id);
    if (opened != NC_NOERR) {
        return fail_dataset(&of->file, "it is not a whole NetCDF file: %s", nc_strerror(opened));
    }
    const fh_status status = check_whole(&of->file) == FH_OK ? read_dataset(of) : FH_FAIL;
    nc_close(of->file.id);
    return status;
}

FH_PLUGIN_EXPORT hydro_netcdf_reader fh_netcdf_entry;
fh_status fh_netcdf_entry(fh_context *context, const char *attribute, fh_hydro_data *data) {
    /* netCDF-C serves one thread at a time, and a host may load simulations side by side. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    reader *of = calloc(1, sizeof *of);
    if (!of) {
        return fh_fail(context, "out of memory for %s", data->path);
    }
    of->file = (dataset){context, attribute, data->path, 0};
    of->data = data;
    pthread_mutex_lock(&turn);
    fh_status status = try_in_child(&of->file, open_and_read, of);
    if (status == FH_OK) {
        status = open_and_read(of);
    }
    pthread_mutex_unlock(&turn);
    free(of->read.values);
    free(of);
    return status;
}
