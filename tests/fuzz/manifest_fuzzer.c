// Fuzzes the manifest reader.
#include "fuzz.h"

#include "core/pipeline/manifest.h"
#include "formats/manifest/read.h"
#include "formats/manifest/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Manifest manifest = {0};
    amble_error error = {""};
    if (manifest_read(&arena, fuzz_file((Bytes){data, size}), &manifest, &error))
        json_decref(manifest_to_json(&manifest, "/dev/null"));
    else
        REQUIRE(error.message[0]);
    arena_free(&arena);
    return 0;
}
