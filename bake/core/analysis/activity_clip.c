#include "core/analysis/activity_clip.h"

#include "core/rig/travel.h"
#include "rig/metrics.h"

// Fractions of the hips' standing height: a body is down in a slide, and is up from one.
static const float SLIDING_HIPS = 0.5f;
static const float RISEN_HIPS = 0.8f;
/// The hips have begun to leave a slide once they are this fraction of that height above their lowest.
static const float LEAVING_RISE = 0.06f;
/// A swimmer whose trunk is further than this from upright is going somewhere.
static const float SWIMMING_TILT = 50 * DEGREES;
/// Metres, for a typical adult. A loop that rises by less climbs on the spot.
static const float LEAST_CLIMB = 0.1f;

static Vec3 bone_position(const Take *take, int frame, Bone bone)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    return skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[bone]).translation;
}

/// As a fraction of their standing height.
static float hips_height(const Take *take, int frame)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    return (bone_position(take, frame, BONE_HIPS).y - take->root[frame].position.y) /
           skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[BONE_HIPS]).translation.y;
}

static int lowest_frame(const Take *take)
{
    int lowest = 0;
    for (int frame = 1; frame < take->frame_count; frame++)
        lowest = hips_height(take, frame) < hips_height(take, lowest) ? frame : lowest;
    return lowest;
}

static bool is_up(const Take *take, int frame)
{
    return hips_height(take, frame) > SLIDING_HIPS;
}

/// The first frame from `from`, going by `step`, in which the hips are above a height; or the take's end.
static int frame_above(const Take *take, int from, int step, float height)
{
    int frame = from;
    while (frame + step >= 0 && frame + step < take->frame_count && hips_height(take, frame) <= height)
        frame += step;
    return frame;
}

void slide_frames(const Take *take, RoleKind kind, int *first, int *last)
{
    *first = 0;
    *last = take->frame_count - 1;
    const int lowest = lowest_frame(take);
    if (!is_up(take, *first) || !is_up(take, *last) || is_up(take, lowest))
        return;
    const int leaving = frame_above(take, lowest, 1, hips_height(take, lowest) + LEAVING_RISE) - 1;
    *first = kind == ROLE_SLIDE_ENTER ? frame_above(take, lowest, -1, RISEN_HIPS) : leaving;
    *last = kind == ROLE_SLIDE_ENTER ? leaving : *last;
}

static ActivityVerdict judge_slide(const Take *take)
{
    const bool starts_up = is_up(take, 0);
    const bool ends_up = is_up(take, take->frame_count - 1);
    if (is_up(take, lowest_frame(take)))
        return (ActivityVerdict){ROLE_SLIDE_LOOP, false,
                                 .reason = "its name says slide, but its hips never come near the floor"};
    if (starts_up)
        return (ActivityVerdict){ROLE_SLIDE_ENTER, true,
                                 .reason = "its name, and its hips go down to the floor", .gets_up = ends_up};
    return ends_up ? (ActivityVerdict){ROLE_SLIDE_EXIT, true,
                                       .reason = "its name, and its hips come up from the floor"}
                   : (ActivityVerdict){ROLE_SLIDE_LOOP, true,
                                       .reason = "its name, and its hips stay near the floor"};
}

static ActivityVerdict judge_swim(const Take *take, const ClipName *name)
{
    Vec3 trunk = VEC3_ZERO;
    for (int frame = 0; frame < take->frame_count; frame++)
        trunk = vec3_add(
            trunk, vec3_sub(bone_position(take, frame, BONE_HEAD), bone_position(take, frame, BONE_HIPS)));
    const bool is_upright = arc_tangent(vec3_length(vec3_flat(trunk)), trunk.y) < SWIMMING_TILT;
    const bool treads = name->says & SAYS_IDLE || (is_upright && name->forward <= 0);
    const RoleKind kind = treads ? ROLE_SWIM_IDLE : ROLE_SWIM_FORWARD;
    if (!(take->flags & CLIP_LOOPS) || name->left != 0 || name->forward < 0 || name->says & SAYS_DOWN)
        return (ActivityVerdict){kind, false,
                                 .reason = "only loops that tread water or swim forward have roles"};
    return (ActivityVerdict){kind, true,
                             .reason = treads ? "its name, and it treads water" : "its name, and it swims"};
}

/// A clip that must meet an object has it where its maker put it, which only the game can know.
static const char MUST_FIT[] = "it must fit an object, so only a manifest gives it its role";

static ActivityVerdict judge_ladder(const Take *take, const ClipName *name)
{
    if (!(take->flags & CLIP_LOOPS))
        return (ActivityVerdict){name->says & SAYS_START ? ROLE_LADDER_MOUNT : ROLE_LADDER_TOP, false,
                                 .reason = MUST_FIT};
    if (name->says & (SAYS_IDLE | SAYS_DOWN) || clip_name_has(take->name, "slide descend"))
        return (ActivityVerdict){ROLE_LADDER_CLIMB, false,
                                 .reason = "of a ladder's loops, only the climb up has a role"};
    return (ActivityVerdict){ROLE_LADDER_CLIMB, true, .reason = "its name, and it loops"};
}

static ActivityVerdict judge_sit(const Take *take)
{
    const bool rises = hips_height(take, take->frame_count - 1) > hips_height(take, 0);
    return (ActivityVerdict){take->flags & CLIP_LOOPS ? ROLE_SIT_IDLE
                             : rises                  ? ROLE_STAND_UP
                                                      : ROLE_SIT_DOWN,
                             false, .reason = MUST_FIT};
}

ActivityVerdict activity_judge(const Take *take, const ClipName *name)
{
    const Role named = role_parse(take->name);
    if (role_is_for_games(named) && !role_has_item(take->name))
        return (ActivityVerdict){named.kind, true, .reason = "its name"};
    if (name->says & SAYS_GESTURE || !(name->says & SAYS_ACTIVITY))
        return (ActivityVerdict){.kind = ROLE_KINDS};
    if (clip_name_has(take->name, "swim tread"))
        return judge_swim(take, name);
    if (clip_name_has(take->name, "ladder"))
        return judge_ladder(take, name);
    if (clip_name_has(take->name, "slide") && !clip_name_has(take->name, "wall") && !(name->says & SAYS_AIR))
        return judge_slide(take);
    return clip_name_has(take->name, "sit seat") ? judge_sit(take) : (ActivityVerdict){.kind = ROLE_KINDS};
}

void take_float_root(Arena *arena, Take *take)
{
    float shoulders = 0;
    for (int frame = 0; frame < take->frame_count; frame++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            shoulders += bone_position(take, frame, bone_on(side, BONE_UPPER_ARM)).y;
    const float height = shoulders / (float)(SIDE_COUNT * take->frame_count) -
                         WATER_LINE * rig_measure(&take->rig->skeleton).size;
    take->root = ARENA_COPY(arena, Root, take->root, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->root[frame].position.y = height;
}

/// How far the foot that sinks faster has sunk since the frame before. Its ball is what is on the rung.
static float foot_drop(const Take *take, int frame)
{
    float drop = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const bool has_toes = take->rig->skeleton.bones[bone_on(side, BONE_TOES)] != NO_JOINT;
        const Bone foot = bone_on(side, has_toes ? BONE_TOES : BONE_FOOT);
        drop = maximum(drop, bone_position(take, frame - 1, foot).y - bone_position(take, frame, foot).y);
    }
    return drop;
}

bool take_add_climb(Take *take)
{
    const int last = take->frame_count - 1;
    const float own = take->root[last].position.y - take->root[0].position.y;
    if (fabsf(own) > LEAST_CLIMB * rig_measure(&take->rig->skeleton).size)
        return false;
    float rise = 0;
    for (int frame = 1; frame <= last; frame++)
        rise += foot_drop(take, frame);
    // From the end, so that each frame is measured before it or the one before it is moved.
    for (int frame = last; frame > 0; frame--) {
        Root root = take->root[frame];
        root.position.y += rise;
        rise -= foot_drop(take, frame);
        take_carry_frame(take, frame, root);
    }
    return true;
}
