/* What the readers of hydrodynamic files share. */
#ifndef SDK_HYDRO_READING_H
#define SDK_HYDRO_READING_H

#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <internal/hydro_data.h>

#include <math.h>

typedef struct reading {
    fh_context *context;
    const fh_hydro_source *source;
    fh_hydro_data *data;
} reading;

#define fail_reading(of, ...) fh_fail_at((of)->context, (of)->source->attribute, __VA_ARGS__)

static inline bool is_rotation(size_t mode) {
    return mode % 6 >= 3;
}

/* The columns of one kind of WAMIT file: periods, then headings, then modes, then numbers. */
typedef struct wamit_layout {
    size_t periods, headings, modes, numbers;
    const char *columns; /* In words. */
} wamit_layout;

/* Its modes count from 0. Of its numbers it keeps the last two, or the only one. */
typedef struct wamit_row {
    double periods[2], headings[2];
    double values[2];
    uint32_t line;
    uint16_t modes[2];
} wamit_row;

typedef struct wamit_file {
    const char *path;
    const wamit_layout *layout;
    size_t count;
    wamit_row *rows; /* From malloc. */
    size_t modes;    /* The highest that it names. */
} wamit_file;

/* wamit_rows.c. The caller frees the rows, even after a failure. */
fh_status fh_read_wamit_rows(const reading *of, wamit_file *file);

/* The different frequencies and headings of the rows, but for those of the limits. */
fh_status fh_find_wamit_grid(const reading *of, const wamit_file *file, fh_wave_grid *grid);
size_t fh_wamit_frequency_index(const reading *of, const fh_wave_grid *grid, double period);
size_t fh_wamit_heading_index(const fh_wave_grid *grid, double degrees);

/* A table of values that are all marked as missing; or null, if it is too large. */
fh_complex *fh_allocate_wamit_table(const reading *of, const wamit_file *file, size_t count);

/* WAMIT leaves out what is zero by symmetry. This sets what is missing to zero, unless the values
 * beside it show that a row was lost. The table has `blocks` of frequencies, with `width` values at
 * each. */
fh_status fh_fill_wamit_gaps(const reading *of, const wamit_file *file, const fh_wave_grid *grid,
                             size_t blocks, size_t width, fh_complex *table);

/* wamit.c. It leaves everything in WAMIT's axes and units, but with the time factor exp(-iwt). */
fh_status fh_read_wamit(const reading *of);
fh_status fh_read_wamit_table(const reading *of, const wamit_file *file, fh_wave_table *table);

/* wamit_qtf.c */
fh_status fh_read_wamit_qtf(const reading *of, const wamit_file *file);

/* self_checks.c. The second and third need the first. */
fh_status fh_find_mode_scales(const reading *of);
bool fh_runs_backwards(const fh_hydro_data *data);
void fh_choose_infinite_limit(const reading *of, double *under_minus_one, double *under_zero);
void fh_check_hydro_data(const reading *of);

#endif
