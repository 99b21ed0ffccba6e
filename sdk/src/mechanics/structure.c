#include <fhsim/bus.h>
#include <fhsim/mechanics/structure.h>

size_t fh_state_roles_of(fh_context *object, fh_state_role roles[FH_MAX_STATE_ROLES]) {
    const fh_structure *table = fh_extension_of(object, FH_STRUCTURE);
    const size_t count = table && table->list_roles ? table->list_roles(object, roles) : 0;
    return count < FH_MAX_STATE_ROLES ? count : FH_MAX_STATE_ROLES;
}

bool fh_has_state_role(fh_context *object, fh_state_role_kind kind) {
    fh_state_role roles[FH_MAX_STATE_ROLES];
    const size_t count = fh_state_roles_of(object, roles);
    for (size_t i = 0; i < count; i++) {
        if (roles[i].kind == kind) {
            return true;
        }
    }
    return false;
}
