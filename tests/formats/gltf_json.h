/// glTF files that tests put together as JSON. Their text is spelt with single quotes, and their buffers go
/// in the scratch folder.
#ifndef AMBLE_TESTS_FORMATS_GLTF_JSON_H
#define AMBLE_TESTS_FORMATS_GLTF_JSON_H

#include "formats/sample.h"

#include <jansson.h>

/// One node with one mesh: a unit square in the XY plane that faces +Z, with no normals and no material.
json_t *gltf_json_square(Arena *arena);

/// A scene as the GLB writer gives it.
json_t *gltf_json_of_scene(Arena *arena, const Scene *scene);

/// The entry of a top-level list, and the first mesh's first primitive.
json_t *gltf_json_entry(const json_t *gltf, const char *list, int index);
json_t *gltf_json_primitive(const json_t *gltf);

/// Adds members to an object, and to the objects within it. The text is a format.
void gltf_json_merge(json_t *object, const char *format, ...);

/// Adds an accessor, and gives its index.
int gltf_json_floats(Arena *arena, json_t *gltf, const float *floats, int width, int count);

/// These release the JSON. The first gives the file's path, and the last the message that refuses it.
const char *gltf_json_save(Arena *arena, json_t *gltf, const char *name);
Scene gltf_json_read(Arena *arena, json_t *gltf);
const char *gltf_json_refusal(Arena *arena, json_t *gltf);

/// A PNG of one pixel, which is white and has no alpha.
#define CLEAR_IMAGE                                                                           \
    "{'uri': 'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4" \
    "2mP4//8/AwAI/AL+eMSysAAAAABJRU5ErkJggg=='}"

#endif
