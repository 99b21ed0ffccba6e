#include "variables.h"

#include <fhsim/log.h>
#include <internal/hydro_data.h>

#include <netcdf.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIMENSIONS = 16 };

typedef struct shape {
    int id, count;
    int dimensions[MOST_DIMENSIONS];
    size_t lengths[MOST_DIMENSIONS];
} shape;

static fh_status check(const dataset *of, const char *name, int status) {
    if (status != NC_NOERR) {
        return fail_dataset(of, "cannot read '%s': %s", name, nc_strerror(status));
    }
    return FH_OK;
}

bool has_variable(const dataset *of, const char *name) {
    int id;
    return nc_inq_varid(of->id, name, &id) == NC_NOERR;
}

static fh_status find_shape(const dataset *of, const char *name, shape *found) {
    if (nc_inq_varid(of->id, name, &found->id) != NC_NOERR) {
        return fail_dataset(of,
                            "there is no variable '%s', so this is not a dataset of Capytaine's "
                            "with radiation problems",
                            name);
    }
    FH_TRY(check(of, name, nc_inq_varndims(of->id, found->id, &found->count)));
    FH_TRY(check(of, name,
                 found->count <= MOST_DIMENSIONS
                     ? nc_inq_vardimid(of->id, found->id, found->dimensions)
                     : NC_EMAXDIMS));
    for (int i = 0; i < found->count; i++) {
        FH_TRY(check(of, name, nc_inq_dimlen(of->id, found->dimensions[i], &found->lengths[i])));
    }
    return FH_OK;
}

/* An axis that the variable does not lie along, as when one heading was selected, has length 1. */
static fh_status match_axes(const dataset *of, const char *name, const shape *own,
                            const char *const *axes, variable *read, size_t *total) {
    int dimensions[MOST_AXES];
    size_t count = 0;
    for (; axes[count]; count++) {
        shape axis;
        FH_TRY(find_shape(of, axes[count], &axis));
        dimensions[count] = axis.count > 0 ? axis.dimensions[0] : -1;
        read->lengths[count] = 1;
    }
    *total = 1;
    for (int i = own->count; i-- > 0;) {
        size_t axis = 0;
        while (axis < count && dimensions[axis] != own->dimensions[i]) {
            axis++;
        }
        if (axis < count) {
            read->lengths[axis] = own->lengths[i];
            read->strides[axis] = *total;
        } else if (own->lengths[i] != 1) {
            char dimension[NC_MAX_NAME + 1];
            FH_TRY(check(of, name, nc_inq_dimname(of->id, own->dimensions[i], dimension)));
            return fail_dataset(of,
                                "'%s' has %zu values of '%s'; select one before saving the dataset",
                                name, own->lengths[i], dimension);
        }
        if (own->lengths[i] == 0 || own->lengths[i] > 2 * FH_MOST_HYDRO_VALUES / *total) {
            return fail_dataset(of, "'%s' must have from 1 to %d numbers", name,
                                2 * FH_MOST_HYDRO_VALUES);
        }
        *total *= own->lengths[i];
    }
    return FH_OK;
}

fh_status read_variable(const dataset *of, const char *name, const char *const *axes,
                        variable *read) {
    shape own;
    size_t total;
    free(read->values);
    *read = (variable){0};
    FH_TRY(find_shape(of, name, &own));
    FH_TRY(match_axes(of, name, &own, axes, read, &total));
    read->values = calloc(total, sizeof(double));
    return check(of, name,
                 read->values ? nc_get_var_double(of->id, own.id, read->values) : NC_ENOMEM);
}

fh_status read_scalar(const dataset *of, const char *name, double otherwise, double *value) {
    *value = otherwise;
    if (!has_variable(of, name)) {
        return FH_OK;
    }
    variable read = {0};
    const fh_status status = read_variable(of, name, (const char *const[]){NULL}, &read);
    if (status == FH_OK) {
        *value = *read.values;
    }
    free(read.values);
    return status;
}

/* HDF5 files have strings, and classic ones rows of characters. */
fh_status read_labels(const dataset *of, const char *name, label *labels, size_t room,
                      size_t *count) {
    shape own;
    nc_type type;
    FH_TRY(find_shape(of, name, &own));
    FH_TRY(check(of, name, nc_inq_vartype(of->id, own.id, &type)));
    if (own.count != (type == NC_STRING ? 1 : 2) || own.lengths[0] > room ||
        (own.count == 2 && own.lengths[1] >= LONGEST_LABEL)) {
        return fail_dataset(of, "'%s' must be a list of at most %zu names", name, room);
    }
    *count = own.lengths[0];
    for (size_t i = 0; i < *count; i++) {
        if (type == NC_STRING) {
            char *text = NULL;
            FH_TRY(check(of, name, nc_get_var1_string(of->id, own.id, &i, &text)));
            snprintf(labels[i], sizeof *labels, "%s", text ? text : "");
            nc_free_string(1, &text);
        } else {
            FH_TRY(check(of, name,
                         nc_get_vara_text(of->id, own.id, (size_t[]){i, 0},
                                          (size_t[]){1, own.lengths[1]}, labels[i])));
            labels[i][own.lengths[1]] = '\0';
        }
    }
    return FH_OK;
}
