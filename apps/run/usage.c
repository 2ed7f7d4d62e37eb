#include "run/usage.h"

#include "base/memory.h"
#include "character/character.h"
#include "core/support/text.h"

#include <stdlib.h>

/// Seconds by which a clip may be from where its rate would have taken it, and still count as playing on.
static const float PLAYING_ON = 0.15f;
static const double LEAST_LISTED = 0.005; ///< Clips with a smaller share of the time are summed in one line.

Usage usage_create(Arena *arena, const amble_pack *pack)
{
    const size_t blocks = POSE_POOL_SIZE * (size_t)joint_block_count(pack->skeleton.joint_count);
    return (Usage){.pack = pack,
                   .clip_seconds = ARENA_ARRAY(arena, double, pack->clip_count),
                   .frames_shown = ARENA_ARRAY(arena, bool, pack->root_count),
                   .poses = ARENA_ARRAY(arena, PoseBlock, blocks)};
}

static bool plays_on(const Usage *usage, const PoseTask *task, float dt)
{
    const Clip *clip = &usage->pack->clips[task->clip];
    const TaskList *before = &usage->last_tasks;
    for (const PoseTask *last = before->tasks; last < before->tasks + before->count; last++) {
        const float gap = task->amount - last->amount - task->rate * dt;
        if (last->kind == TASK_CLIP && last->clip == task->clip &&
            fabsf(clip_loops(clip) ? remainderf(gap, clip_duration(clip)) : gap) < PLAYING_ON)
            return true;
    }
    return before->count == 0;
}

static void count_clips(Usage *usage, const TaskList *tasks, float dt)
{
    float total = 0;
    for (const PoseTask *task = tasks->tasks; task < tasks->tasks + tasks->count; task++)
        total += task->kind == TASK_CLIP ? task->weight : 0;
    bool jumped = false;
    for (const PoseTask *task = tasks->tasks; task < tasks->tasks + tasks->count && total > 0; task++) {
        if (task->kind != TASK_CLIP)
            continue;
        const Clip *clip = &usage->pack->clips[task->clip];
        usage->clip_seconds[task->clip] += dt * task->weight / total;
        usage->frames_shown[clip->first_root + (uint32_t)clip_frame_time(clip, task->amount).frame] = true;
        jumped |= !plays_on(usage, task, dt);
    }
    usage->jumps += jumped;
}

/// The RMS distance between the hips, head, hands and feet as shown and as the clips' blend has them, once
/// the two are laid over each other as well as moving and turning on the ground can.
static float measure_correction(const Usage *usage, const Simulation *simulation, TaskList tasks)
{
    const Bone bones[] = {
        BONE_HIPS, BONE_HEAD, BONE_HAND, bone_mirror(BONE_HAND), BONE_FOOT, bone_mirror(BONE_FOOT)};
    const int count = COUNT_OF(bones);
    for (PoseTask *task = tasks.tasks; task < tasks.tasks + tasks.count; task++)
        task->amount = task->kind == TASK_ORIENT ? 0 : task->amount;
    const RigBinding *rig = &simulation->archetype->rig;
    ModelPose blend;
    model_pose_begin(&blend, rig, task_list_execute(&tasks, rig, usage->poses));

    Vec3 clips[COUNT_OF(bones)];
    Vec3 shown[COUNT_OF(bones)];
    Vec3 clips_middle = VEC3_ZERO;
    Vec3 shown_middle = VEC3_ZERO;
    for (int i = 0; i < count; i++) {
        const int joint = usage->pack->skeleton.bones[bones[i]];
        clips[i] = model_pose_position(&blend, joint);
        shown[i] = point_sub(snapshot_joint(&simulation->now, joint), simulation->now.position);
        clips_middle = vec3_add_scaled(clips_middle, vec3_flat(clips[i]), 1 / (float)count);
        shown_middle = vec3_add_scaled(shown_middle, vec3_flat(shown[i]), 1 / (float)count);
    }
    float along = 0;
    float across = 0;
    for (int i = 0; i < count; i++) {
        clips[i] = vec3_sub(clips[i], clips_middle);
        shown[i] = vec3_sub(shown[i], shown_middle);
        along += vec3_dot(vec3_flat(clips[i]), shown[i]);
        across += vec3_cross(clips[i], shown[i]).y;
    }
    float squares = 0;
    for (int i = 0; i < count; i++)
        squares += square(vec3_distance(vec3_turn(clips[i], arc_tangent(across, along)), shown[i]));
    return sqrtf(squares / (float)count);
}

void usage_add(Usage *usage, const Simulation *simulation)
{
    const TaskList *tasks = &simulation->character->cosmetic.task_list;
    const float dt = simulation->context.dt;
    if (simulation->motion.mode == AMBLE_MODE_GROUND) {
        const float correction = measure_correction(usage, simulation, *tasks);
        count_clips(usage, tasks, dt);
        usage->seconds += dt;
        usage->correction += correction * dt;
        peak_offer(&usage->worst_correction, correction, simulation->now.time);
    }
    usage->last_tasks = *tasks;
}

typedef struct Share {
    double fraction;
    int clip;
} Share;

static int largest_first(const void *a, const void *b)
{
    const Share *first = a;
    const Share *second = b;
    return first->fraction == second->fraction  ? first->clip - second->clip
           : first->fraction < second->fraction ? 1
                                                : -1;
}

static void print_shares(const Usage *usage, Arena *arena, FILE *stream)
{
    const amble_pack *pack = usage->pack;
    Share *shares = ARENA_ARRAY(arena, Share, pack->clip_count);
    for (int clip = 0; clip < pack->clip_count; clip++)
        shares[clip] = (Share){usage->clip_seconds[clip] / usage->seconds, clip};
    qsort(shares, (size_t)pack->clip_count, sizeof *shares, largest_first);
    double rest = 0;
    int others = 0;
    for (const Share *share = shares; share < shares + pack->clip_count && share->fraction > 0; share++) {
        const Clip *clip = &pack->clips[share->clip];
        if (share->fraction >= LEAST_LISTED) {
            fprintf(stream, "  %5.1f%%  %s%s\n", 100 * share->fraction,
                    text_printable(arena, pack_text(pack, clip->name)),
                    clip->flags & CLIP_WARPED    ? " (warped)"
                    : clip->flags & CLIP_STARTER ? " (starter)"
                                                 : "");
        } else {
            rest += share->fraction;
            others++;
        }
    }
    if (others > 0)
        fprintf(stream, "  %5.1f%%  in %d more\n", 100 * rest, others);
}

void usage_print(const Usage *usage, Arena *arena, FILE *stream)
{
    const amble_pack *pack = usage->pack;
    if (usage->seconds == 0)
        return;
    double own_seconds = 0;
    double shown = 0;
    double recorded = 0;
    for (const Clip *clip = pack->clips; clip < pack->clips + pack->clip_count; clip++) {
        if (clip->flags & CLIP_GENERATED)
            continue;
        own_seconds += usage->clip_seconds[clip - pack->clips];
        recorded += clip_duration(clip);
        for (uint32_t frame = 0; frame + 1 < clip->frame_count; frame++)
            shown += usage->frames_shown[clip->first_root + frame] ? 1 / clip->rate : 0;
    }
    fprintf(stream, "Pose correction    %6.2f cm on average; %.2f at most",
            100 * usage->correction / usage->seconds, 100.0 * usage->worst_correction.value);
    peak_print_time(usage->worst_correction, stream);
    fprintf(stream, "Jumps              %6.2f a second; clips play on for %.2f s on average\n",
            usage->jumps / usage->seconds, usage->seconds / (usage->jumps + 1));
    if (recorded > 0)
        fprintf(stream,
                "Your clips         %6.1f%% of the time on the ground; %.1f%% of their %.1f s was used\n",
                100 * own_seconds / usage->seconds, 100 * shown / recorded, recorded);
    print_shares(usage, arena, stream);
}
