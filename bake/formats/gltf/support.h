/// What a glTF may hold that is not read: it is refused if the result would be wrong, and otherwise noted.
#ifndef AMBLE_FORMATS_GLTF_SUPPORT_H
#define AMBLE_FORMATS_GLTF_SUPPORT_H

#include "formats/gltf/document.h"

/// Fails if the file requires an extension that is not read, and that could change geometry or motion.
bool gltf_check_extensions(const Gltf *gltf);

/// Notes the extensions, cameras and VRM features that the file has and that are left out.
void gltf_note_omissions(const Gltf *gltf);

/// Notes the features of one material that are left out.
void gltf_note_shading(const Gltf *gltf, const json_t *material);

#endif
