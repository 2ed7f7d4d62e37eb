#include "cli/inspect_pack.h"

#include "pack/clip.h"
#include "pack/format.h"
#include "pipeline/manifest.h"
#include "support/text.h"

#include <amble/overlay.h>

#include <string.h>
#include <sys/stat.h>

bool is_pack_file(const char *path)
{
    char magic[sizeof PACK_MAGIC] = "";
    struct stat status;
    // Opening a pipe would wait for its writer.
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    const bool has_magic =
        stream && fread(magic, sizeof magic - 1, 1, stream) == 1 && strcmp(magic, PACK_MAGIC) == 0;
    if (stream)
        fclose(stream);
    return has_magic || path_has_extension(path, ".amble");
}

/// Of the clips that are not mirror images: all of their time for a tag of 0, else that with the tag.
static double seconds_tagged(const amble_pack *pack, uint32_t tag)
{
    double seconds = 0;
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++) {
        const Span *spans = pack->spans + clip->spans.first;
        for (uint32_t i = 0; i < clip->spans.count && !(clip->flags & CLIP_MIRRORED); i++)
            if ((spans[i].tags & tag) == tag)
                seconds += (double)clip_duration(clip) * spans[i].frames.count / clip->frame_count;
    }
    return seconds;
}

/// A clip's roles, each as `spell` writes it, joined by commas.
static const char *clip_roles(Arena *arena, const amble_pack *pack, int clip,
                              const char *(*spell)(Arena *, const char *))
{
    const char *list = "";
    for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++)
        if ((int)role->clip == clip)
            list = text_listed(arena, list, spell(arena, pack_text(pack, role->name)));
    return list;
}

static const char *json_bool(uint32_t bit)
{
    return bit ? "true" : "false";
}

static void write_json_clips(Arena *arena, const amble_pack *pack)
{
    printf("  \"clips\": [");
    for (int i = 0; i < pack->clip_count; i++) {
        const Clip *clip = &pack->clips[i];
        printf("%s\n    {\"name\": %s, \"duration\": %.6g, \"frames\": %u, \"loops\": %s, \"mirrored\": %s, "
               "\"starter\": %s, \"warped\": %s, \"roles\": [%s]}",
               i ? "," : "", text_json(arena, pack_text(pack, clip->name)), clip_duration(clip),
               clip->frame_count, json_bool(clip->flags & CLIP_LOOPS), json_bool(clip->flags & CLIP_MIRRORED),
               json_bool(clip->flags & CLIP_STARTER), json_bool(clip->flags & CLIP_WARPED),
               clip_roles(arena, pack, i, text_json));
    }
    printf("\n  ]\n");
}

static void write_json(Arena *arena, const amble_pack *pack, const char *path)
{
    const Skeleton *skeleton = &pack->skeleton;
    printf("{\n  \"file\": %s,\n  \"format\": \"pack\",\n  \"bytes\": %zu,\n  \"joints\": [",
           text_json(arena, path), pack->file_size);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        printf("%s%s", joint ? ", " : "", text_json(arena, pack_joint_name(pack, joint)));
    printf("],\n  \"parents\": [");
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        printf("%s%d", joint ? ", " : "", skeleton->parents[joint]);
    printf("],\n  \"roles\": {");
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        if (skeleton->bones[bone] != NO_JOINT)
            printf("%s\"%s\": %d", bone ? ", " : "", bone_name(bone), skeleton->bones[bone]);
    printf("},\n  \"mesh\": {\"vertices\": %d, \"triangles\": %d, \"images\": %d},\n  \"curves\": [",
           pack->vertex_count, pack->index_count / 3, pack->image_count);
    for (int i = 0; i < pack->curve_name_count; i++)
        printf("%s%s", i ? ", " : "", text_json(arena, pack_text(pack, pack->curve_names[i])));
    printf("],\n  \"settings\": {");
    for (int i = 0; i < pack->setting_count; i++)
        printf("%s%s: %g", i ? ", " : "", text_json(arena, pack_text(pack, pack->settings[i].name)),
               pack->settings[i].value);
    printf("},\n  \"seconds\": {\"all\": %.2f", seconds_tagged(pack, 0));
    for (int tag = 0; tag < TAG_COUNT; tag++)
        printf(", \"%s\": %.2f", TAG_NAMES[tag], seconds_tagged(pack, 1u << tag));
    printf("},\n");
    write_json_clips(arena, pack);
    printf("}\n");
}

static void write_skeleton(Arena *arena, const amble_pack *pack)
{
    const Skeleton *skeleton = &pack->skeleton;
    const Vec3 hips = skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HIPS]).translation;
    printf("\n%d joints, in metres with +Y up; the hips stand at %.2f m\n", skeleton->joint_count, hips.y);
    for (int joint = 0; joint < skeleton->joint_count; joint++) {
        Bone bone = 0;
        while (bone < BONE_COUNT && skeleton->bones[bone] != joint)
            bone++;
        printf("  %-24s %s\n", bone < BONE_COUNT ? bone_name(bone) : "",
               text_printable(arena, pack_joint_name(pack, joint)));
    }
}

static void write_clips(Arena *arena, const amble_pack *pack)
{
    printf("\n%d clips; %.1f s without mirror images", pack->clip_count, seconds_tagged(pack, 0));
    for (int tag = 0; tag < TAG_COUNT; tag++)
        printf("%s%s %.1f s", tag % 6 ? ", " : "\n  ", TAG_NAMES[tag], seconds_tagged(pack, 1u << tag));
    printf("\n");
    for (int i = 0; i < pack->clip_count; i++) {
        const Clip *clip = &pack->clips[i];
        const char *roles = clip_roles(arena, pack, i, text_printable);
        printf("  %3d %7.2f s %-4s %-7s %s%s%s\n", i, clip_duration(clip), clip_loops(clip) ? "loop" : "",
               clip->flags & CLIP_STARTER  ? "starter"
               : clip->flags & CLIP_WARPED ? "warped"
                                           : "",
               text_printable(arena, pack_text(pack, clip->name)), roles[0] ? ", as " : "", roles);
    }
}

static void write_text(Arena *arena, const amble_pack *pack, const char *path)
{
    printf("%s: a pack of %.1f MB\n", text_printable(arena, path), (double)pack->file_size / 1e6);
    if (pack->vertex_count > 0)
        printf("Mesh: %d vertices, %d triangles, %d images\n", pack->vertex_count, pack->index_count / 3,
               pack->image_count);
    else
        printf("Mesh: none; bake with --character to have one\n");
    printf("Curves:");
    for (int i = 0; i < pack->curve_name_count; i++)
        printf("%s %s", i ? "," : "", text_printable(arena, pack_text(pack, pack->curve_names[i])));
    printf("\nSettings:%s", pack->setting_count ? "" : " the defaults");
    for (int i = 0; i < pack->setting_count; i++)
        printf("%s %s %g", i ? "," : "", text_printable(arena, pack_text(pack, pack->settings[i].name)),
               pack->settings[i].value);
    printf("\nOverlays:");
    amble_overlay overlay = {.size = sizeof overlay};
    for (uint32_t i = 0; amble_pack_overlay(pack, i, &overlay); i++)
        printf("%s %s", i ? "," : "", text_printable(arena, overlay.name));
    printf("\n");
    write_skeleton(arena, pack);
    write_clips(arena, pack);
}

bool inspect_pack(const char *path, bool as_json, amble_error *error)
{
    amble_pack *pack = amble_pack_load(path, NULL, error);
    if (!pack)
        return false;
    Arena arena = {0};
    (as_json ? write_json : write_text)(&arena, pack, path);
    arena_free(&arena);
    amble_pack_destroy(pack);
    return true;
}
