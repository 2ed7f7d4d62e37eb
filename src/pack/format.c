#include "pack/format.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/hash.h"
#include "base/memory.h"
#include "pack/eyes.h"
#include "pack/girth.h"
#include "pack/montage_data.h"
#include "pack/overlays.h"
#include "pack/response_curve.h"

#include <errno.h>
#include <string.h>

#define SECTION(tag, records, count)                                                \
    {                                                                               \
        tag, sizeof(*((amble_pack *)NULL)->records), offsetof(amble_pack, records), \
            offsetof(amble_pack, count)                                             \
    }

const Section PACK_SECTIONS[] = {
    SECTION("TEXT", strings, string_size),
    SECTION("JNAM", joint_names, skeleton.joint_count),
    SECTION("JPAR", skeleton.parents, skeleton.joint_count),
    SECTION("REST", skeleton.rest, skeleton.joint_count),
    SECTION("BONE", skeleton.bones, bone_count),
    SECTION("JSRC", joint_sources, joint_source_count),
    SECTION("CNST", constraints, constraint_count),
    SECTION("HELP", helpers, helper_count),
    SECTION("HNGE", hinges, hinge_count),
    SECTION("GRTH", girth, girth_count),
    SECTION("SPRJ", spring_joints, spring_joint_count),
    SECTION("SPRC", spring_colliders, spring_collider_count),
    SECTION("EYES", eyes, eye_count),
    SECTION("CLIP", clips, clip_count),
    SECTION("KEYS", keys, key_size),
    SECTION("ROOT", roots, root_count),
    SECTION("CNAM", curve_names, curve_name_count),
    SECTION("CURV", curves, curve_count),
    SECTION("SAMP", samples, sample_count),
    SECTION("CUES", notifies, notify_count),
    SECTION("SPAN", spans, span_count),
    SECTION("ROLE", roles, role_count),
    SECTION("SECT", sections, section_count),
    SECTION("ADDV", additives, additive_count),
    SECTION("MNAM", mask_names, mask_count),
    SECTION("MASK", mask_weights, mask_weight_count),
    SECTION("SOCK", sockets, socket_count),
    SECTION("SETT", settings, setting_count),
    SECTION("RESP", response_curves, response_curve_count),
    SECTION("RPTS", curve_points, curve_point_count),
    SECTION("SCHM", plan.schemas, plan.schema_count),
    SECTION("DBAS", plan.databases, plan.database_count),
    SECTION("CHSR", plan.choosers, plan.chooser_count),
    SECTION("CROW", plan.rows, plan.row_count),
    SECTION("FJNT", plan.joints, plan.joint_count),
    SECTION("FACT", plan.facts, plan.fact_count),
    SECTION("OVLY", overlays, overlay_count),
    SECTION("OPOS", overlay_poses, overlay_pose_count),
    SECTION("OMOV", overlay_motions, overlay_motion_count),
    SECTION("OROT", overlay_rotations, overlay_rotation_count),
    SECTION("VERT", vertices, vertex_count),
    SECTION("VCOL", colors, color_count),
    SECTION("INDX", indices, index_count),
    SECTION("PART", parts, part_count),
    SECTION("MATL", materials, material_count),
    SECTION("SKIN", skin, skin_count),
    SECTION("IMAG", images, image_count),
    SECTION("IMGB", image_bytes, image_size),
    {0},
};

/// A pack is one block: the views, then the file.
enum {
    FILE_OFFSET = (sizeof(amble_pack) + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT
};

static unsigned char *pack_file(amble_pack *pack)
{
    return (unsigned char *)pack + FILE_OFFSET;
}

uint64_t pack_checksum(const void *file, size_t size)
{
    const size_t start = offsetof(PackHeader, section_count);
    return hash_bytes((const char *)file + start, size - start);
}

/// `header` holds as much of a header as the file does, and then zeros.
static bool check_header(const PackHeader *header, size_t size, amble_error *error)
{
    if (memcmp(header->magic, PACK_MAGIC, sizeof header->magic) != 0)
        return FAIL(error, "is not a pack; make one with `amble bake`");
    if (size < sizeof *header)
        return FAIL(error, "is cut short within its header; bake or copy it again");
    if (header->version != PACK_VERSION)
        return FAIL(error, "is a pack of version %lu, but this library reads version %d; bake it again",
                    (unsigned long)header->version, PACK_VERSION);
    if (size != header->size)
        return FAIL(error, "is %s: it has %zu bytes, but its header says %lu; bake or copy it again",
                    size < header->size ? "cut short" : "too long", size, (unsigned long)header->size);
    if (size > MAX_PACK_SIZE)
        return FAIL(error, "is %zu MiB, over the limit of %d MiB", size >> 20, MAX_PACK_SIZE >> 20);
    return true;
}

/// Points the pack's view at one section. One that the file lacks is empty.
static bool bind_section(amble_pack *pack, const Section *section, amble_error *error)
{
    const PackHeader *header = (const PackHeader *)pack_file(pack);
    const SectionEntry *entries = (const SectionEntry *)(header + 1);
    SectionEntry entry = {.size = 0};
    for (uint32_t i = 0; i < header->section_count; i++)
        if (memcmp(entries[i].tag, section->tag, sizeof entry.tag) == 0)
            entry = entries[i];
    if (entry.offset % PACK_ALIGNMENT || (uint64_t)entry.offset + entry.size > header->size)
        return FAIL(error, "section %s is misaligned or lies outside the file", section->tag);
    if (entry.size % section->record_size)
        return FAIL(error, "section %s ends within a record", section->tag);
    const void *records = pack_file(pack) + entry.offset;
    memcpy((char *)pack + section->records, &records, sizeof records);

    int *count = (int *)((char *)pack + section->count);
    const int found = (int)(entry.size / section->record_size);
    if (section > PACK_SECTIONS && section[-1].count == section->count && found != *count)
        return FAIL(error, "section %s has %d records, but must have %d", section->tag, found, *count);
    *count = found;
    return true;
}

static bool bind_sections(amble_pack *pack, amble_error *error)
{
    const PackHeader *header = (const PackHeader *)pack_file(pack);
    if (header->checksum != pack_checksum(header, pack->file_size))
        return FAIL(error, "its checksum does not match its contents");
    pack->identity = header->checksum;
    if (header->section_count > MAX_SECTIONS ||
        sizeof *header + header->section_count * sizeof(SectionEntry) > pack->file_size)
        return FAIL(error, "its table of sections is too long");
    for (const Section *section = PACK_SECTIONS; section->tag; section++)
        if (!bind_section(pack, section, error))
            return false;
    return true;
}

/// Room for a file that starts with this header, or NULL if no pack does.
static amble_pack *pack_allocate(const PackHeader *header, size_t size, const amble_allocator *allocator,
                                 amble_error *error)
{
    const amble_allocator chosen = allocator_or_default(allocator);
    amble_pack *pack =
        check_header(header, size, error) ? memory_allocate(&chosen, FILE_OFFSET + size, 1, error) : NULL;
    if (pack)
        *pack = (amble_pack){.file_size = size, .allocator = chosen};
    return pack;
}

/// Finishes a pack whose file has been copied in. NULL stands for an earlier failure.
static amble_pack *pack_open(amble_pack *pack, const char *name, amble_error *error)
{
    if (pack && bind_sections(pack, error) && pack_validate(pack, error)) {
        skeleton_count_inner(&pack->skeleton);
        return pack;
    }
    error_prefix(error, "%s%s", name ? name : "pack", pack ? ": is corrupt, so bake or copy it again" : "");
    amble_pack_destroy(pack);
    return NULL;
}

amble_pack *amble_pack_read(const void *bytes, size_t size, const char *name,
                            const amble_allocator *allocator, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_pack *, amble_pack_read(bytes, size, name, allocator, error));
    PackHeader header = {.size = 0};
    if (bytes)
        memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    amble_pack *pack = pack_allocate(&header, size, allocator, error);
    if (pack && bytes)
        memcpy(pack_file(pack), bytes, size);
    return pack_open(pack, name, error);
}

static amble_pack *read_stream(FILE *stream, const amble_allocator *allocator, amble_error *error)
{
    PackHeader header = {.size = 0};
    const bool started = fread(&header, sizeof header, 1, stream) == 1 || !ferror(stream);
    const long size = started && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    if (size < 0 || fseek(stream, 0, SEEK_SET) != 0) {
        error_write(error, "cannot be read: %s", strerror(errno));
        return NULL;
    }
    amble_pack *pack = pack_allocate(&header, (size_t)size, allocator, error);
    if (pack && (fread(pack_file(pack), (size_t)size, 1, stream) != 1 ||
                 memcmp(pack_file(pack), &header, sizeof header) != 0)) {
        error_write(error, "changed while it was being read");
        amble_pack_destroy(pack);
        return NULL;
    }
    return pack;
}

amble_pack *amble_pack_load(const char *path, const amble_allocator *allocator, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_pack *, amble_pack_load(path, allocator, error));
    FILE *stream = path ? fopen(path, "rb") : NULL;
    if (!stream) {
        error_write(error, "cannot be read: %s", path ? strerror(errno) : "it has no path");
        return pack_open(NULL, path, error);
    }
    amble_pack *pack = read_stream(stream, allocator, error);
    fclose(stream);
    return pack_open(pack, path, error);
}

void amble_pack_destroy(amble_pack *pack)
{
    if (!pack)
        return;
    region_free(&pack->memory);
    for (int i = 0; i < COUNT_OF(pack->owned); i++)
        amble_pack_destroy(pack->owned[i]);
    memory_release(&pack->allocator, pack);
}
