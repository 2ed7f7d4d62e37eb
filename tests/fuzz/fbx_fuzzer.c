// Assimp's own parser is not fuzzed here. What it would be given is: that must be a whole FBX file.
#include "fuzz.h"

#include "formats/fbx/excerpt.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_scene((Bytes){data, size}, ".fbx", &(ReadOptions){.skip_mesh = true});

    Arena arena = {0};
    FbxReader reader = {.arena = &arena, .scratch = &arena, .scene = &(Scene){0}};
    Bytes excerpt = {0};
    if (fbx_document_read(&arena, fuzz_terminated(&arena, (Bytes){data, size}), &reader.document, NULL) &&
        fbx_read_nodes(&reader) && fbx_excerpt_make(&reader, &excerpt) && excerpt.size > 0)
        REQUIRE(fbx_document_read(&arena, excerpt, &reader.document, NULL));
    arena_free(&arena);
    return 0;
}
