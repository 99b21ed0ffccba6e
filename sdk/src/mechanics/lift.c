/* The lift and drag of a surface, from a table of coefficients. */
#include <fhsim/instance.h>
#include <fhsim/log.h>
#include <fhsim/mechanics/lift.h>
#include <fhsim/table.h>

#include <string.h>

enum { ANGLE, LIFT, DRAG, COLUMNS };

/* A table is searched row by row in each evaluation. This allows a row for each half degree. */
enum { MOST_ROWS = 1000 };

/* The drag of a flat plate that is about square: face on, and edge on. */
static const double face_drag = 1.2;
static const double edge_drag = 0.02;

/* Past an end of the table, its difference from the flat plate fades over this angle. That is about
 * the way from a door's first measured angle to no lift, and from a wing's stall to deep stall. */
static const double fading_angle = M_PI / 6;

/* The step of the difference that gives the lift's slope. It rounds off the table's kinks. */
static const double slope_step = 0.01;

static const double *row_of(const fh_polar *polar, size_t index) {
    return polar->table.values + COLUMNS * index;
}

static fh_status read_file(fh_context *context, fh_polar *polar) {
    static const fh_table_column columns[COLUMNS] = {
        {"angle|angle of attack|alpha|alfa|aoa", "rad", "deg", FH_COLUMN_RISING},
        {"CL|lift|lift coefficient", "", NULL, 0},
        {"CD|drag|drag coefficient", "", NULL, 0}};
    fh_problem problem;
    fh_table *read = fh_read_table(polar->file, columns, COLUMNS, &problem);
    if (!read) {
        return fh_fail_at(context, "CoefficientFile", "%s", problem.text);
    }
    double *values = fh_allocate(context, read->rows * COLUMNS, sizeof *values);
    if (values) {
        memcpy(values, read->values, read->rows * COLUMNS * sizeof *values);
        polar->table = (fh_matrix){read->rows, COLUMNS, values};
    }
    fh_free_table(read);
    return values ? FH_OK : FH_FAIL;
}

static fh_status check_row(fh_context *context, const fh_polar *polar, const char *name,
                           size_t index) {
    const double *row = row_of(polar, index);
    if (fabs(row[ANGLE]) > M_PI * (1 + 1e-3)) {
        return fh_fail_at(context, name,
                          "row %zu of %s has the angle %g rad, which is past half a turn; write "
                          "30 degrees in a scenario as rad(30)",
                          index + 1, name, row[ANGLE]);
    }
    if (index > 0 && row[ANGLE] <= row_of(polar, index - 1)[ANGLE]) {
        return fh_fail_at(context, name, "the angles of %s must rise, but that of row %zu does not",
                          name, index + 1);
    }
    if (row[DRAG] < 0) {
        return fh_fail_at(context, name,
                          "row %zu of %s has the drag coefficient %g, which cannot be below 0",
                          index + 1, name, row[DRAG]);
    }
    return FH_OK;
}

fh_status fh_read_polar(fh_context *context, fh_polar *polar, const char *name) {
    if (polar->file && polar->table.rows > 0) {
        return fh_fail_at(context, name, "give %s or CoefficientFile, not both", name);
    }
    if (polar->file) {
        name = "CoefficientFile";
        FH_TRY(read_file(context, polar));
    }
    const size_t rows = polar->table.rows;
    if (rows > 0 && polar->table.columns != COLUMNS) {
        return fh_fail_at(context, name,
                          "%s needs rows of the angle of attack, CL and CD, such as "
                          "\"rad(30), 1.2, 0.77; rad(35), 1.04, 0.79\"",
                          name);
    }
    if (rows > MOST_ROWS) {
        return fh_fail_at(context, name, "%s has %zu rows, and may have at most %d", name, rows,
                          MOST_ROWS);
    }
    for (size_t i = 0; i < rows; i++) {
        FH_TRY(check_row(context, polar, name, i));
    }
    polar->is_mirrored = rows > 0 && row_of(polar, 0)[ANGLE] == 0 && row_of(polar, 0)[LIFT] == 0;
    return FH_OK;
}

/* A stalled plate's force is along its normal, and follows the sine as in Hoerner's fit. */
static fh_foil_coefficients of_flat_plate(double angle) {
    const double sine = sin(angle);
    const double normal = face_drag * sine / (0.56 + 0.44 * fabs(sine));
    return (fh_foil_coefficients){normal * cos(angle), normal * sine + edge_drag};
}

/* Adds what is left of an end row's difference from the flat plate, at this distance from it. */
static void add_faded(fh_foil_coefficients *to, const double *end, double distance, double reach) {
    if (distance < reach) {
        const fh_foil_coefficients plate = of_flat_plate(end[ANGLE]);
        const double part = (1 + cos(M_PI * distance / reach)) / 2;
        to->lift += part * (end[LIFT] - plate.lift);
        to->drag += part * (end[DRAG] - plate.drag);
    }
}

/* The angle lies in the gap from the last row round to the first. Where the gap is narrow, the two
 * rows fade into each other. */
static fh_foil_coefficients beyond_table(const fh_polar *polar, double angle) {
    const double *last = row_of(polar, polar->table.rows - 1);
    const double mirrored[COLUMNS] = {-last[ANGLE], -last[LIFT], last[DRAG]};
    const double *first = polar->is_mirrored ? mirrored : row_of(polar, 0);
    const double gap = 2 * M_PI - (last[ANGLE] - first[ANGLE]);
    const double past = angle - last[ANGLE] + (angle < first[ANGLE] ? 2 * M_PI : 0);
    fh_foil_coefficients found = of_flat_plate(angle);
    add_faded(&found, last, past, fmin(fading_angle, gap));
    add_faded(&found, first, gap - past, fmin(fading_angle, gap));
    found.drag = fmax(found.drag, 0);
    return found;
}

fh_foil_coefficients fh_polar_at(const fh_polar *polar, double angle) {
    if (polar->table.rows == 0) {
        return of_flat_plate(angle);
    }
    const double sign = polar->is_mirrored && angle < 0 ? -1 : 1, sought = sign * angle;
    const double *row = row_of(polar, 0), *last = row_of(polar, polar->table.rows - 1);
    if (!(sought >= row[ANGLE] && sought <= last[ANGLE])) {
        return beyond_table(polar, angle);
    }
    if (row == last) {
        return (fh_foil_coefficients){row[LIFT], row[DRAG]};
    }
    while (row[COLUMNS + ANGLE] < sought) {
        row += COLUMNS;
    }
    const double *next = row + COLUMNS;
    const double part = (sought - row[ANGLE]) / (next[ANGLE] - row[ANGLE]);
    return (fh_foil_coefficients){sign * (row[LIFT] + part * (next[LIFT] - row[LIFT])),
                                  row[DRAG] + part * (next[DRAG] - row[DRAG])};
}

/* By the independence principle, the flow across the span sets the angle of attack and the lift.
 * The drag is along the whole flow. */
fh_foil_load fh_load_on_foil(const fh_foil *foil, double density, fh_vec3 flow) {
    const fh_vec3 span = fh_cross(foil->forward, foil->normal);
    const double head_on = -fh_dot(flow, foil->forward), across = fh_dot(flow, foil->normal);
    const double speed = hypot(head_on, across), along_span = fabs(fh_dot(flow, span));
    const double angle = speed > 0 ? atan2(across, head_on) : 0;
    const fh_foil_coefficients here = fh_polar_at(foil->polar, angle);
    const double half = density * foil->area / 2;

    /* `turned` is the flow across the span, turned a quarter towards the lift. */
    const fh_vec3 turned = fh_cross(flow, span);
    const double resistance = half * (here.drag * speed + edge_drag * along_span);
    fh_foil_load found = {
        angle, half * here.lift * speed * speed, resistance * fh_length(flow),
        fh_plus(fh_scaled(half * here.lift * speed, turned), fh_scaled(resistance, flow)),
        fh_diagonal(resistance)};

    /* Drag resists twice as much along the flow, and lift by its slope across it, until it stalls.
     */
    const double further = fh_polar_at(foil->polar, remainder(angle + slope_step, 2 * M_PI)).lift;
    const double slope = fmax((further - here.lift) / slope_step, 0);
    const fh_vec3 downstream = fh_direction(flow), lifting = fh_direction(turned);
    found.damping =
        fh_mat3_plus(fh_mat3_plus(found.damping, resistance, fh_outer(downstream, downstream)),
                     half * speed * slope, fh_outer(lifting, lifting));
    return found;
}

double fh_foil_damping_bound(const fh_foil *foil, double density, double speed) {
    /* A thin wing's lift slope, unless the table is steeper. */
    double slope = 2 * M_PI, drag = face_drag;
    for (size_t i = 1; i < foil->polar->table.rows; i++) {
        const double *row = row_of(foil->polar, i), *before = row - COLUMNS;
        slope = fmax(slope, (row[LIFT] - before[LIFT]) / (row[ANGLE] - before[ANGLE]));
        drag = fmax(drag, row[DRAG]);
    }
    return density * foil->area / 2 * speed * fmax(slope, 2 * drag);
}

/* Pabst's formula (recalled). It is the strip's pi/4 width^2 length for a long plate. */
double fh_plate_added_mass(double density, double length, double width) {
    const double area = length * width, diagonal = hypot(length, width);
    return density * M_PI / 4 * area * area / diagonal * (1 - 0.425 * area / (diagonal * diagonal));
}
