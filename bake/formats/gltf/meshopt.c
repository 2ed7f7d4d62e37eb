#include "formats/gltf/meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

enum {
    MAX_STRIDE = 256,
    BEST_RATIO = 64 ///< The codec spends at least two bits on 16 bytes.
};

typedef int Decoder(void *out, size_t count, size_t stride, const unsigned char *data, size_t size);
typedef void Filter(void *data, size_t count, size_t stride);

// The library asserts on sizes that the format forbids, so these two check them first.

static bool choose_decoder(const Gltf *gltf, const char *mode, size_t count, size_t stride, Decoder **decoder)
{
    bool fits = stride == 2 || stride == 4;
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        *decoder = meshopt_decodeVertexBuffer;
        fits = stride > 0 && stride % 4 == 0 && stride <= MAX_STRIDE;
    } else if (strcmp(mode, "TRIANGLES") == 0) {
        *decoder = meshopt_decodeIndexBuffer;
        fits &= count % 3 == 0;
    } else if (strcmp(mode, "INDICES") == 0) {
        *decoder = meshopt_decodeIndexSequence;
    } else {
        return FAIL(gltf->error, "the mode \"%.20s\" is not ATTRIBUTES, TRIANGLES or INDICES", mode);
    }
    return fits || FAIL(gltf->error, "the mode %s cannot hold %zu elements of %zu bytes; export it again",
                        mode, count, stride);
}

static bool choose_filter(const Gltf *gltf, const char *name, size_t stride, Filter **filter)
{
    bool fits = true;
    if (strcmp(name, "OCTAHEDRAL") == 0) {
        *filter = meshopt_decodeFilterOct;
        fits = stride == 4 || stride == 8;
    } else if (strcmp(name, "QUATERNION") == 0) {
        *filter = meshopt_decodeFilterQuat;
        fits = stride == 8;
    } else if (strcmp(name, "EXPONENTIAL") == 0) {
        *filter = meshopt_decodeFilterExp;
        fits = stride % 4 == 0;
    } else if (name[0] && strcmp(name, "NONE") != 0) {
        return FAIL(gltf->error, "the filter \"%.20s\" is not NONE, OCTAHEDRAL, QUATERNION or EXPONENTIAL",
                    name);
    }
    return fits || FAIL(gltf->error, "the filter %s cannot take elements of %zu bytes; export it again", name,
                        stride);
}

bool gltf_meshopt_decode(Gltf *gltf, const json_t *extension, Bytes compressed, Bytes *decoded)
{
    size_t count = 0;
    size_t stride = 0;
    Decoder *decoder = NULL;
    Filter *filter = NULL;
    if (!gltf_size(gltf, extension, "count", &count) || !gltf_size(gltf, extension, "byteStride", &stride) ||
        !choose_decoder(gltf, gltf_text(extension, "mode"), count, stride, &decoder) ||
        !choose_filter(gltf, gltf_text(extension, "filter"), stride, &filter))
        return false;
    const uint64_t size = (uint64_t)count * stride;
    if (size > (uint64_t)BEST_RATIO * compressed.size)
        return FAIL(gltf->error, "%zu bytes cannot hold %zu elements of %zu; export it again",
                    compressed.size, count, stride);
    if (!gltf_spend_decompressed(gltf, size))
        return false;
    unsigned char *data = arena_allocate(gltf->arena, count, stride);
    if (decoder(data, count, stride, compressed.data, compressed.size) != 0)
        return FAIL(gltf->error, "the data is damaged, or of a later version; export it again");
    if (filter)
        filter(data, count, stride);
    *decoded = (Bytes){data, (size_t)size};
    return true;
}
