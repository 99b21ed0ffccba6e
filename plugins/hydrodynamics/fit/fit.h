/* The fit of a hull's radiation by a stable and passive state space.
 *
 * What is fitted is the complex added mass H(iw) = A(w) - iB(w)/w, as
 *
 *     H(s) = A(infinity) + sum over the poles p of R / (s - p),    with the sum of the R zero.
 *
 * The memory's own transfer function, s (H - A(infinity)), then has the zero at s = 0 and the
 * relative degree of one that Perez and Fossen (2008) ask for. An error in H is one in a natural
 * period or a damping ratio alike at every frequency, which keeps a mooring's slow motions right.
 *
 * All entries share their poles, which poles.c finds. residues.c finds the symmetric matrices R,
 * and passivity.c moves them until the damping has no negative eigenvalue at any frequency. */
#ifndef HYDRODYNAMICS_FIT_H
#define HYDRODYNAMICS_FIT_H

#include <internal/hydro_data.h>

#include <math.h>

/* Of the poles that are free. Two real ones follow them; see samples.tail. */
enum { MOST_FREE_POLES = 48, MOST_POLES = MOST_FREE_POLES + 2 };

typedef struct sample {
    double frequency;
    double weights[2]; /* Of its real and its imaginary part. */
} sample;

/* The data, for the modes that radiate, and each divided by its modes' scales. */
typedef struct samples {
    size_t modes;
    size_t mode_numbers[FH_MOST_HYDRO_MODES];
    /* An entry is one of a triangle, row after row. Those off the diagonal are multiplied by the
     * root of 2, so that the sum of the entries' squares is the matrix's. */
    size_t entries;
    size_t count;
    size_t first_given, end_given; /* The samples before and after these only guide the fit. */
    sample *each;
    fh_complex *values; /* For each sample, its entries. */
    double middle;      /* The frequency that halves the integral of B/w. */
    double tail;        /* A frequency above the data's. The fixed poles are at minus these two. */
} samples;

typedef struct model {
    size_t order; /* Of the free poles. */
    fh_pole poles[MOST_POLES];
    /* One block from malloc, column after column. First comes the triangle R of the least squares.
     * Then comes a column for each entry, with its coordinates: R times its coefficients. A
     * distance between coordinates is the error that it makes. The same for the coefficients is
     * last. */
    double *numbers;
    /* Of the root mean square errors of the entries: the worst, and their sum. An entry that is
     * noisy does not hide from the sum what the others gain. */
    double error, total_error;
} model;

/* The basis has a function for each pole but the last, and then a constant. */
static inline size_t basis_size(const model *of) {
    return of->order + 2;
}

static inline double *coordinates_of(const model *of, size_t entry) {
    return of->numbers + (basis_size(of) + entry) * basis_size(of);
}

static inline double *coefficients_of(const samples *data, const model *of, size_t entry) {
    return coordinates_of(of, data->entries + entry);
}

/* Each function that gives a bool gives false if there is no memory. Where the numbers fail, the
 * model's error becomes infinite. */

/* poles.c. The states of `count` poles for a unit acceleration, and the model's poles for its
 * order. */
void respond(const fh_pole *poles, size_t count, double frequency, fh_complex *states);
bool find_poles(const samples *data, model *of);

/* residues.c. The last sets the coefficients and the error from the coordinates. */
void find_basis(const model *of, double frequency, fh_complex basis[MOST_POLES]);
bool find_residues(const samples *data, model *of);
void weigh_model(const samples *data, model *of);
double error_at(const samples *data, const model *of, size_t at); /* Of the worst entry. */

/* passivity.c */
bool make_passive(const samples *data, model *of);

#endif
