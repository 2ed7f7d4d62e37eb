#include "body/ragdoll/show.h"

#include "math/spring.h"
#include "pose/warp.h"

/// Seconds over which what the bodies cannot hold of a pose is given up.
static const float ENTRY_TIME = 0.25f;

/// The longest that a snapshot lasts in the air, where the body has a landing to get ready for.
static const float AIR_EXIT_TIME = 0.35f;

/// From this share of a seam on, a body that is on its feet is left to them.
static const float SEAM_TAIL = 0.6f;

/// Heights of the hips, as shares of their standing height, between which the feet take over from the bed.
static const float LYING_HEIGHT = 0.5f;
static const float STANDING_HEIGHT = 0.8f;
static const float FASTEST_WAKING = 4; ///< Of the bed's weight, a second.

/// The ground is felt this far along and across the body, as shares of the hips' height.
static const float BED_LENGTH = 0.6f;
static const float BED_WIDTH = 0.25f;
static const float BED_HALF_LIFE = 0.15f;

static const Skeleton *skeleton_of(const Tick *tick)
{
    return &tick->rig->pack->skeleton;
}

/// One of the scratch's poses that is not the one being made.
static Pose *spare_pose(const Tick *tick, const Pose *taken)
{
    char *first = tick->pose_pool;
    return (Pose *)(first == (const char *)taken ? first + pose_size(skeleton_of(tick)->joint_count) : first);
}

// Lying along the ground

/// The ground's height at a place on the stage. A drop or a wall is taken to go on as the ground underfoot.
static float ground_height(const Tick *tick, Vec3 place)
{
    const Mover *mover = tick->mover;
    const float range = vec3_length(place) + tick->mover_settings->radius;
    const Point above = point_add(mover->position, vec3(0, range, 0));
    Hit hit;
    if (!collision_ray(tick->collision, above, place, &hit) &&
        collision_ray(tick->collision, point_add(above, place), vec3(0, -2 * range, 0), &hit) &&
        fabsf(range - hit.distance) < range - tick->mover_settings->radius / 2)
        return range - hit.distance;
    return -vec3_dot(place, mover->ground.normal) / maximum(mover->ground.normal.y, 0.5f);
}

static GroundPlane feel_bed(const Tick *tick)
{
    const float height = maximum(tick->rig->metrics.hips_height, 0.01f);
    const Vec3 reaches[2] = {{0, 0, BED_LENGTH * height}, {BED_WIDTH * height, 0, 0}};
    GroundPlane ground = {.normal = VEC3_UP};
    for (int i = 0; i < 2; i++) {
        const Vec3 reach = vec3_turn(reaches[i], tick->mover->yaw);
        const float ahead = ground_height(tick, reach);
        const float behind = ground_height(tick, vec3_scale(reach, -1));
        ground.normal = vec3_add_scaled(ground.normal, reach, (behind - ahead) / 2 / vec3_dot(reach, reach));
        ground.height += (ahead + behind) / 4;
    }
    return ground;
}

static float lying_weight(const RagdollWork *work, const Pose *pose)
{
    const Action *action = work->action;
    const Tick *tick = work->tick;
    const bool is_ours = action->mode == AMBLE_MODE_RAGDOLL || action->mode == AMBLE_MODE_GETUP;
    if (!action->shows || !is_ours || !tick_is_grounded(tick))
        return 0;
    const float hips = pose_joint_place(pose, skeleton_of(tick), work->setup->asset.segments[0].joint).y;
    return smoothstep(ramp(hips / tick->rig->metrics.hips_height, STANDING_HEIGHT, LYING_HEIGHT));
}

Pose *ragdoll_lay(const RagdollWork *work, const Pose *pose)
{
    Ragdoll *ragdoll = work->ragdoll;
    GroundPlane *ground = &ragdoll->ground;
    const Tick *tick = work->tick;
    if (ragdoll->shows_bodies && ragdoll_is_limp(ragdoll)) {
        ground->weight = 1;
        return NULL;
    }
    const bool is_new = ragdoll->shows_bodies || ground->weight == 0;
    const float most_change = ragdoll->shows_bodies ? 1 : FASTEST_WAKING * tick->dt;
    const float wanted = lying_weight(work, pose);
    ground->weight = fabsf(wanted - ground->weight) <= most_change
                         ? wanted
                         : move_toward(ground->weight, wanted, most_change);
    if (ground->weight == 0)
        return NULL;
    const GroundPlane felt = feel_bed(tick);
    const float kept = is_new ? 0 : decay(BED_HALF_LIFE, tick->dt);
    ground->height = lerp(felt.height, ground->height, kept);
    ground->normal = vec3_lerp(felt.normal, ground->normal, kept);
    Pose *laid = spare_pose(tick, pose);
    pose_copy(laid, pose, skeleton_of(tick)->joint_count);
    warp_transform(laid, skeleton_of(tick),
                   (Transform){{0, ground->height, 0}, quat_between(VEC3_UP, ground->normal), VEC3_ONE});
    return laid;
}

// The bodies' pose, and the seams

/// Joints between the bodies are at rest, as the rig was measured. Fingers are at ease.
static void pose_bodies(const RagdollWork *work, Pose *pose)
{
    const RigBinding *rig = work->tick->rig;
    const Skeleton *skeleton = skeleton_of(work->tick);
    const PhysicsAsset *asset = &work->setup->asset;
    const int standing = work->setup->clips.standing;
    if (standing == NO_CLIP)
        pose_from_transforms(pose, skeleton->rest, skeleton->joint_count);
    else
        pose_sample(rig, &rig->pack->clips[standing], 0, pose);
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (!skeleton_descends(skeleton, joint, asset_segment(asset, SEGMENT_HAND, SIDE_LEFT)->joint) &&
            !skeleton_descends(skeleton, joint, asset_segment(asset, SEGMENT_HAND, SIDE_RIGHT)->joint))
            pose_set(pose, joint, skeleton->rest[joint]);
    warp_whole(pose, skeleton, (Root){.yaw = work->ragdoll->limp_yaw});
    ragdoll_pose_to_pose(&work->ragdoll->bodies.posture, asset, skeleton, pose, work->tick->mover->position);
}

static void hide_seam(const RagdollWork *work, const OffsetBlock *gaps, Pose *pose)
{
    seam_hide(&work->ragdoll->seam, gaps, &work->setup->asset, work->tick->rig, pose);
}

/// `pose` is on screen, and the bodies will make the next.
static void open_entry_seam(const RagdollWork *work, OffsetBlock *gaps, Pose *pose)
{
    Ragdoll *ragdoll = work->ragdoll;
    Pose *bodies = spare_pose(work->tick, pose);
    ragdoll_take_bodies(ragdoll, &work->setup->asset, work->tick->mover);
    ragdoll->limp_yaw = work->tick->mover->yaw;
    ragdoll->clearance = (Clearance){0};
    pose_bodies(work, bodies);
    seam_open(&ragdoll->seam, gaps, ENTRY_TIME, &work->setup->asset, skeleton_of(work->tick), pose, bodies);
}

/// The snapshot is what the bodies would show now.
static void open_exit_seam(const RagdollWork *work, OffsetBlock *gaps, const Pose *pose)
{
    Ragdoll *ragdoll = work->ragdoll;
    const PhysicsAsset *asset = &work->setup->asset;
    Pose *snapshot = spare_pose(work->tick, pose);
    pose_bodies(work, snapshot);
    hide_seam(work, gaps, snapshot);
    const float blend = work->settings->getup_blend;
    const float duration = tick_is_grounded(work->tick) ? blend : minimum(blend, AIR_EXIT_TIME);
    seam_open(&ragdoll->seam, gaps, duration, asset, skeleton_of(work->tick), snapshot, pose);
    if (ragdoll->host_has_them) // Otherwise the limbs have been still.
        seam_carry_motion(&ragdoll->seam, asset, &ragdoll->bodies, velocity_in_world(work->tick->mover));
}

static void show_animation(const RagdollWork *work, OffsetBlock *gaps, const Pose *laid, Pose *pose)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    if (laid)
        tick->rig->kernels->blend(pose, pose, laid, ragdoll->ground.weight, skeleton_of(tick)->joint_count);
    if (ragdoll->shows_bodies)
        open_exit_seam(work, gaps, pose);
    hide_seam(work, gaps, pose);
    const Seam *seam = &ragdoll->seam;
    const float done = seam_is_open(seam) ? seam->elapsed / seam->duration : 1;
    const bool is_down = laid || action_is(work->action, AMBLE_MODE_GETUP);
    const float weight = is_down ? 1 : ramp(done, 1, SEAM_TAIL);
    if (weight > 0 || ragdoll->is_cleared)
        ragdoll->is_cleared =
            clearance_keep(&ragdoll->clearance, weight, ragdoll->ground.weight * smoothstep(done),
                           &work->setup->asset, tick, pose);
}

void ragdoll_show(const RagdollWork *work, OffsetBlock *gaps, const Pose *laid, Pose *pose)
{
    Ragdoll *ragdoll = work->ragdoll;
    const bool is_limp = ragdoll_is_limp(ragdoll);
    // If poses were skipped, the hand-over has been made without a seam.
    const bool is_handed_over = ragdoll->shows_bodies || action_is(work->action, AMBLE_MODE_RAGDOLL);
    ragdoll->seam.elapsed = minimum(ragdoll->seam.elapsed + work->tick->dt, ragdoll->seam.duration);
    if (is_limp && is_handed_over) {
        ragdoll_take_bodies(ragdoll, &work->setup->asset, work->tick->mover);
        pose_bodies(work, pose);
        hide_seam(work, gaps, pose);
    } else {
        show_animation(work, gaps, laid, pose);
    }
    if (is_limp ||
        !work->tick
             ->skip_cosmetic_queries) // With less detail, the limbs start with only the capsule's motion.
        ragdoll_sight(ragdoll, &work->setup->asset, work->tick, pose);
    if (is_limp && !is_handed_over)
        open_entry_seam(work, gaps, pose);
    ragdoll->shows_bodies = is_limp;
}
