#include "core/pipeline/writer.h"

#include "base/spelling.h"
#include "core/pipeline/default_plan.h"
#include "core/pipeline/key_packer.h"
#include "core/rig/clearance.h"
#include "core/rig/helpers.h"
#include "core/rig/root_relative.h"
#include "pack/clip.h"
#include "pack/format.h"

#include <stdlib.h>
#include <string.h>

const char *const CONTACT_CURVES[SIDE_COUNT] = {"contact.left", "contact.right"};

static size_t aligned(size_t size)
{
    return (size + PACK_ALIGNMENT - 1) / PACK_ALIGNMENT * PACK_ALIGNMENT;
}

/// A section's capacity is the least power of two that holds its records.
static size_t capacity(size_t count)
{
    size_t room = count > 0;
    while (room < count)
        room *= 2;
    return room;
}

/// Returns the records, moved if need be, with more after them.
static const void *extend(Arena *arena, const void *records, int count, const void *added, size_t added_count,
                          size_t record_size)
{
    char *grown = (char *)records;
    if (count + added_count > capacity(count)) {
        grown = arena_allocate(arena, capacity(count + added_count), record_size);
        if (count > 0)
            memcpy(grown, records, count * record_size);
    }
    if (added_count > 0)
        memcpy(grown + count * record_size, added, added_count * record_size);
    return grown;
}

static Range claim(int *count, size_t added_count)
{
    const Range range = {(uint32_t)*count, (uint32_t)added_count};
    *count += (int)added_count;
    return range;
}

/// Adds records to one of the pack's sections, and gives their Range.
#define APPEND(writer, records, count, added, added_count)                                                 \
    ((writer)->pack.records = extend((writer)->arena, (writer)->pack.records, (writer)->pack.count, added, \
                                     added_count, sizeof *(writer)->pack.records),                         \
     claim(&(writer)->pack.count, added_count))

/// Each name is stored once, so equal names have equal offsets.
static uint32_t add_name(Writer *writer, const char *name)
{
    const amble_pack *pack = &writer->pack;
    for (int offset = 0; offset < pack->string_size; offset += (int)strlen(pack->strings + offset) + 1)
        if (strcmp(pack->strings + offset, name) == 0)
            return (uint32_t)offset;
    return APPEND(writer, strings, string_size, name, strlen(name) + 1).first;
}

static uint32_t add_curve_name(Writer *writer, const char *text)
{
    const uint32_t name = add_name(writer, text);
    for (int index = 0; index < writer->pack.curve_name_count; index++)
        if (writer->pack.curve_names[index] == name)
            return (uint32_t)index;
    return APPEND(writer, curve_names, curve_name_count, &name, 1).first;
}

static void add_mesh(Writer *writer, const Mesh *mesh)
{
    amble_pack *pack = &writer->pack;
    pack->vertices = mesh->vertices;
    pack->vertex_count = mesh->vertex_count;
    pack->indices = mesh->indices;
    pack->index_count = mesh->index_count;
    pack->colors = mesh->colors;
    pack->color_count = mesh->colors ? mesh->vertex_count : 0;
    pack->skin = mesh->skin;
    pack->skin_count = mesh->skin_count;
    for (int i = 0; i < mesh->part_count; i++) {
        PackPart part = {.indices = mesh->parts[i].indices, .image = mesh->parts[i].image};
        memcpy(part.color, mesh->parts[i].color, sizeof part.color);
        APPEND(writer, parts, part_count, &part, 1);
        APPEND(writer, materials, material_count, &mesh->parts[i].material, 1);
    }
    for (int i = 0; i < mesh->image_count; i++) {
        const Range bytes =
            APPEND(writer, image_bytes, image_size, mesh->images[i].data, mesh->images[i].size);
        APPEND(writer, images, image_count, &bytes, 1);
    }
}

static void add_joint_sources(Writer *writer, const Rig *rig)
{
    for (int joint = 0; rig->origins && joint < rig->skeleton.joint_count; joint++) {
        const JointOrigin origin =
            rig_joint_is_added(rig, joint) ? (JointOrigin){rig->names[joint], -1} : rig->origins[joint];
        const JointSource source = {add_name(writer, origin.name), origin.node};
        APPEND(writer, joint_sources, joint_source_count, &source, 1);
    }
}

Writer writer_start(Arena *arena, const Rig *rig)
{
    Writer writer = {.arena = arena, .pack = {.skeleton = rig->skeleton, .bone_count = BONE_COUNT}};
    uint32_t *names = ARENA_ARRAY(arena, uint32_t, rig->skeleton.joint_count);
    for (int joint = 0; joint < rig->skeleton.joint_count; joint++)
        names[joint] = add_name(&writer, rig->names[joint]);
    writer.pack.joint_names = names;
    add_joint_sources(&writer, rig);
    writer.pack.constraints = rig->constraints;
    writer.pack.constraint_count = rig->constraint_count;
    writer.pack.helpers = rig_helpers(arena, rig, &writer.pack.helper_count);
    writer.pack.hinges = rig->hinges;
    writer.pack.hinge_count = COUNT_OF(rig->hinges);
    writer.pack.girth = rig_girth(arena, rig);
    writer.pack.girth_count = writer.pack.girth != NULL;
    writer.pack.eyes = rig->eyes;
    writer.pack.eye_count = rig->eyes ? SIDE_COUNT : 0;
    writer.pack.spring_joints = rig->springs.joints;
    writer.pack.spring_joint_count = rig->springs.joint_count;
    writer.pack.spring_colliders = rig->springs.colliders;
    writer.pack.spring_collider_count = rig->springs.collider_count;
    writer.pack.plan = default_search_plan(arena);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        add_curve_name(&writer, CONTACT_CURVES[side]);
    add_mesh(&writer, &rig->mesh);
    return writer;
}

static Range add_keys(Writer *writer, const Take *take)
{
    Arena scratch = {0};
    const Bytes keys =
        keys_pack(&scratch, &take->rig->skeleton, take_poses_about_root(&scratch, take), take->frame_count);
    const Range range = APPEND(writer, keys, key_size, keys.data, keys.size);
    arena_free(&scratch);
    return range;
}

static void add_curve(Writer *writer, const char *name, const float *values, int frame_count)
{
    float low = values[0];
    float high = values[0];
    for (int frame = 1; frame < frame_count; frame++) {
        low = minimum(low, values[frame]);
        high = maximum(high, values[frame]);
    }
    // A power of two, so that a curve from 0 to 1 comes back as exactly 0 and 1.
    const float steps = 32768;
    Curve curve = {.index = add_curve_name(writer, name), .low = low, .step = (high - low) / steps};
    if (curve.step > 0) {
        Arena scratch = {0};
        uint16_t *samples = ARENA_ARRAY(&scratch, uint16_t, frame_count);
        for (int frame = 0; frame < frame_count; frame++)
            samples[frame] = (uint16_t)(ramp(values[frame], low, high) * steps + 0.5f);
        curve.samples = APPEND(writer, samples, sample_count, samples, frame_count);
        arena_free(&scratch);
    }
    APPEND(writer, curves, curve_count, &curve, 1);
}

static Range add_curves(Writer *writer, const Take *take)
{
    const Range range = {(uint32_t)writer->pack.curve_count, (uint32_t)(SIDE_COUNT + take->curve_count)};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        add_curve(writer, CONTACT_CURVES[side], take->contacts[side], take->frame_count);
    for (int i = 0; i < take->curve_count; i++)
        add_curve(writer, take->curves[i].name, take->curves[i].values, take->frame_count);
    return range;
}

/// Orders notifies by time. Those that compare equal are identical, so any qsort gives the same bytes.
static int compare_notifies(const void *left, const void *right)
{
    const Notify *a = left;
    const Notify *b = right;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    if (a->name != b->name)
        return a->name < b->name ? -1 : 1;
    return (a->duration > b->duration) - (a->duration < b->duration);
}

static Range add_notifies(Writer *writer, const Take *take, const TakeNotify *given, int count)
{
    Notify *notifies = ARENA_ARRAY(writer->arena, Notify, count);
    for (int i = 0; i < count; i++)
        notifies[i] = (Notify){add_name(writer, given[i].name), clamp(given[i].time, 0, take_duration(take)),
                               given[i].duration};
    qsort(notifies, count, sizeof *notifies, compare_notifies);
    return APPEND(writer, notifies, notify_count, notifies, count);
}

static Range add_spans(Writer *writer, const Take *take)
{
    Range range = {(uint32_t)writer->pack.span_count, 0};
    for (int first = 0, end = 1; end <= take->frame_count; end++) {
        if (end < take->frame_count && take->tags[end] == take->tags[first])
            continue;
        const Span span = {{(uint32_t)first, (uint32_t)(end - first)}, take->tags[first]};
        range.count += APPEND(writer, spans, span_count, &span, 1).count;
        first = end;
    }
    return range;
}

/// Adds the sections of the take that is to be the next clip.
static void add_sections(Writer *writer, const Take *take)
{
    const int first = writer->pack.section_count;
    for (int i = 0; i < take->section_count; i++) {
        const TakeSection *given = &take->sections[i];
        ClipSection section = {(uint32_t)writer->pack.clip_count, add_name(writer, given->name), given->from,
                               minimum(given->to, take_duration(take)), NO_SECTION};
        for (int next = 0; given->next && next < take->section_count; next++)
            if (strcmp(take->sections[next].name, given->next) == 0)
                section.next = first + next;
        APPEND(writer, sections, section_count, &section, 1);
    }
}

static void note_reference(Writer *writer, TakeReference reference)
{
    if (reference.clip)
        reference.clip = arena_format(writer->arena, "%s", reference.clip);
    *ARENA_PUSH(writer->arena, writer->references, writer->reference_count) = reference;
}

static bool fail_too_large(amble_error *error)
{
    return FAIL(error, "the pack would be over the limit of %d MiB; bake fewer clips", MAX_PACK_SIZE >> 20);
}

bool writer_add_take(Writer *writer, const Take *take, amble_error *error)
{
    Clip clip = {.flags = take->flags, .frame_count = (uint32_t)take->frame_count, .rate = take->rate};
    clip.name = add_name(writer, take->name);
    clip.keys = add_keys(writer, take);
    clip.first_root = APPEND(writer, roots, root_count, take->root, take->frame_count).first;
    clip.curves = add_curves(writer, take);
    clip.markers = add_notifies(writer, take, take->markers, take->marker_count);
    clip.events = add_notifies(writer, take, take->events, take->event_count);
    clip.spans = add_spans(writer, take);
    add_sections(writer, take);
    note_reference(writer, take->reference);
    APPEND(writer, clips, clip_count, &clip, 1);
    if (writer->pack.curve_name_count > MAX_CURVES)
        return FAIL(error, "its curves bring the pack's to %d, over the limit of %d",
                    writer->pack.curve_name_count, MAX_CURVES);
    return writer->pack.key_size <= MAX_PACK_SIZE || fail_too_large(error);
}

void writer_add_role(Writer *writer, const char *role, int clip)
{
    const ClipRole record = {add_name(writer, role), (uint32_t)clip};
    APPEND(writer, roles, role_count, &record, 1);
}

void writer_add_setting(Writer *writer, const char *name, float value)
{
    const PackSetting record = {add_name(writer, name), value};
    APPEND(writer, settings, setting_count, &record, 1);
}

void writer_add_additive(Writer *writer, AdditiveClip additive)
{
    APPEND(writer, additives, additive_count, &additive, 1);
}

void writer_add_mask(Writer *writer, const char *name, const float *weights)
{
    const uint32_t text = add_name(writer, name);
    APPEND(writer, mask_names, mask_count, &text, 1);
    APPEND(writer, mask_weights, mask_weight_count, weights, writer->pack.skeleton.joint_count);
}

void writer_add_socket(Writer *writer, const char *name, int joint, Transform offset)
{
    const PackSocket socket = {add_name(writer, name), (uint32_t)joint, offset};
    APPEND(writer, sockets, socket_count, &socket, 1);
}

void writer_add_response_curve(Writer *writer, const char *name, const CurvePoint *points, int count)
{
    PackResponseCurve curve = {.name = add_name(writer, name)};
    curve.points = APPEND(writer, curve_points, curve_point_count, points, count);
    APPEND(writer, response_curves, response_curve_count, &curve, 1);
}

uint32_t writer_add_rotations(Writer *writer, const Transform *locals)
{
    const uint32_t first = (uint32_t)writer->pack.overlay_rotation_count;
    for (int joint = 0; joint < writer->pack.skeleton.joint_count; joint++) {
        const Quat rotation = quat_normalize(locals[joint].rotation);
        APPEND(writer, overlay_rotations, overlay_rotation_count, &rotation, 1);
    }
    return first;
}

int32_t writer_add_overlay_pose(Writer *writer, const OverlayPose *pose, const OverlayMotion *motion)
{
    APPEND(writer, overlay_motions, overlay_motion_count, motion, 1);
    return (int32_t)APPEND(writer, overlay_poses, overlay_pose_count, pose, 1).first;
}

void writer_add_overlay(Writer *writer, const char *name, const char *prop, PackOverlay overlay)
{
    overlay.name = add_name(writer, name);
    overlay.prop = add_name(writer, prop);
    APPEND(writer, overlays, overlay_count, &overlay, 1);
}

static Bytes section_bytes(const amble_pack *pack, const Section *section)
{
    Bytes bytes;
    memcpy(&bytes.data, (const char *)pack + section->records, sizeof bytes.data);
    bytes.size = *(const int *)((const char *)pack + section->count) * section->record_size;
    return bytes;
}

bool writer_finish(Writer *writer, Bytes *file, amble_error *error)
{
    if (!pack_validate(&writer->pack, error))
        return FAIL_AT(error, "the pack would not load");
    PackHeader header = {.version = PACK_VERSION};
    size_t size = 0;
    for (const Section *section = PACK_SECTIONS; section->tag; section++, header.section_count++)
        size += aligned(section_bytes(&writer->pack, section).size);
    size_t offset = aligned(sizeof header + header.section_count * sizeof(SectionEntry));
    size += offset;
    if (size > MAX_PACK_SIZE)
        return fail_too_large(error);

    unsigned char *data = arena_allocate(writer->arena, size, 1);
    SectionEntry *entry = (SectionEntry *)(data + sizeof header);
    for (const Section *section = PACK_SECTIONS; section->tag; section++, entry++) {
        const Bytes bytes = section_bytes(&writer->pack, section);
        *entry = (SectionEntry){.offset = (uint32_t)offset, .size = (uint32_t)bytes.size};
        memcpy(entry->tag, section->tag, sizeof entry->tag);
        if (bytes.size > 0)
            memcpy(data + offset, bytes.data, bytes.size);
        offset += aligned(bytes.size);
    }
    memcpy(header.magic, PACK_MAGIC, sizeof header.magic);
    header.size = (uint32_t)size;
    memcpy(data, &header, sizeof header);
    ((PackHeader *)data)->checksum = pack_checksum(data, size);
    *file = (Bytes){data, size};
    return true;
}

bool writer_find_joint(const Writer *writer, const char *name, int *joint, amble_error *error)
{
    const amble_pack *pack = &writer->pack;
    Spelling spelling = {.given = name};
    for (*joint = 0; *joint < pack->skeleton.joint_count; ++*joint) {
        if (strcmp(pack_joint_name(pack, *joint), name) == 0)
            return true;
        spelling_offer(&spelling, pack_joint_name(pack, *joint));
    }
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (pack->skeleton.bones[bone] != NO_JOINT)
            spelling_offer(&spelling, bone_name(bone));
    *joint = amble_pack_find_bone(pack, name);
    return *joint != NO_JOINT ||
           FAIL(error, "the character has no joint or bone \"%.80s\"; did you mean \"%s\"?", name,
                spelling.nearest);
}
