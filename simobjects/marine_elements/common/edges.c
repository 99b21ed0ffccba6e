#include "edges.h"

#include <fhsim/names.h>

#include <stdio.h>
#include <string.h>

enum { MOST_PIECES = 200 };

static const char spaces[] = " \t\r\n";

const fh_net_panel *find_panel(fh_context *context, const panel_list *panels, const char *attribute,
                               const char *name, size_t length) {
    char wanted[100];
    snprintf(wanted, sizeof wanted, "%.*s", length < 99 ? (int)length : 99, name);
    fh_suggestion suggestion = {.wanted = wanted};
    for (size_t i = 0; i < panels->count; i++) {
        if (fh_is_name(name, length, panels->each[i].name)) {
            return &panels->each[i].panel;
        }
        fh_suggest(&suggestion, panels->each[i].name);
    }
    (void)fh_fail_at(context, attribute, "%s names '%s', which is no panel%s", attribute, wanted,
                     suggestion.hint);
    return NULL;
}

static fh_status refuse_form(fh_context *context, const char *attribute, const char *at) {
    return fh_fail_at(context, attribute,
                      "%s cannot be read at '%.30s'; an edge is written as in \"-wing.Right, "
                      "belly.Front[47:79]\", with Front, Aft, Left or Right",
                      attribute, at);
}

/* `text` is at the opening bracket, and is left after the closing one. */
static fh_status read_part(fh_context *context, const char *attribute, const char **text,
                           fh_net_edge_piece *piece) {
    const fh_net_panel *panel = piece->panel;
    const double sizes[] = {panel->front, panel->aft, panel->length, panel->length};
    double *const ends[2] = {&piece->from, &piece->to};
    for (size_t i = 0; i < 2; i++) {
        const char *number = *text + 1;
        const size_t length = strcspn(number, ":],");
        fh_problem problem;
        if (number[length] != ":]"[i] ||
            !fh_read_number(context, number, length, ends[i], &problem)) {
            return refuse_form(context, attribute, *text);
        }
        if (*ends[i] < 0 || *ends[i] > sizes[piece->side]) {
            return fh_fail_at(context, attribute, "%s names mesh %g of a side that has %g",
                              attribute, *ends[i], sizes[piece->side]);
        }
        *ends[i] /= sizes[piece->side];
        *text = number + length;
    }
    ++*text;
    return FH_OK;
}

static fh_status read_piece(fh_context *context, const panel_list *panels, const char *attribute,
                            const char **text, fh_net_edge_piece *piece) {
    static const char *const sides[] = {"Front", "Aft", "Left", "Right"};
    const char *at = *text + strspn(*text, spaces);
    const bool is_backwards = *at == '-';
    at += is_backwards;
    const size_t length = strcspn(at, ".,");
    if (at[length] != '.') {
        return refuse_form(context, attribute, at);
    }
    *piece =
        (fh_net_edge_piece){find_panel(context, panels, attribute, at, length), FH_NET_FRONT, 0, 1};
    if (!piece->panel) {
        return FH_FAIL;
    }
    at += length + 1;
    const size_t letters = strcspn(at, "[, \t\r\n");
    size_t side = 0;
    while (side < FH_LENGTH(sides) && !fh_is_name(at, letters, sides[side])) {
        side++;
    }
    if (side == FH_LENGTH(sides)) {
        return refuse_form(context, attribute, at);
    }
    piece->side = (fh_net_side)side;
    at += letters + strspn(at + letters, spaces);
    if (*at == '[') {
        FH_TRY(read_part(context, attribute, &at, piece));
    }
    if (is_backwards) {
        *piece = (fh_net_edge_piece){piece->panel, piece->side, piece->to, piece->from};
    }
    *text = at + strspn(at, spaces);
    return FH_OK;
}

fh_status read_edge(fh_context *context, const panel_list *panels, const char *attribute,
                    const char *text, fh_net_edge *edge) {
    fh_net_edge_piece pieces[MOST_PIECES];
    size_t count = 0;
    do {
        if (count == MOST_PIECES) {
            return fh_fail_at(context, attribute, "%s has more than the limit of %d pieces",
                              attribute, MOST_PIECES);
        }
        FH_TRY(read_piece(context, panels, attribute, &text, &pieces[count++]));
        if (*text && *text != ',') {
            return refuse_form(context, attribute, text);
        }
    } while (*text++);
    FH_TRY(fh_net_make_edge(context, pieces, count, edge));
    if (edge->metres[edge->count - 1] == 0) {
        return fh_fail_at(context, attribute,
                          "%s is shorter than a cell; give its panel more cells", attribute);
    }
    return FH_OK;
}
