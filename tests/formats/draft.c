#include "formats/draft.h"

#include "formats/gltf/document.h"
#include "formats/gltf/glb_writer.h"

#include <stdarg.h>
#include <string.h>

json_t *draft_entry(const json_t *draft, const char *list, int index)
{
    return json_array_get(json_object_get(draft, list), index);
}

json_t *draft_primitive(const json_t *draft)
{
    return draft_entry(draft_entry(draft, "meshes", 0), "primitives", 0);
}

void draft_merge(json_t *object, const char *format, ...)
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

static int append(json_t *draft, const char *list, json_t *entry)
{
    if (!json_object_get(draft, list))
        json_object_set_new(draft, list, json_array());
    json_array_append_new(json_object_get(draft, list), entry);
    return (int)json_array_size(json_object_get(draft, list)) - 1;
}

static int add_buffer(Arena *arena, json_t *draft, Bytes bytes)
{
    static int count;
    const char *name = arena_format(arena, "%d.bin", count++);
    CHECK(file_write(scratch_path(arena, name), bytes, NULL));
    return append(draft, "buffers", json_pack("{ss si}", "uri", name, "byteLength", (int)bytes.size));
}

int draft_floats(Arena *arena, json_t *draft, const float *floats, int width, int count)
{
    const Bytes bytes = {(const unsigned char *)floats, sizeof(float) * width * count};
    const int view = append(
        draft, "bufferViews",
        json_pack("{si si}", "buffer", add_buffer(arena, draft, bytes), "byteLength", (int)bytes.size));
    return append(draft, "accessors",
                  json_pack("{si si ss si}", "bufferView", view, "componentType", COMPONENT_FLOAT, "type",
                            gltf_type_name(width), "count", count));
}

json_t *draft_square(Arena *arena)
{
    json_t *draft = json_object();
    draft_merge(draft, "{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}],"
                       " 'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0}}]}]}");
    draft_floats(arena, draft, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3, 4);
    return draft;
}

json_t *draft_of_scene(Arena *arena, const Scene *scene)
{
    const char *path = scratch_path(arena, "draft.glb");
    CHECK(glb_write(path, scene, NULL));
    const Bytes file = read_whole(arena, path);
    const size_t start = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE;
    const size_t size = load_little_endian(file.data + GLB_HEADER_SIZE, 4);
    json_t *draft = json_loadb((const char *)file.data + start, size, 0, NULL);
    json_object_del(draft, "buffers");
    const size_t binary = start + size + GLB_CHUNK_HEADER_SIZE;
    if (binary < file.size)
        add_buffer(arena, draft, (Bytes){file.data + binary, file.size - binary});
    return draft;
}

const char *draft_save(Arena *arena, json_t *draft, const char *name)
{
    const char *path = scratch_path(arena, name);
    CHECK(json_dump_file(draft, path, 0) == 0);
    json_decref(draft);
    return path;
}

Scene draft_read(Arena *arena, json_t *draft)
{
    return must_read_file(arena, draft_save(arena, draft, "draft.gltf"));
}

const char *draft_refusal(Arena *arena, json_t *draft)
{
    return must_refuse(arena, "bad.gltf", file_text(arena, draft_save(arena, draft, "draft.gltf")));
}
