/* Text with places for numbers, as the shapes FH_READOUT and FH_PANEL hold: "Warp {:.1f} kN".
 *
 * A place is {} or {:[+][width][.precision][f|e|g]}, as in Python and C++, with at most two digits
 * in each number. {{ and }} are the braces themselves. */
#ifndef FHSIM_READOUT_H
#define FHSIM_READOUT_H

#include <fhsim/context.h>

/* The number of places, or FH_NONE if a brace is neither doubled nor part of one. */
FH_SDK size_t fh_count_places(const char *text);

/* Writes the text with one of `values` in each place, cut to `size` bytes. */
FH_SDK void fh_fill_places(char *filled, size_t size, const char *text, const double *values);

/* A user's text with its braces doubled, so that it stays text. It is from fh_allocate, or null. */
FH_SDK const char *fh_without_places(fh_context *context, const char *text);

#endif
