/// A glTF's materials, textures and images.
#ifndef AMBLE_FORMATS_GLTF_MATERIAL_H
#define AMBLE_FORMATS_GLTF_MATERIAL_H

#include "formats/common/mesh_builder.h"
#include "formats/gltf/document.h"

typedef struct MaterialReader {
    Gltf *gltf;
    MeshBuilder *builder;
    struct ImageSlot *images; ///< Each is loaded when first needed.
    bool *noted;              ///< For each material, whether what it loses has been noted.
} MaterialReader;

/// What a material asks of a primitive's attributes.
typedef struct AttributeUse {
    const json_t *texture; ///< The base colour's "textureInfo", which names its coordinates; or NULL.
    bool takes_colors;
} AttributeUse;

MaterialReader material_reader_start(Gltf *gltf, MeshBuilder *builder);

/// Gives a piece the colour, the image and the Material of a primitive.
bool gltf_read_material(MaterialReader *reader, const json_t *primitive, Piece *piece, AttributeUse *use);

#endif
