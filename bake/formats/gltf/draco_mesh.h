/// Google's Draco decoder, which is C++, as C sees it.
#ifndef AMBLE_FORMATS_GLTF_DRACO_MESH_H
#define AMBLE_FORMATS_GLTF_DRACO_MESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

/// The triangles that a stream says it holds, without decoding it. False unless it is a mesh in version 2.2
/// or later of the format, as glTF requires.
bool draco_declared_triangles(const unsigned char *data, size_t size, uint32_t *count);

/// NULL if the stream is damaged.
DracoMesh *draco_mesh_decode(const unsigned char *data, size_t size);
void draco_mesh_free(DracoMesh *mesh);

size_t draco_mesh_vertex_count(const DracoMesh *mesh);
size_t draco_mesh_index_count(const DracoMesh *mesh);
void draco_mesh_read_indices(const DracoMesh *mesh, float *indices);

/// The numbers that an attribute has for each vertex, or 0 if there is none with that unique id.
int draco_mesh_attribute_width(const DracoMesh *mesh, uint32_t id);

/// Integers are given as they are, even if they stand for fractions.
bool draco_mesh_read_attribute(const DracoMesh *mesh, uint32_t id, float *numbers);

#ifdef __cplusplus
}
#endif

#endif
