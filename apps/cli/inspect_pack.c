#include "cli/inspect_pack.h"

#include "core/pipeline/manifest.h"
#include "core/support/text.h"
#include "formats/io/paths.h"
#include "pack/clip.h"
#include "pack/format.h"
#include "run/skeleton_json.h"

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

/// Seconds of unmirrored clips: all of their time for a tag of 0, else the time that has the tag.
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

/// A clip's roles, ended by NULL.
static const char **clip_roles(Arena *arena, const amble_pack *pack, int clip)
{
    const char **names = ARENA_ARRAY(arena, const char *, pack->role_count + 1);
    int count = 0;
    for (const ClipRole *role = pack->roles; role < pack->roles + pack->role_count; role++)
        if ((int)role->clip == clip)
            names[count++] = pack_text(pack, role->name);
    return names;
}

static json_t *json_of_clip(Arena *arena, const amble_pack *pack, int index)
{
    const Clip *clip = &pack->clips[index];
    json_t *roles = json_array();
    for (const char **role = clip_roles(arena, pack, index); *role; role++)
        json_array_append_new(roles, json_of_text(*role));
    return json_pack("{so so si sb sb sb sb so}", "name", json_of_text(pack_text(pack, clip->name)),
                     "duration", json_of_float(clip_duration(clip)), "frames", (int)clip->frame_count,
                     "loops", clip_loops(clip), "mirrored", (clip->flags & CLIP_MIRRORED) != 0, "starter",
                     (clip->flags & CLIP_STARTER) != 0, "warped", (clip->flags & CLIP_WARPED) != 0, "roles",
                     roles);
}

static void write_json(Arena *arena, const amble_pack *pack, const char *path)
{
    json_t *curves = json_array();
    for (int i = 0; i < pack->curve_name_count; i++)
        json_array_append_new(curves, json_of_text(pack_text(pack, pack->curve_names[i])));
    json_t *settings = json_object();
    for (int i = 0; i < pack->setting_count; i++)
        json_put(settings, pack_text(pack, pack->settings[i].name), json_of_float(pack->settings[i].value));
    json_t *seconds = json_pack("{so}", "all", json_of_rounded(seconds_tagged(pack, 0), 2));
    for (int tag = 0; tag < TAG_COUNT; tag++)
        json_put(seconds, TAG_NAMES[tag], json_of_rounded(seconds_tagged(pack, 1u << tag), 2));
    for (int i = 0; i < pack->plan.fact_count; i++)
        json_put(seconds, pack->plan.facts[i].name,
                 json_of_rounded(seconds_tagged(pack, 1u << (FIRST_GAME_BIT + i)), 2));
    json_t *clips = json_array();
    for (int i = 0; i < pack->clip_count; i++)
        json_array_append_new(clips, json_of_clip(arena, pack, i));

    json_t *root = json_pack("{so ss sI}", "file", json_of_text(path), "format", "pack", "bytes",
                             (json_int_t)pack->file_size);
    json_put_joints(root, pack);
    json_put(root, "roles", json_of_bones(&pack->skeleton));
    json_put(root, "mesh",
             json_pack("{si si si}", "vertices", pack->vertex_count, "triangles", pack->index_count / 3,
                       "images", pack->image_count));
    json_put(
        root, "spring_bones",
        json_pack("{si si}", "joints", pack->spring_joint_count, "colliders", pack->spring_collider_count));
    json_put(root, "curves", curves);
    json_put(root, "settings", settings);
    json_put(root, "seconds", seconds);
    json_put(root, "clips", clips);
    json_print(root, stdout);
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
    for (int i = 0; i < pack->plan.fact_count; i++)
        printf("%s%s %.1f s", i ? ", " : "\n  ", text_printable(arena, pack->plan.facts[i].name),
               seconds_tagged(pack, 1u << (FIRST_GAME_BIT + i)));
    printf("\n");
    for (int i = 0; i < pack->clip_count; i++) {
        const Clip *clip = &pack->clips[i];
        const char *roles = "";
        for (const char **role = clip_roles(arena, pack, i); *role; role++)
            roles = text_listed(arena, roles, text_printable(arena, *role));
        printf("  %3d %7.2f s %-4s %-7s %s%s%s\n", i, clip_duration(clip), clip_loops(clip) ? "loop" : "",
               clip->flags & CLIP_STARTER  ? "starter"
               : clip->flags & CLIP_WARPED ? "warped"
                                           : "",
               text_printable(arena, pack_text(pack, clip->name)), roles[0] ? ", as " : "", roles);
    }
}

static void write_text(Arena *arena, const amble_pack *pack, const char *path)
{
    printf("%s: a %s of %.1f MB\n", text_printable(arena, path), pack_is_body(pack) ? "body" : "pack",
           (double)pack->file_size / 1e6);
    if (pack->vertex_count > 0)
        printf("Mesh: %d vertices, %d triangles, %d images\n", pack->vertex_count, pack->index_count / 3,
               pack->image_count);
    else
        printf("Mesh: none; bake with --character to have one\n");
    if (pack->spring_joint_count > 0)
        printf("Spring bones: %d joints, %d colliders\n", pack->spring_joint_count,
               pack->spring_collider_count);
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
    if (pack_is_body(pack))
        printf("\nNo clips; it plays those of another pack, with --body\n");
    else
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
