#include "formats/gltf/buffer.h"

#include "formats/gltf/meshopt.h"

static bool load_buffer(Gltf *gltf, GltfItem buffer)
{
    Bytes *bytes = &gltf->buffers[buffer.index];
    const char *uri = gltf_text(buffer.json, "uri");
    if (uri[0] && folder_read_uri(gltf->arena, &gltf->folder, uri, bytes, gltf->error) != LOOKUP_FOUND)
        return false;
    if (!uri[0] && (buffer.index != 0 || !gltf->binary_chunk.data))
        return FAIL(gltf->error, "its data is missing: it has no \"uri\" and no GLB chunk; export it again");
    if (!uri[0])
        *bytes = gltf->binary_chunk;
    size_t promised = 0;
    if (!gltf_size(gltf, buffer.json, "byteLength", &promised))
        return false;
    return promised <= bytes->size ||
           FAIL(gltf->error, "\"%.60s\" has %zu of its %zu bytes; it may be cut short", uri[0] ? uri : "BIN",
                bytes->size, promised);
}

static bool slice_buffer(Gltf *gltf, const json_t *view, Bytes *bytes)
{
    GltfItem buffer;
    size_t offset = 0;
    size_t length = 0;
    if (!gltf_follow(gltf, json_object_get(view, "buffer"), "buffers", &buffer) ||
        !gltf_size(gltf, view, "byteOffset", &offset) || !gltf_size(gltf, view, "byteLength", &length))
        return false;
    const Bytes *whole = &gltf->buffers[buffer.index];
    if (!whole->data && !load_buffer(gltf, buffer))
        return gltf_fail_at(gltf, "buffers", buffer.index);
    if (offset > whole->size || length > whole->size - offset)
        return FAIL(gltf->error, "%zu bytes from byte %zu run past a buffer of %zu; export it again", length,
                    offset, whole->size);
    *bytes = (Bytes){whole->data + offset, length};
    return true;
}

static bool load_view(Gltf *gltf, GltfItem view, Bytes *bytes)
{
    static const char MESHOPT[] = "EXT_meshopt_compression";
    const json_t *extension = gltf_extension(view.json, MESHOPT);
    if (!extension)
        return slice_buffer(gltf, view.json, bytes);
    Bytes *decoded = &gltf->views[view.index];
    Bytes compressed = {0};
    if (!decoded->data && !(slice_buffer(gltf, extension, &compressed) &&
                            gltf_meshopt_decode(gltf, extension, compressed, decoded)))
        return FAIL_AT(gltf->error, "%s", MESHOPT);
    *bytes = *decoded;
    return true;
}

bool gltf_view(Gltf *gltf, const json_t *reference, Bytes *bytes)
{
    GltfItem view;
    return gltf_follow(gltf, reference, "bufferViews", &view) &&
           (load_view(gltf, view, bytes) || gltf_fail_at(gltf, "bufferViews", view.index));
}
