// A manifest's sections, additive references, bone masks and sockets, from the file to the pose.
#include "base/memory.h"
#include "core/support/text.h"
#include "montage/montage_edit.h"
#include "pipeline/posed_clips.h"

static const KeyPose WAVE[] = {{0},
                               {1, .pose = {.head.yaw = 40, BOTH_ARMS(.spread = 80)}},
                               {2, .pose = {.head.yaw = 40, BOTH_ARMS(.spread = 80)}}};

static const char TABLES[] =
    "'starter_clips': false, 'masks': {'odd': {'spine': 0, 'leftShoulder': 1, 'rightShoulder': 0.5}},"
    " 'overlays': {'stick': {'hand': 'right', 'relaxed': 'idle', 'socket': {'rotation': [90, 0, 0]}}},"
    " 'sockets': {'end': {'overlay': 'stick', 'position': [0, 0, 0.5]}, 'grip': {'overlay': 'stick'},"
    " 'hat': {'joint': 'head', 'position': [0, 0.25, 0], 'rotation': [90, 0, 0]}}";

static amble_socket socket_named(const amble_pack *pack, const char *name)
{
    amble_socket socket = {.size = sizeof socket};
    CHECK(amble_pack_socket(pack, (uint32_t)amble_pack_find_socket(pack, name), &socket));
    return socket;
}

static float turn_since(const Actor *actor, Bone bone, Quat before)
{
    return vec3_length(quat_to_vector(quat_mul(actor_rotation(actor, bone), quat_inverse(before)))) / DEGREES;
}

Test(montage_keys, each_reaches_the_pose_and_survives_writing_the_manifest)
{
    PosedClips clips = posed_clips_open();
    Arena *arena = &clips.fixture.arena;
    posed_clips_add(&clips, "wave", (KeyedClip){KEY_POSES(WAVE)},
                    "'from': 0.5, 'sections': {'up': {'to': 1, 'next': 'stay'}, 'stay': {'from': 1.5}}, "
                    "'events': [{'name': 'skipped', 'time': 1.2}, {'name': 'late', 'time': 1.7}]");
    posed_clips_add(&clips, "nudge", (KeyedClip){KEY_POSES(WAVE)},
                    "'additive': {'clip': 'wave', 'time': 0, 'space': 'mesh'}");
    succeeded(AMBLE(arena, "bake", posed_clips_manifest(&clips, TABLES), "-o", "m.amble", "--write-manifest",
                    "again.json"));
    succeeded(AMBLE(arena, "bake", "again.json", "-o", "again.amble"));
    check_same_files(arena, scratch_path(arena, "m.amble"), scratch_path(arena, "again.amble"));

    Actor actor;
    posed_clips_actor(&clips, &actor, AMBLE_CONTROLLER_LAYERED);
    actor_hold(&actor, 0.5f);
    const amble_socket sockets[] = {socket_named(actor.pack, "end"), socket_named(actor.pack, "grip"),
                                    socket_named(actor.pack, "hat")};
    CHECK_VEC3(vec3_sub(actor_socket(&actor, &sockets[0]), actor_socket(&actor, &sockets[1])),
               vec3(0.5f, 0, 0), 0.005);
    CHECK_VEC3(actor_socket(&actor, &sockets[2]), vec3_add(actor_bone(&actor, BONE_HEAD), vec3(0, 0.25f, 0)),
               0.02);
    amble_socket_pose hat = {.size = sizeof hat};
    CHECK(amble_character_socket(&actor.context, actor.character, &sockets[2], &hat, NULL));
    CHECK_VEC3(quat_rotate(quat_load(hat.rotation), VEC3_FORWARD), VEC3_LEFT, 0.05);

    const Bone bones[] = {BONE_UPPER_ARM, bone_mirror(BONE_UPPER_ARM), BONE_HEAD};
    Quat before[3];
    for (int i = 0; i < 3; i++)
        before[i] = actor_rotation(&actor, bones[i]);
    actor_play(&actor, "wave", (amble_montage){.mask = "odd", .section = "up", .ending = AMBLE_ENDING_HOLD});
    CHECK_TEXT(actor_hold_for_events(arena, &actor, 0.95f), "late");
    CHECK_TEXT(actor_hold_for_events(arena, &actor, 0.1f), "finished");
    const float masked[] = {80, 40, 0};
    for (int i = 0; i < 3; i++)
        CHECK_NEAR(turn_since(&actor, bones[i], before[i]), masked[i], 2);

    // Its reference is half way up, so it adds the other half.
    actor_play(&actor, "nudge", (amble_montage){.start_time = 2, .ending = AMBLE_ENDING_HOLD});
    actor_hold(&actor, 1);
    const float added[] = {40, 40, 20};
    for (int i = 0; i < 3; i++)
        CHECK_NEAR(turn_since(&actor, bones[i], before[i]), added[i], 2);
    actor_close(&actor);
    bake_fixture_close(&clips.fixture);
}

Test(montage_keys, a_mistake_is_refused_with_its_place_and_its_cause)
{
    static const char *const CASES[][3] = {
        {"'sections': {'a': {'to': 1, 'next': 'bb'}, 'b': {'from': 1}}", "", "sections.a.next"},
        {"'sections': {'a': {'from': 1, 'to': 3}}", "", "section \"a\" is outside the clip's 0 to 2 s"},
        {"'additive': {}", "", "needs its reference pose"},
        {"'additive': {'clip': 'idel'}", "",
         "reference of clip \"wave\": no clip is named \"idel\"; did you mean \"idle\""},
        {"'additive': {'time': 5}", "", "its time is 5 s, but that clip lasts 2 s"},
        {"", "'masks': {'m': {'leftUperArm': 1}}",
         "masks.m: the character has no joint or bone \"leftUperArm\"; did you"},
        {"", "'masks': {'m': {'head': 2}}", "masks.m.head"},
        {"", "'masks': {'m': {}}", "a weight for at least one joint"},
        {"", "'sockets': {'s': {'position': [0, 0, 1]}}", "either a \"joint\" or an \"overlay\""},
        {"", "'sockets': {'s': {'overlay': 'default'}}", "sockets.s: the overlay \"default\" holds nothing"},
    };
    PosedClips clips = posed_clips_open();
    Arena *arena = &clips.fixture.arena;
    const char *idle = clips.sources;
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        clips.sources = idle;
        posed_clips_add(&clips, "wave", (KeyedClip){KEY_POSES(WAVE)}, CASES[i][0]);
        const Outcome outcome = AMBLE(arena, "bake", posed_clips_manifest(&clips, CASES[i][1]),
                                      "--no-starter-clips", "-o", "m.amble");
        CHECK(outcome.status == 1);
        CHECK_CONTAINS(outcome.messages, CASES[i][2]);
    }
    bake_fixture_close(&clips.fixture);
}
