#include "pipeline/posed_clips.h"

#include "core/support/text.h"

PosedClips posed_clips_open(void)
{
    PosedClips clips = {bake_fixture_open(), ""};
    posed_clips_add_pose(&clips, "idle", (ControlPose){0}, "'roles': ['stand.idle']");
    return clips;
}

void posed_clips_add_take(PosedClips *clips, const char *name, const Take *take, const char *keys)
{
    Arena *arena = &clips->fixture.arena;
    write_take_bvh(&clips->fixture, arena_format(arena, "%s.bvh", name), take, 1, 1);
    clips->sources =
        text_listed(arena, clips->sources,
                    arena_format(arena, "{'path': '%s.bvh', 'unit': 0.01, 'clips': [{%s}]}", name, keys));
}

void posed_clips_add(PosedClips *clips, const char *name, KeyedClip clip, const char *keys)
{
    Arena *arena = &clips->fixture.arena;
    const Take take = keyed_take(arena, clips->fixture.starter.rig, &clip);
    posed_clips_add_take(clips, name, &take, text_listed(arena, keys, "'root': 'none'"));
}

void posed_clips_add_pose(PosedClips *clips, const char *name, ControlPose pose, const char *keys)
{
    posed_clips_add(clips, name,
                    (KeyedClip){(KeyPose[]){{.pose = pose}, {0.2f, .pose = pose}}, .key_count = 2}, keys);
}

const char *posed_clips_manifest(PosedClips *clips, const char *keys)
{
    Arena *arena = &clips->fixture.arena;
    scratch_json(arena, "m.json",
                 arena_format(arena,
                              "{'version': 2, 'character': {'path': 'idle.bvh', 'unit': 0.01}, "
                              "'character_clips': false, 'sources': [%s]%s%s}",
                              clips->sources, keys[0] ? ", " : "", keys));
    return "m.json";
}

void posed_clips_bake(PosedClips *clips, const char *keys)
{
    succeeded(AMBLE(&clips->fixture.arena, "bake", posed_clips_manifest(clips, keys), "-o", "m.amble"));
}

void posed_clips_actor(PosedClips *clips, Actor *actor, uint32_t controller)
{
    actor_open(actor, scratch_pack(&clips->fixture.arena, "m.amble"), controller);
}
