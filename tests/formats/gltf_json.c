#include "formats/gltf_json.h"

#include "formats/gltf/document.h"
#include "formats/gltf/glb_writer.h"

#include <stdarg.h>
#include <string.h>

json_t *gltf_json_entry(const json_t *gltf, const char *list, int index)
{
    return json_array_get(json_object_get(gltf, list), index);
}

json_t *gltf_json_primitive(const json_t *gltf)
{
    return gltf_json_entry(gltf_json_entry(gltf, "meshes", 0), "primitives", 0);
}

void gltf_json_merge(json_t *object, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    json_t *members = json_loads(text, 0, NULL);
    check_that(json_object_update_recursive(object, members) == 0, text, __FILE__, __LINE__);
    json_decref(members);
}

static int append(json_t *gltf, const char *list, json_t *entry)
{
    if (!json_object_get(gltf, list))
        json_object_set_new(gltf, list, json_array());
    json_array_append_new(json_object_get(gltf, list), entry);
    return (int)json_array_size(json_object_get(gltf, list)) - 1;
}

static int add_buffer(Arena *arena, json_t *gltf, Bytes bytes)
{
    static int count;
    const char *name = arena_format(arena, "%d.bin", count++);
    CHECK(file_write(scratch_path(arena, name), bytes, NULL));
    return append(gltf, "buffers", json_pack("{ss si}", "uri", name, "byteLength", (int)bytes.size));
}

int gltf_json_floats(Arena *arena, json_t *gltf, const float *floats, int width, int count)
{
    const Bytes bytes = {(const unsigned char *)floats, sizeof(float) * width * count};
    const int view =
        append(gltf, "bufferViews",
               json_pack("{si si}", "buffer", add_buffer(arena, gltf, bytes), "byteLength", (int)bytes.size));
    return append(gltf, "accessors",
                  json_pack("{si si ss si}", "bufferView", view, "componentType", COMPONENT_FLOAT, "type",
                            gltf_type_name(width), "count", count));
}

json_t *gltf_json_square(Arena *arena)
{
    json_t *gltf = json_object();
    gltf_json_merge(gltf, "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"
                          " 'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0}}]}]}");
    gltf_json_floats(arena, gltf, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3, 4);
    return gltf;
}

json_t *gltf_json_of_scene(Arena *arena, const Scene *scene)
{
    const char *path = scratch_path(arena, "draft.glb");
    CHECK(glb_write(path, scene, NULL));
    const Bytes file = read_whole(arena, path);
    const size_t start = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE;
    const size_t size = load_little_endian(file.data + GLB_HEADER_SIZE, 4);
    json_t *gltf = json_loadb((const char *)file.data + start, size, 0, NULL);
    json_object_del(gltf, "buffers");
    const size_t binary = start + size + GLB_CHUNK_HEADER_SIZE;
    if (binary < file.size)
        add_buffer(arena, gltf, (Bytes){file.data + binary, file.size - binary});
    return gltf;
}

const char *gltf_json_save(Arena *arena, json_t *gltf, const char *name)
{
    const char *path = scratch_path(arena, name);
    CHECK(json_dump_file(gltf, path, 0) == 0);
    json_decref(gltf);
    return path;
}

Scene gltf_json_read(Arena *arena, json_t *gltf)
{
    return must_read_file(arena, gltf_json_save(arena, gltf, "draft.gltf"));
}

const char *gltf_json_refusal(Arena *arena, json_t *gltf)
{
    return must_refuse(arena, "bad.gltf", file_text(arena, gltf_json_save(arena, gltf, "draft.gltf")));
}
