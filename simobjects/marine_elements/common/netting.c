#include "netting.h"

fh_status check_netting(fh_context *context, square_net *self) {
    fh_netting *given = &self->netting;
    const double knotless = given->twine_diameter / (1 - sqrt(1 - given->solidity));
    if (isnan(given->bar_length)) {
        given->bar_length = knotless;
    }
    if (given->bar_length < knotless / 1.5 || given->bar_length > 2.5 * knotless) {
        return fh_fail_at(context, "BarLength",
                          "this Solidity and TwineDiameter mean a BarLength of about %.3g m, not "
                          "%g m; it is from knot to knot, half of the stretched mesh",
                          knotless, given->bar_length);
    }
    if ((self->sinkers > 0) != (self->sinker_weight > 0)) {
        return fh_fail_at(context, self->sinkers ? "Sinkers" : "SinkerWeight",
                          "give both the number of Sinkers and the SinkerWeight of each");
    }
    fh_net_check_solidity(context, "Solidity", given->solidity);
    return FH_OK;
}

void hang_weight(fh_net *net, const fh_sheet *sheet, size_t row, double place, double weight) {
    const size_t before = (size_t)place;
    const double part = place - (double)before;
    fh_net_add_weight(net, fh_sheet_point(sheet, row, before), (1 - part) * weight);
    fh_net_add_weight(net, fh_sheet_point(sheet, row, before + 1), part * weight);
}

void weigh_edge(square_net *self, const fh_sheet *sheet, size_t row) {
    fh_net *net = &self->net;
    const size_t cells = sheet->columns - !sheet->is_ring, gaps = self->sinkers - !sheet->is_ring;
    for (size_t i = 0; i < self->sinkers; i++) {
        const double part = gaps > 0 ? (double)i / (double)gaps : 0.5;
        hang_weight(net, sheet, row, part * (double)cells, self->sinker_weight);
    }
    for (size_t column = 0; column < cells; column++) {
        const fh_vec3 span =
            fh_minus(fh_net_cut_position(net, fh_sheet_point(sheet, row, column + 1)),
                     fh_net_cut_position(net, fh_sheet_point(sheet, row, column)));
        hang_weight(net, sheet, row, (double)column + 0.5, self->chain_weight * fh_length(span));
    }
}
