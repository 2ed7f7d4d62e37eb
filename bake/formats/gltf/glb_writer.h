/// Writing a scene as a binary glTF file.
#ifndef AMBLE_FORMATS_GLTF_GLB_WRITER_H
#define AMBLE_FORMATS_GLTF_GLB_WRITER_H

#include "core/scene/scene.h"

/// Writes the nodes, the mesh if it has parts, the animations and the spring bones. The scene must be in
/// metres with +Y up, and each channel's times must rise from zero or more. Nodes keep their indices; a few
/// may be added after them. With no mesh, the nodes that are marked as joints still get a skin, so that
/// editors see an armature.
bool glb_write(const char *path, const Scene *scene, amble_error *error);

typedef enum GlbOrigin {
    GLB_FOREIGN,   ///< Another program wrote it, or has changed it.
    GLB_UNCHECKED, ///< It is laid out as by release 1.0, which wrote no checksum.
    GLB_UNCHANGED,
} GlbOrigin;

GlbOrigin glb_origin(Bytes file);

/// Whether the name of the first node starts so, in a file that is not foreign. A zero must follow its bytes.
bool glb_starts_with_node(Bytes file, const char *name);

#endif
