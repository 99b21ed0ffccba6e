/* What the sources of the hydrodynamic load share. */
#ifndef SDK_HYDRO_LOAD_H
#define SDK_HYDRO_LOAD_H

#include "../body/group.h"
#include "combine.h"

#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/mechanics/hydrodynamics.h>
#include <internal/hydro_data.h>

enum { NO_SECOND_ORDER, NEWMAN, FULL_QTF };
enum { AT_SLOW, AT_REST };

/* The extras, in north, east and down. The damping is what a velocity north, and then one east,
 * adds to the two level forces and the yaw moment. */
enum { FIRST_ORDER = 0, SECOND_ORDER = 6, DRIFT_DAMPING = 12, EXTRAS = 18 };

/* The filter has three states for each of north, east and heading. The memory holds six for each of
 * the fit's poles, and then the filter's. */
enum { FILTER_POLES = 3, FILTER_WIDTH = 3 };

/* A heading at which a table has values: its own, or another's mirrored or turned. */
typedef struct bearing {
    double angle; /* From the bow, from 0 to below a turn. */
    size_t source;
    double signs[2]; /* Of forward and of starboard. */
    double turn;
    bool is_last; /* Before a gap with no values. */
} bearing;

typedef struct compass {
    size_t count;
    bearing *each; /* By rising angle. */
    bool has_gaps;
} compass;

/* An angle lies `part` of the way from one bearing to the next. */
typedef struct sector {
    size_t from, to;
    double part;
} sector;

/* The sea's waves, shared out among the bearings and frequencies of a table. */
typedef struct wave_bins {
    const fh_wave_grid *grid; /* Null if the table is not used. */
    compass compass;
    size_t *lower;      /* For each wave, the frequency below it, */
    double (*parts)[2]; /* and its parts in that and the next. */
    size_t first, end;  /* The frequencies that any wave has a part in. */
    /* For each source and frequency: what moves the files' phases from their global origin to the
     * body. */
    fh_complex *shifts;

    fh_complex *sums; /* For each bearing and frequency: amplitude times exp(i angle). */
    size_t *used;     /* The bearings that have sums, in the order of their first wave. */
    bool *is_used;
    size_t used_count;
} wave_bins;

/* At a bearing and frequency, in the body's level axes: the mean load, and how its surge, sway and
 * yaw change with the velocity along and across the wave. */
typedef struct drift_terms {
    fh_vec6 mean;
    fh_vec3 along, across, with_current;
} drift_terms;

typedef struct fh_hydro_load {
    const fh_hydrodynamics *given;
    const fh_body *body;
    fh_displacement at_rest;
    fh_hydro_data data;
    fh_radiation_fit fit;
    row_combiner *combine;
    size_t first_mode;
    int second_order;
    bool stiffness_has_weight, has_drift_damping;
    fh_vec3 offset; /* Of the files' origin from their global one, in the body's axes. */

    /* hydrostatics.c */
    fh_vec3 pivot;           /* In the body's axes; see fh_files_origin. */
    double drop;             /* How far that lies below the files' origin. */
    fh_vec3 buoyancy_moment; /* The volume times its centre's level distance from the pivot. */
    fh_mat3 stiffness; /* In heave, roll and pitch about the pivot, over a cubic metre's weight. */

    /* memory.c. The masses are for this sea's density. */
    fh_state memory;
    fh_group group;
    fh_pole filter[FILTER_POLES];
    double *added_mass; /* Of all the bodies. */
    double *by_state;   /* For each state of the radiation, its load on every mode. */
    double *by_pole;    /* For each pole and each mode, its residues for this body's six. */
    double *weights, *of_drives; /* For each pole. */
    fh_mat6 own_mass;
    double *loads, *step_matrix, *step_loads;
    double
        *free_changes;   /* Of the memory's rates in the step in hand, if the acceleration stays. */
    fh_vec3 centripetal; /* Of the pivot, in the body's axes. */
    fh_mat3 rotation;

    /* wave_loads.c */
    const fh_sea *sea;
    wave_bins of_excitation, of_qtf, of_drift;
    drift_terms *drift_terms;
    fh_vec3 current;
    double fastest; /* The speed up to which the drift load follows a straight line. */
    bool is_spread;
    double *phasors;
    size_t phasor_room;
    fh_complex *products; /* Room for the QTF's, as is the next. */
    double *qtf_room;

    double *wave_load, *second_order_load; /* Outputs. */
    double *own_origin;                    /* On a channel; see review_placement. */
    const double *origins;
    size_t prepared_for; /* The number of waves. */
    uint32_t told;       /* Of what, in this run. */
} hydro_load;

static inline bool has_waves(const hydro_load *of) {
    return of->sea->waves.count > 0;
}

/* Where linear theory has the files' origin, in the body's axes. It hangs plumb from the pivot,
 * which is in the still surface, or for a hull under water at the depth of its centre of buoyancy.
 * A lever that tilted would give loads of the second order that come from the choice of origin
 * alone, and can upset a hull. */
static inline fh_vec3 fh_files_origin(const hydro_load *of, const fh_motion *body) {
    return fh_minus(of->pivot, fh_scaled(of->drop, body->rotation.z));
}

static inline fh_complex times(fh_complex a, fh_complex b) {
    return (fh_complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* Where the files' origin is, and the heading. */
typedef struct pose {
    fh_vec3 place;
    double heading;
} pose;

/* compass.c */
fh_status fh_make_compasses(fh_context *context, hydro_load *load);
sector fh_sector_of(const compass *of, double angle);
fh_vec6 fh_load_at_bearing(const bearing *at, fh_vec6 load); /* From its source's. */

/* hydrostatics.c */
void fh_prepare_hydrostatics(hydro_load *load);
fh_vec3 fh_displacement_from_rest(const hydro_load *load,
                                  const fh_motion *body); /* Heave, roll and pitch. */
void fh_add_hydrostatics(const hydro_load *load, const fh_motion *body, fh_dynamics *to);
void fh_add_hydrostatic_stiffness(const hydro_load *load, const fh_motion *body, fh_mat6 *to);

/* memory.c */
fh_status fh_create_memory(fh_context *context, hydro_load *load);
fh_mode fh_prepare_memory(hydro_load *load); /* Gives a bound on its modes. */
void fh_initialize_memory(fh_context *context, void *self, const fh_motion *body);
pose fh_slow_pose(const hydro_load *load, const fh_motion *body, double ahead);
void fh_add_radiation(hydro_load *load, const fh_motion *body, fh_dynamics *to);
void fh_bound_radiation(const hydro_load *load, fh_mat6 *stiffness);
void fh_follow_memory(void *self, fh_vec6 acceleration);
void fh_condense_memory(void *self, const fh_implicit_step *step, fh_dynamics *to);
void fh_expand_memory(void *self, const fh_implicit_step *step, fh_vec6 change);

/* bins.c */
double fh_wave_number(double frequency, double depth, double gravity);
double fh_mean_frequency(const fh_waves *of);
fh_status fh_prepare_bins(fh_context *context, const hydro_load *load, wave_bins *bins,
                          bool holds_above);
void fh_fill_bins(const hydro_load *load, wave_bins *bins, double heading);

/* wave_loads.c */
fh_status fh_prepare_wave_loads(fh_context *context, hydro_load *load);
pose fh_wave_pose(const hydro_load *load, const fh_motion *body, double ahead);
void fh_find_wave_loads(fh_context *context, void *self, const fh_motion *body, double ahead,
                        double *extras);

/* drift.c */
fh_status fh_prepare_drift_terms(fh_context *context, hydro_load *load);
void fh_add_drift(const hydro_load *load, double heading, double *extras);
fh_vec6 fh_second_order_load(const hydro_load *load, const fh_motion *body, const double *extras);

/* sea_checks.c */
void fh_check_data_against_sea(fh_context *context, hydro_load *load);
void fh_check_headings(fh_context *context, hydro_load *load, double heading, bool is_start);

/* Whether this is the first time in the run that the load has this to say. */
enum { TOLD_FIRST_HEADINGS = 1, TOLD_SECOND_HEADINGS = 2, TOLD_COARSE = 4, TOLD_FAR = 8 };
static inline bool is_news(hydro_load *load, uint32_t what) {
    const bool is_new = !(load->told & what);
    load->told |= what;
    return is_new;
}

#endif
