/// The materials and textures of an FBX file, as assimp gives them.
#ifndef AMBLE_FORMATS_FBX_MATERIAL_H
#define AMBLE_FORMATS_FBX_MATERIAL_H

#include "formats/common/mesh_builder.h"
#include "formats/common/uri.h"
#include "formats/fbx/assimp.h"
#include "formats/fbx/reader.h"

#include <jansson.h>

typedef struct FbxMaterials {
    const FbxReader *fbx;
    const struct aiScene *source;
    Folder folder;
    MeshBuilder *builder;
    json_t *images; ///< A hash table from a texture's name to its image, or NO_IMAGE.
} FbxMaterials;

/// Gives each of a mesh's vertices the coordinates that its texture uses.
void fbx_read_uvs(const FbxMaterials *reader, const struct aiMesh *mesh, Vertex *vertices);

/// Gives a piece the colour, texture and alpha of its mesh, and notes what it leaves out.
void fbx_read_material(FbxMaterials *reader, const struct aiMesh *mesh, Piece *piece);

#endif
