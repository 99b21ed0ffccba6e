/* What the SDK's body, strand and net need of attachment points, beyond the public header. */
#ifndef SDK_MECHANICS_ATTACHMENTS_H
#define SDK_MECHANICS_ATTACHMENTS_H

#include <fhsim/mechanics/frame.h>

/* In `create`: one connector. The point `bow` gets the ports Position_bow, AttachedForce_bow and so
 * on. `place` fills its position and velocity; `orient` fills the rest, and is null for a point. */
fh_status fh_declare_attachment(fh_context *context, fh_attachment *point, const char *name,
                                fh_callback place, fh_callback orient);

/* For `prepare`, given the inverse of the body's mass about its origin, and its moments of inertia.
 */
void fh_weigh_attachments(const fh_attachments *points, const fh_mat6 *inverse_mass,
                          fh_mat3 inertia);

/* A bound on the modes that the attached elements give a body whose mass has this inverse. */
fh_mode fh_attached_mode(const fh_attachments *points, const fh_mat6 *inverse_mass);

/* As fh_check_placement, for all the points together. */
void fh_check_attachments(fh_context *context, const fh_attachments *points,
                          const fh_state *position, size_t width, double mass);

#endif
