/// Key poses with the feet on the ground.
#include "core/starter/catalog.h"
#include "core/starter/keyed.h"
#include "core/starter/style_table.h"

// clang-format off
/// The weight on one leg: that hip rises, the other knee gives, and the shoulders tip the other way.
#define ON_LEG(sign) .hips = {(sign) * 0.032f, -0.006f, (sign) * 0.008f}, .pelvis = {(sign) * 2, 0, (sign) * 4}

/// Five breaths. The weight rests on the right leg and then on the left, and the head looks to each side,
/// with the chest a moment behind it.
static const KeyPose IDLE[] = {
    {0},
    {1.3f, .pose = {.hips = {-0.008f, 0, 0}, .chest = {0, -1.6f, 0}, .head = {-1, -1, 0},
                    BOTH_ARMS(.swing = -1, .elbow = 2, .shrug = 2)}},
    {2.6f, .pose = {ON_LEG(-1), .chest = {-1, 0.6f, 1.5f}, .head = {-2, 2, 0},
                    .arms = {{.spread = -1.5f, .elbow = 3}, {.spread = 3}}}},
    {3.7f, .pose = {ON_LEG(-1), .chest = {-1, -1.2f, 2.4f}, .head = {-2, 0, 1.5f},
                    .arms = {{.swing = -1, .spread = -1, .elbow = 4, .shrug = 2}, {.spread = 2, .shrug = 2}}}},
    {4.2f, .pose = {ON_LEG(-1), .chest = {1, -0.8f, 2.4f}, .head = {24, -2, 0},
                    .arms = {{.swing = -1, .spread = -1, .elbow = 4, .shrug = 1}, {.spread = 2, .shrug = 1}}}},
    {5.6f, .pose = {ON_LEG(-0.9f), .chest = {5, 0.8f, 2}, .head = {28, -1, -1},
                    .arms = {{.swing = 1, .spread = -1, .elbow = 2, .grip = 0.2f}, {.spread = 2, .elbow = 2}}}},
    {6.2f, .pose = {ON_LEG(-0.8f), .chest = {3, 0, 1.8f}, .head = {3, 4, 0},
                    .arms = {{.elbow = 2, .grip = 0.1f}, {.spread = 2, .elbow = 3}}}},
    {7.3f, .pose = {ON_LEG(-0.6f), .chest = {0, -1.4f, 1.2f}, .head = {1, 6, 0},
                    BOTH_ARMS(.swing = -1, .elbow = 3, .shrug = 2)}},
    {8.7f, .pose = {ON_LEG(1), .chest = {1, 1, -1}, .head = {0, 3, 0},
                    .arms = {{.swing = 1, .spread = 3}, {.swing = 1, .spread = -2, .elbow = 4}}}},
    {10, .pose = {ON_LEG(0.9f), .chest = {1.5f, -1.2f, -2.4f}, .head = {1, -1, -1.5f},
                  .arms = {{.spread = 2, .shrug = 2}, {.swing = -1, .spread = -1, .elbow = 6, .shrug = 2}}}},
    {10.5f, .pose = {ON_LEG(0.9f), .chest = {0, -0.8f, -2.4f}, .head = {-19, -3, 0},
                     .arms = {{.spread = 2, .shrug = 1}, {.spread = -1, .elbow = 6, .shrug = 1, .grip = 0.25f}}}},
    {11.7f, .pose = {ON_LEG(0.85f), .chest = {-3, 0.6f, -2}, .head = {-22, -1, 1},
                     .arms = {{.spread = 2, .elbow = 2}, {.swing = 1, .spread = -1, .elbow = 3}}}},
    {12.3f, .pose = {ON_LEG(0.8f), .chest = {-1, -0.2f, -1.8f}, .head = {-2, 2, 0},
                     .arms = {{.spread = 2, .elbow = 2}, {.elbow = 2}}}},
    {13.4f, .pose = {ON_LEG(0.5f), .chest = {0, -1.4f, -1.2f}, .head = {0, -0.5f, 0},
                     BOTH_ARMS(.swing = -1, .elbow = 2, .shrug = 2)}},
    {.time = 15},
};

/// For a body that is crouched or armed: two breaths, while the weight drifts a little.
static const KeyPose STILL_IDLE[] = {
    {0},
    {1.6f, .pose = {.hips = {0.009f, 0, 0.003f}, .pelvis = {0.6f, 0, 0.9f}, .chest = {0.8f, -1.6f, -0.6f},
                    .head = {1, -0.8f, 0}, BOTH_ARMS(.swing = -1, .spread = -0.2f, .elbow = 2, .shrug = 2)}},
    {3.8f, .pose = {.hips = {0.003f, -0.001f, 0.006f}, .pelvis = {0, 0, 0.3f}, .chest = {0.3f, 0.4f, -0.2f},
                    .head = {2, 0.8f, 0.4f}, BOTH_ARMS(.swing = 0.5f, .grip = 0.04f)}},
    {5.5f, .pose = {.hips = {-0.009f, 0, 0.001f}, .pelvis = {-0.6f, 0, -0.9f}, .chest = {-0.7f, -1.4f, 0.6f},
                    .head = {-1, -0.5f, 0}, BOTH_ARMS(.swing = -1, .spread = -0.2f, .elbow = 2,
                                                      .shrug = 1.8f)}},
    {.time = 7.8f},
};

static const KeyPose LOOK_AROUND[] = {
    {0},
    {0.6f, .pose = {.hips = {0.01f, 0, 0}, .pelvis = {2, 0, 1}, .chest = {6, 0, 0}, .head = {48, -2, -2}}},
    {1.5f, .pose = {.hips = {0.03f, -0.003f, 0}, .pelvis = {6, 0, 3}, .chest = {17, -1, -1.5f},
                    .head = {62, -4, -3},
                    BOTH_ARMS(.elbow = 4)}},
    {2.0f, .pose = {.hips = {0.012f, -0.002f, 0}, .pelvis = {3, 0, 1}, .chest = {6, 1, 0},
                    .head = {-8, 5, 0}}},
    {2.5f, .pose = {.hips = {-0.02f, -0.003f, 0}, .pelvis = {-3, 0, -2}, .chest = {-10, 0, 1},
                    .head = {-50, -1, 2},
                    BOTH_ARMS(.elbow = 3)}},
    {3.5f, .pose = {.hips = {-0.03f, -0.003f, 0}, .pelvis = {-5, 0, -3}, .chest = {-14, -1, 1.5f},
                    .head = {-56, -3, 3},
                    BOTH_ARMS(.elbow = 5)}},
    {4.2f, .pose = {.hips = {-0.012f, 0, 0}, .pelvis = {-2, 0, -1}, .chest = {-4, 0, 0}, .head = {-2, 3, 0}}},
    {.time = 5},
};

static const KeyPose ROLL_SHOULDERS[] = {
    {0},
    {0.5f, .pose = {.chest.pitch = 4, .head.pitch = 10,
                    BOTH_ARMS(.swing = 8, .elbow = 14, .shrug = 6, .hunch = 13)}},
    {1.0f, .pose = {.hips.z = 0.01f, .chest.pitch = -3, .head.pitch = 0,
                    BOTH_ARMS(.swing = -4, .spread = 4, .elbow = 30, .shrug = 19, .grip = 0.6f)}},
    {1.5f, .pose = {.hips.z = 0.025f, .pelvis.pitch = -1, .chest.pitch = -9, .head.pitch = -12,
                    BOTH_ARMS(.swing = -24, .spread = 10, .twist = -20, .elbow = 38, .shrug = 5, .hunch = -15,
                              .grip = 0.9f)}},
    {2.1f, .pose = {.hips.x = -0.012f, .chest.roll = -2, .head = {0, 3, -20},
                    BOTH_ARMS(.swing = 3, .shrug = -2, .grip = -0.4f)}},
    {2.8f, .pose = {.hips.x = 0.012f, .chest.roll = 2, .head = {0, 3, 19}, BOTH_ARMS(.swing = -1)}},
    {.time = 3.7f},
};

static const KeyPose CROUCH_ENTRY[] = {
    {0},
    {0.15f, 0.4f, .pose = {.chest.pitch = -3, .head.pitch = 5, BOTH_ARMS(.swing = -6, .spread = 4)}},
    {0.4f, 1.04f, .pose = {.chest.pitch = 2, .head.pitch = 7, BOTH_ARMS(.swing = 3, .elbow = -8)}},
    {0.75f, .crouch = 1},
    {1.2f, .crouch = 1},
};

static const KeyPose CROUCH_EXIT[] = {
    {0, .crouch = 1},
    {0.2f, 0.6f, .pose = {.chest.pitch = 7, .head.pitch = 2, BOTH_ARMS(.swing = -4, .elbow = 4)}},
    {0.5f, 0.02f, .pose = {.hips.z = 0.012f, .chest.pitch = 3, .head.pitch = -2,
                           BOTH_ARMS(.swing = -4, .elbow = 8)}},
    {.time = 0.85f},
    {.time = 1.2f},
};
// clang-format on

/// Makes a take of keys in the starter's style, or with a stance in place of the style's pose. The style also
/// sets how large and how slow an idle's motions are.
static Take styled_take(Arena *arena, const Starter *starter, KeyedClip clip, const ControlPose *stance)
{
    const StyleRow *style = &STYLE_TABLE[starter->style];
    KeyPose *keys = ARENA_ARRAY(arena, KeyPose, clip.key_count);
    for (int i = 0; i < clip.key_count; i++) {
        const KeyPose *key = &clip.keys[i];
        const float crouch = minimum(key->crouch + clip.crouch, 1);
        const KeyPose added = {.pose = stance ? *stance : style_pose(starter->style, 0, crouch)};
        keys[i] = key_pose_mix(*key, clip.loops ? style->fidget : 1, added, 1);
        keys[i].time = key->time * (clip.loops ? style->delay : 1);
    }
    clip.keys = keys;
    return keyed_take(arena, starter->rig, &clip);
}

static void add(Arena *arena, Starter *starter, KeyedClip clip, const char *role, const char *variant)
{
    starter_add(arena, starter, styled_take(arena, starter, clip, NULL), role, variant);
}

/// Other poses are measured from this one, so it has no style.
static void add_pose(Arena *arena, Starter *starter, KeyPose pose, const char *role)
{
    const KeyedClip clip = {&pose, 1, .tags = TAG_IDLE | TAG_FIDGET};
    starter_add(arena, starter, keyed_take(arena, starter->rig, &clip), role, NULL);
}

void catalog_add_standing(Arena *arena, Starter *starter)
{
    const uint32_t fidget = TAG_IDLE | TAG_FIDGET;
    add(arena, starter, (KeyedClip){KEY_POSES(IDLE), TAG_IDLE, .loops = true}, "stand.idle", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(STILL_IDLE), TAG_IDLE, .loops = true, .crouch = 1},
        "crouch.idle", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(LOOK_AROUND), fidget}, "stand.break", "look");
    add(arena, starter, (KeyedClip){KEY_POSES(ROLL_SHOULDERS), fidget}, "stand.break", "shoulders");
    add(arena, starter, (KeyedClip){KEY_POSES(CROUCH_ENTRY), TAG_IDLE}, "crouch.enter", NULL);
    add(arena, starter, (KeyedClip){KEY_POSES(CROUCH_EXIT), TAG_IDLE}, "crouch.exit", NULL);
    add_pose(arena, starter, (KeyPose){0}, "stand.pose");
    add_pose(arena, starter, (KeyPose){.crouch = 1}, "crouch.pose");
}

void catalog_add_armed_idle(Arena *arena, Starter *starter, const WeaponCarry *carry)
{
    const KeyedClip clip = {KEY_POSES(STILL_IDLE), TAG_IDLE, .loops = true};
    starter_add_armed(arena, starter, carry, styled_take(arena, starter, clip, &carry->stance), "stand.idle",
                      NULL);
}
