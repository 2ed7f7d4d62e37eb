#include "cli/file_kinds.h"

#include "base/hash.h"
#include "formats/common/read_options.h"
#include "formats/gltf/glb_writer.h"
#include "formats/io/input_list.h"
#include "pack/format.h"
#include "render/image.h"
#include "render/palette.h"
#include "replay/recording_format.h"
#include "run/export.h"
#include "save/saved_game.h"

#include <string.h>

enum {
    LONGEST_TRACE_HEADER = 1 << 20,
    LARGEST_PICTURE = 256 << 20
};

/// The hash of the one GLB that `amble starter` wrote in release 1.0, which has no checksum of its own.
static const uint64_t FIRST_STARTER_HASH = 0xe0a853fede184595;

static bool is_pack(Bytes start)
{
    return bytes_start_with(start, PACK_MAGIC);
}

static bool is_recording(Bytes start)
{
    return bytes_start_with(start, RECORDING_MAGIC);
}

static bool is_save(Bytes start)
{
    return bytes_start_with(start, SAVE_MAGIC);
}

static bool is_input_list(Bytes start)
{
    return bytes_start_with(start, INPUT_LIST_HEADING);
}

static bool is_trace(Bytes start)
{
    const char *text = (const char *)start.data;
    const char *roles = strstr(text, "]],\"roles\":{");
    return bytes_start_with(start, "{\"joints\":[") && roles && roles < text + strcspn(text, "\n");
}

/// Release 1.0 did not mark its pictures. Its sheets and plots are known by their encoder and their paper.
static bool is_picture(Bytes file)
{
    const PngOrigin origin = image_png_origin(file);
    Arena arena = {0};
    Image image;
    const bool is_on_paper = origin == PNG_UNMARKED && image_decode(&arena, file, &image, NULL) &&
                             image_color(&image, 0, 0) == COLOR_PAPER;
    arena_free(&arena);
    return origin == PNG_MARKED || is_on_paper;
}

static bool is_starter_glb(Bytes file)
{
    return glb_origin(file) == GLB_UNCHANGED ? !glb_starts_with_node(file, CAPSULE_NODE)
                                             : hash_bytes(file.data, file.size) == FIRST_STARTER_HASH;
}

static bool is_run_glb(Bytes file)
{
    return glb_origin(file) != GLB_FOREIGN && glb_starts_with_node(file, CAPSULE_NODE);
}

const FileKind PACK_FILE = {"a pack", sizeof PACK_MAGIC, is_pack};
const FileKind RECORDING_FILE = {"a recording", sizeof RECORDING_MAGIC, is_recording};
const FileKind SAVE_FILE = {"a saved game", sizeof SAVE_MAGIC, is_save};
const FileKind INPUT_LIST_FILE = {"a list of inputs", sizeof INPUT_LIST_HEADING, is_input_list};
const FileKind TRACE_FILE = {"a trace", LONGEST_TRACE_HEADER, is_trace};
const FileKind PICTURE_FILE = {"a picture", LARGEST_PICTURE, is_picture};
const FileKind STARTER_GLB_FILE = {"the starter GLB", MAX_FILE_BYTES, is_starter_glb};
const FileKind RUN_GLB_FILE = {"a run's GLB", MAX_FILE_BYTES, is_run_glb};
