/* A hull's coefficients from a panel method, as WAMIT's files or Capytaine's NetCDF hold them, and
 * the fit of its radiation. To load a body with them, see <fhsim/mechanics/hydrodynamics.h>.
 *
 * Each body has six modes: forward, starboard and down at the files' origin, and the turns about
 * those. Masses and damping are divided by the water's density, and stiffness and wave loads by the
 * density times gravity. Matrices go row after row. All memory is the context's, and each function
 * logs its failure. */
#ifndef FHSIM_INTERNAL_HYDRO_DATA_H
#define FHSIM_INTERNAL_HYDRO_DATA_H

#include <fhsim/context.h>

/* What a set of files may hold. */
enum {
    FH_MOST_HYDRO_MODES = 72,
    FH_MOST_HYDRO_FREQUENCIES = 2000,
    FH_MOST_HYDRO_HEADINGS = 720,
    FH_MOST_HYDRO_VALUES = 16000000 /* In one table. */
};

typedef struct fh_complex {
    double re, im;
} fh_complex;

/* The frequencies rise, in rad/s. A heading is where the waves travel towards, in radians from the
 * bow through starboard; they come in any order. The counts are 0 if the files lack the table. */
typedef struct fh_wave_grid {
    size_t frequency_count, heading_count;
    double *frequencies, *headings;
} fh_wave_grid;

typedef struct fh_wave_table {
    fh_wave_grid grid;
    fh_complex *values; /* For each heading, for each frequency, for each mode. */
} fh_wave_table;

/* A quadratic transfer function for difference frequencies, with both of its triangles. */
typedef struct fh_qtf {
    fh_wave_grid grid;
    /* For each first heading and each second: a value for each first frequency, each second and
     * each mode. Two different headings have null unless `is_crossed`. FH_PADDING more may be read.
     */
    fh_complex **pairs;
    bool is_crossed;
} fh_qtf;

typedef struct fh_hydro_data {
    const char *path; /* Of the .1 or the .nc. */
    size_t modes;
    size_t frequency_count;
    double *frequencies;
    double *added_mass, *damping; /* A symmetric matrix for each frequency. */
    double *infinite_added_mass;  /* Null if the files lack it, as for the next two. */
    double *stiffness;
    double *inertia; /* The mass matrix whose weight is in the stiffness. */
    bool is_netcdf;
    bool had_frequency_column; /* WAMIT's first column was taken as rad/s, and not as periods. */
    double depth;              /* NaN if the files do not say. */
    /* For each mode, the added mass beside which a change of that mode's matters; and whether it
     * makes waves at all, as a round body's yaw does not. */
    double *scales;
    bool *radiates;

    /* With waves a cos(angle) at the panel method's global origin, as in <fhsim/sea.h>: */
    fh_wave_table excitation; /* Re a X exp(i angle) */
    fh_wave_table drift; /* The mean a^2 Re T. It is the QTF's diagonal if there is no other. */
    fh_qtf qtf;          /* Re a1 a2 Q exp(i (angle1 - angle2)), over all ordered pairs. */
} fh_hydro_data;

typedef struct fh_hydro_source {
    const char *name;      /* As the user wrote it: WAMIT's files without their ending, or a .nc. */
    const char *attribute; /* Whose line the messages show; it may be null. */
    double wamit_length;   /* ULEN */
    double scale;          /* Of the lengths, by Froude's law; 1 for as they were computed. */
    bool skips_second_order;
} fh_hydro_source;

/* Reads the files, and checks them against themselves. */
FH_SDK fh_status fh_read_hydro_data(fh_context *context, const fh_hydro_source *source,
                                    fh_hydro_data *data);

/* One state of the radiation, for each mode. With a as that mode's acceleration,
 *
 *     rate = decay state + swing partner + gain a
 *
 * A complex pole is two states that are each other's partners. A real one is its own, with no
 * swing. */
typedef struct fh_pole {
    double decay, swing, gain;
    size_t partner;
} fh_pole;

/* The state of pole k for the acceleration exp(iwt). With d = iw - decay, it is
 * (d gain + swing times the partner's gain) / (d^2 + swing^2). */
static inline fh_complex fh_pole_response(const fh_pole *poles, size_t k, double frequency) {
    const fh_pole *pole = &poles[k];
    const fh_complex above = {pole->swing * poles[pole->partner].gain - pole->decay * pole->gain,
                              frequency * pole->gain};
    const fh_complex below = {pole->decay * pole->decay + pole->swing * pole->swing -
                                  frequency * frequency,
                              -2 * pole->decay * frequency};
    const double inverse = 1 / (below.re * below.re + below.im * below.im);
    const fh_complex state = {inverse * (above.re * below.re + above.im * below.im),
                              inverse * (above.im * below.re - above.re * below.im)};
    return state;
}

/* The water resists accelerations a with the load -(infinite_added_mass a + the sum of each pole's
 * residues times its states). That is stable and passive: no motion can draw energy from it. */
typedef struct fh_radiation_fit {
    size_t modes, order;
    fh_pole *poles;
    double *residues; /* A symmetric matrix for each pole. */
    double *infinite_added_mass;
    /* For each frequency of the data, the largest error of an entry of A - iB/w against the data's
     * `scales`; and the worst entry's root mean square, in which low frequencies weigh the most. */
    double *errors;
    double error;
} fh_radiation_fit;

/* It warns of a poor fit, and refuses a useless one. */
FH_SDK fh_status fh_fit_radiation(fh_context *context, const char *attribute,
                                  const fh_hydro_data *data, fh_radiation_fit *fit);

/* The fit's added mass A and damping B at one frequency, as A - iB/w. */
FH_SDK fh_complex fh_fitted_mass(const fh_radiation_fit *fit, double frequency, size_t row,
                                 size_t column);

#endif
