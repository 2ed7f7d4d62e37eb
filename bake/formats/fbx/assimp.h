/// Calling assimp on a file that may be malformed.
#ifndef AMBLE_FORMATS_FBX_ASSIMP_H
#define AMBLE_FORMATS_FBX_ASSIMP_H

#include "base/error.h"
#include "core/support/bytes.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

/// The file's scene with its faces as triangles, or NULL. Free it with aiReleaseImport.
const struct aiScene *assimp_import_fbx(Bytes file, amble_error *error);

#endif
