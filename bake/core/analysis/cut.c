// Scoring a cut, and making a clip of it.
#include "core/analysis/cut.h"

#include "base/memory.h"
#include "core/analysis/analysis.h"
#include "core/analysis/tags.h"
#include "core/rig/cycle.h"
#include "core/rig/travel.h"
#include "rig/metrics.h"

/// A cut that turns by less is meant to go straight.
static const float LEAST_TURN = 22 * DEGREES;

// Each of these faults alone gives a cut a cost of 1, which is barely usable. Lengths and speeds are at a
// typical adult's size.
static const float WORST_WANDER = 30 * DEGREES;
static const float WORST_SWERVE = 0.35f;
static const float WORST_SEAM = 0.12f;
/// The speed's error, as a fraction of the gait's usual speed.
static const float WORST_SPEED_FRACTION = 0.5f;
static const float WORST_SURGE = 0.4f; ///< The change from a cycle's first speed to its last, as a fraction.
/// The second footfall's distance from the middle, as a fraction of the stride.
static const float WORST_LIMP = 0.25f;
static const float WORST_FIDGET = 0.05f; ///< The fraction of the frames that are tagged as fidgets.
static const float WORST_STOP_FIDGET = 2;
static const float WORST_TURN_TIME = 0.8f;
static const float WORST_CHANGE_TIME = 3; ///< Seconds taken to start, to stop or to turn.

Take cut_view(Arena *arena, const Take *whole, Cut cut)
{
    uint32_t *tags = ARENA_COPY(arena, uint32_t, whole->tags + cut.first, cut.last - cut.first + 1);
    for (int frame = 0; frame <= cut.last - cut.first; frame++)
        tags[frame] &= ~(uint32_t)TAG_FIDGET;
    return (Take){
        .name = whole->name,
        .rig = whole->rig,
        .flags = cut.kind == CUT_IDLE || cut.kind == CUT_CYCLE ? CLIP_LOOPS : 0,
        .frame_count = cut.last - cut.first + 1,
        .rate = whole->rate,
        .locals = take_frame(whole, cut.first),
        .root = whole->root + cut.first,
        .contacts = {whole->contacts[SIDE_LEFT] + cut.first, whole->contacts[SIDE_RIGHT] + cut.first},
        .tags = tags,
    };
}

static bool goes_straight(const Take *whole, Cut cut)
{
    return fabsf(whole->root[cut.last].yaw - whole->root[cut.first].yaw) < LEAST_TURN;
}

/// The line that a straight cut should follow, in its first root's frame: the nearest of the four directions.
static Vec3 cardinal_way(const Root *root, int furthest)
{
    const float heading = vec3_yaw(root_step(root[0], root[furthest]).position);
    return vec3_from_yaw(PI / 2 * roundf(heading / (PI / 2)));
}

static int furthest_frame(Cut cut)
{
    return (cut.kind == CUT_REVERSAL ? cut.key : cut.last) - cut.first;
}

static float path_cost(const Take *view, Cut cut, float size)
{
    const bool travels = cut.kind != CUT_IDLE && cut.kind != CUT_TURN;
    const Vec3 way = travels ? cardinal_way(view->root, furthest_frame(cut)) : VEC3_ZERO;
    float wander = 0;
    float swerve = 0;
    for (int frame = 0; frame < view->frame_count; frame++) {
        const Root step = root_step(view->root[0], view->root[frame]);
        const Vec3 position = vec3_flat(step.position);
        wander = maximum(wander, cut.kind == CUT_TURN ? 0 : fabsf(step.yaw));
        swerve =
            maximum(swerve, vec3_length(vec3_reject(position, way)) / (size + vec3_length(position) / 2));
    }
    return square(wander / WORST_WANDER) + square(swerve / WORST_SWERVE);
}

/// The furthest that a hand, a foot or the head is from where it was, in the root's frame.
static float pose_gap(const Take *take, int frame, int other)
{
    const Bone bones[] = {BONE_HEAD, BONE_HAND, BONE_FOOT, bone_mirror(BONE_HAND), bone_mirror(BONE_FOOT)};
    const Skeleton *skeleton = &take->rig->skeleton;
    const int frames[] = {frame, other};
    float gap = 0;
    for (int i = 0; i < COUNT_OF(bones); i++) {
        Vec3 positions[2];
        for (int k = 0; k < 2; k++) {
            const Transform joint =
                skeleton_joint_model(skeleton, take_frame(take, frames[k]), skeleton->bones[bones[i]]);
            positions[k] = root_step(take->root[frames[k]], (Root){joint.translation, 0}).position;
        }
        gap = maximum(gap, vec3_distance(positions[0], positions[1]));
    }
    return gap;
}

static int stride_count(const Take *view)
{
    int count = 0;
    for (int frame = 1; frame < view->frame_count; frame++)
        count += take_foot_lands(view, SIDE_LEFT, frame);
    return count;
}

/// The furthest that a right footfall is from halfway through its stride, as a fraction of a stride.
static float limp(const Take *view)
{
    const int strides = stride_count(view);
    int footfalls = 0;
    float worst = 0;
    for (int frame = 1; frame < view->frame_count; frame++)
        if (take_foot_lands(view, SIDE_RIGHT, frame))
            worst = maximum(worst, fabsf((float)(frame * strides) / (float)(view->frame_count - 1) -
                                         (float)footfalls++ - 0.5f));
    return footfalls == strides ? worst : 1;
}

/// The most by which a cycle's speed ever differs from that at which it starts, stride for stride.
static float surge(const Take *view)
{
    float most = 0;
    for (int frame = 1; frame < view->frame_count; frame++)
        if (take_foot_lands(view, SIDE_LEFT, frame))
            most = maximum(most, fabsf(take_speed(view, frame) - take_speed(view, 0)));
    return most;
}

/// Seconds from the key frame, going one way, until the speed is nearly what it is at that end.
static float change_time(const Take *whole, int key, int end)
{
    const float nearly = 0.8f * take_speed(whole, end);
    int frame = key;
    while (frame != end && take_speed(whole, frame) < nearly)
        frame += frame < end ? 1 : -1;
    return fabsf((float)(frame - key)) / whole->rate;
}

static float going_cost(const Take *whole, int key, int end, float usual_speed)
{
    // An actor who is faster than most still has strides to show. One who dawdles has none.
    const float excess = take_speed(whole, end) / usual_speed - 1;
    return square((excess > 0 ? excess / (1 + 2 * excess) : excess) / WORST_SPEED_FRACTION) +
           square(change_time(whole, key, end) / WORST_CHANGE_TIME);
}

/// The cost of a cut's fidget frames. Stops get more slack: they are scarce, and a gesture is likely to be
/// part of the move.
static float fidget_cost(const Take *whole, Cut cut)
{
    float fraction = 0;
    for (int frame = cut.first; frame <= cut.last; frame++)
        fraction += whole->tags[frame] & TAG_FIDGET ? 1 / (float)(cut.last - cut.first + 1) : 0;
    return square(fraction / (cut.kind == CUT_STOP ? WORST_STOP_FIDGET : WORST_FIDGET));
}

/// The cost of turning late: a clip that turns should have done so soon after the key frame.
static float turning_cost(const Take *whole, Cut cut)
{
    int frame = cut.last;
    while (frame > cut.key && fabsf(whole->root[frame].yaw - whole->root[cut.last].yaw) < LEAST_TURN / 2)
        frame--;
    return square((float)(frame - cut.key) / whole->rate / WORST_TURN_TIME);
}

float cut_cost(Arena *arena, const Take *whole, Cut cut, float usual_speed)
{
    const Take view = cut_view(arena, whole, cut);
    const float size = rig_measure(&whole->rig->skeleton).size;
    const int last = view.frame_count - 1;
    float cost = goes_straight(whole, cut) || cut.kind == CUT_TURN ? path_cost(&view, cut, size)
                                                                   : turning_cost(whole, cut);
    cost += fidget_cost(whole, cut);
    if (view.flags & CLIP_LOOPS) // A stride seldom ends on a frame, and in one frame a fast foot goes far.
        cost += square(pose_gap(&view, 0, last) / (size * WORST_SEAM + take_speed(&view, 0) / view.rate));
    if (cut.kind == CUT_IDLE)
        cost += square(pose_gap(&view, 0, last / 2) / size / WORST_SEAM);
    if (cut.kind == CUT_CYCLE)
        cost += square(surge(&view) / (usual_speed * size) / WORST_SURGE) + square(limp(&view) / WORST_LIMP);
    if (cut.kind == CUT_CYCLE || cut.kind == CUT_START || cut.kind == CUT_REVERSAL)
        cost += going_cost(whole, cut.key, cut.last, usual_speed * size);
    if (cut.kind == CUT_STOP || cut.kind == CUT_REVERSAL)
        cost += going_cost(whole, cut.key, cut.first, usual_speed * size);
    if (cut.kind == CUT_TURN)
        cost += square((float)(cut.key - cut.first) / whole->rate / WORST_CHANGE_TIME);
    // Several strides repeat less than one does, and share one seam.
    return sqrtf(cost / (float)(cut.kind == CUT_CYCLE ? stride_count(&view) : 1));
}

Side cut_foot(const Take *whole, Cut cut)
{
    const int step = cut.kind == CUT_STOP ? -1 : 1;
    for (int frame = cut.key; frame > cut.first && frame <= cut.last; frame += step)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (take_foot_lands(whole, side, frame))
                return side;
    return SIDE_LEFT;
}

/// Takes the bend out of the path, a little for each metre, so that feet hardly slide for it.
static void unbend(Take *take, const Root *original)
{
    const int last = take->frame_count - 1;
    float length = 1e-6f;
    for (int frame = 0; frame < last; frame++)
        length += vec3_distance(original[frame].position, original[frame + 1].position);
    const float bend = (original[last].yaw - original[0].yaw) / length;
    for (int frame = 0; frame < last; frame++) {
        Root step = root_step(original[frame], original[frame + 1]);
        step.yaw -= bend * vec3_length(step.position);
        take_carry_frame(take, frame + 1, root_advance(take->root[frame], step));
    }
}

/// The yaw from which a line of travel is exactly one of the four directions.
static float facing_for(const Take *take, Vec3 travel, int furthest)
{
    return vec3_yaw(travel) - vec3_yaw(cardinal_way(take->root, furthest));
}

/// Puts the root on a straight line under the body, which keeps its sway. It is still while the body stands.
static void straighten_root(Take *take, Cut cut)
{
    const int key = cut.key - cut.first;
    const Vec3 start = take->root[0].position;
    const Vec3 way =
        vec3_direction(vec3_flat(vec3_sub(take->root[furthest_frame(cut)].position, start)), VEC3_ZERO);
    const float yaw = facing_for(take, way, furthest_frame(cut));
    const Vec3 at_key = take->root[key].position;
    for (int frame = 0; frame < take->frame_count; frame++) {
        const bool stands = (cut.kind == CUT_START && frame < key) || (cut.kind == CUT_STOP && frame > key);
        const Vec3 position = stands ? at_key : take->root[frame].position;
        const Vec3 aside = vec3_reject(vec3_flat(vec3_sub(position, start)), way);
        take->root[frame] = (Root){vec3_sub(position, aside), yaw};
    }
}

static Vec3 hips_position(const Take *take, int frame)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    return skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[BONE_HIPS]).translation;
}

/// Gives a closed loop's root one velocity: exactly that of the hips, so that no seam is left.
static void steady_root(Take *take, Cut cut)
{
    const int last = take->frame_count - 1;
    const Root start = take->root[0];
    const Vec3 travel = vec3_sub(hips_position(take, last), hips_position(take, 0));
    const float yaw = cut.kind == CUT_IDLE ? start.yaw : facing_for(take, travel, last);
    for (int frame = 0; frame <= last; frame++)
        take->root[frame] = (Root){vec3_add_scaled(start.position, travel, (float)frame / (float)last), yaw};
}

/// A turn is played with the capsule at rest, so its root stays where it began and the body ends over it.
static void pin_root(Take *take, Cut cut)
{
    const Vec3 start = take->root[0].position;
    const Vec3 drift = vec3_sub(take->root[take->frame_count - 1].position, start);
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Root root = take->root[frame];
        const float fraction = ramp((float)frame, 0, (float)(cut.key - cut.first));
        take_carry_frame(take, frame, (Root){vec3_add_scaled(root.position, drift, -fraction), root.yaw});
        take->root[frame].position = start;
    }
}

Take cut_out(Arena *arena, const Take *whole, Cut cut)
{
    const Take view = cut_view(arena, whole, cut);
    Take take = view;
    const int count = take.frame_count;
    take.locals = ARENA_COPY(arena, Transform, view.locals, count * take.rig->skeleton.joint_count);
    take.root = ARENA_COPY(arena, Root, view.root, count);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        take.contacts[side] = ARENA_COPY(arena, float, view.contacts[side], count);

    const bool straight = goes_straight(whole, cut);
    if (straight && cut.kind != CUT_IDLE)
        unbend(&take, view.root);
    if (take.flags & CLIP_LOOPS) {
        take_close_loop(arena, &take);
        steady_root(&take, cut);
    } else if (cut.kind == CUT_TURN) {
        pin_root(&take, cut);
    } else if (straight) {
        straighten_root(&take, cut);
    }
    take_analyse(arena, &take);
    return take;
}
