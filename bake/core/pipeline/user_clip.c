#include "core/pipeline/user_clip.h"

#include "core/analysis/action_clip.h"
#include "core/analysis/activity_clip.h"
#include "core/analysis/analysis.h"
#include "core/analysis/motion_role.h"
#include "core/analysis/phases.h"
#include "core/analysis/role_tags.h"
#include "core/pipeline/edits.h"
#include "core/rig/cycle.h"
#include "core/rig/edit_pose.h"
#include "core/rig/travel.h"
#include "core/style/foot_slide.h"
#include "core/support/role_lookup.h"
#include "pack/items.h"
#include "rig/metrics.h"

/// Seconds. A longer clip that travels holds many moves, which only a search can use.
static const float LONGEST_SINGLE_MOVE = 8;
/// Seconds. A take of capture that is longer holds more than its name says.
static const float LONGEST_NAMED_TAKE = 20;
static const float JUMPING_HIPS = 0.12f; ///< This length and the next are metres at a typical adult's size.
static const float LEVEL_FEET = 0.02f;
static const float LEAST_SLANT = 12 * DEGREES;
/// The least mean speed along the path, in m/s at a typical adult's size.
static const float SEARCHED_PACE = 0.3f;

static const uint32_t SAYS_ANYTHING = SAYS_LOCOMOTION | SAYS_OTHER;

/// Reads the plan's name, or the animation's if only that says anything.
static ClipName read_name(const SourceFile *file, const ClipPlan *plan)
{
    const ClipName name = clip_name_read(plan->name);
    const ClipName own = clip_name_read(file->takes[plan->animation].name);
    return !(name.says & SAYS_ANYTHING) && own.says & SAYS_ANYTHING && isinf(plan->time.to) ? own : name;
}

UserClip *user_clips_of_file(Arena *arena, const SourceFile *file)
{
    UserClip *clips = ARENA_ARRAY(arena, UserClip, file->source.clip_count);
    bool has_named = false;
    for (int i = 0; i < file->source.clip_count; i++) {
        ClipPlan *plan = &file->source.clips[i];
        clips[i] = (UserClip){file, plan, read_name(file, plan), plan->roles != NULL,
                              .classification.role = NO_ROLE};
        clips[i].game_tags = file->source.game_tags | edits_game_tags(plan, &file->takes[plan->animation]);
        if (clips[i].game_tags) // "Hurt Walk" and "Combat Idle" are locomotion under that fact.
            clips[i].name.says &= ~(uint32_t)(SAYS_OTHER | SAYS_ITEM);
        has_named |= (clips[i].name.says & SAYS_ANYTHING) != 0;
    }
    for (int i = 0; i < file->source.clip_count; i++)
        clips[i].is_among_named = has_named;
    return clips;
}

static Role first_role(const ClipPlan *plan)
{
    return plan->role_count > 0 ? role_parse(plan->roles[0]) : NO_ROLE;
}

static bool is_said_to_loop(uint32_t says)
{
    const uint32_t once =
        SAYS_GESTURE | SAYS_CHANGE | SAYS_JUMP | SAYS_ROLL | SAYS_LAND | SAYS_BREAK | SAYS_DOWN | SAYS_ACCENT;
    return says & SAYS_LOOP || (says & (SAYS_IDLE | SAYS_GAIT) && !(says & once));
}

static float bone_rise(const Take *take, int frame, Bone bone)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    return (skeleton_joint_model(skeleton, take_frame(take, frame), skeleton->bones[bone]).translation.y -
            skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[bone]).translation.y) /
           rig_measure(skeleton).size;
}

/// Whether a take starts with its feet level, and then takes its hips well up or down.
static bool jumps_from_stand(const Take *take)
{
    bool moves = false;
    for (int frame = 0; frame < take->frame_count; frame++)
        moves |= fabsf(bone_rise(take, frame, BONE_HIPS) - bone_rise(take, 0, BONE_HIPS)) > JUMPING_HIPS;
    return moves &&
           fabsf(bone_rise(take, 0, BONE_FOOT) - bone_rise(take, 0, bone_mirror(BONE_FOOT))) < LEVEL_FEET;
}

static bool finds_loop(const UserClip *clip, const Take *take)
{
    const uint32_t says = clip->name.says;
    const Role role = first_role(clip->plan);
    if (role_exists(role))
        return ROLE_TABLE[role.kind].loops;
    // Capture is named for its content, and was never made to loop.
    if (is_said_to_loop(says))
        return take_is_loop(take, clip->file->space.is_capture && !(says & SAYS_LOOP) ? LOOP_POSSIBLE
                                                                                      : LOOP_LIKELY);
    if (says & (SAYS_GESTURE | SAYS_ROLL | SAYS_LAND | SAYS_CHANGE | SAYS_ACCENT | SAYS_TRANSITION))
        return false;
    // "Jump Idle" may be the hang in the air, or a jump from the idle.
    if (says & SAYS_JUMP)
        return says & (SAYS_IDLE | SAYS_FALL) && !jumps_from_stand(take) && take_is_loop(take, LOOP_LIKELY);
    const bool is_doubtful = clip->is_among_named && !(says & (SAYS_LOCOMOTION | SAYS_ACTIVITY));
    return take_is_loop(take, is_doubtful ? LOOP_UNLIKELY : LOOP_POSSIBLE);
}

/// The root motion that a clip animated in place has left out, by its role or else by its name.
static RoleRoot missing_motion(const UserClip *clip, bool loops)
{
    const uint32_t says = clip->name.says;
    const Role role = first_role(clip->plan);
    if (role_exists(role))
        return role_is_traversal_or_roll(role) ? ROOT_STAYS : ROLE_TABLE[role.kind].root;
    if (says & SAYS_LAND && says & SAYS_GAIT)
        return ROOT_TRAVELS;
    if (says & (SAYS_ACTIVITY | SAYS_AIR | SAYS_ROLL) ||
        (says & (SAYS_GESTURE | SAYS_IDLE) && !(says & SAYS_GAIT)))
        return ROOT_STAYS;
    if (says & SAYS_TURN)
        return says & SAYS_GAIT || loops ? ROOT_STAYS : ROOT_TURNS;
    const bool is_only_a_change = clip->name.unknown_words == 0 && !(says & SAYS_ITEM);
    return loops || (says & SAYS_CHANGE && (says & SAYS_GAIT || is_only_a_change)) ? ROOT_TRAVELS
                                                                                   : ROOT_STAYS;
}

/// Gives a clip that was animated in place the root motion that its feet imply. Returns whether they imply
/// any.
static bool add_missing_motion(const UserClip *clip, Take *take)
{
    const bool loops = take->flags & CLIP_LOOPS;
    const RoleRoot missing = missing_motion(clip, loops);
    const Role role = first_role(clip->plan);
    if (missing == ROOT_CLIMBS)
        return loops && take_add_climb(take);
    if (missing != ROOT_TRAVELS && missing != ROOT_TURNS && clip->plan->in_place != ANSWER_YES)
        return false;
    const bool is_gait =
        role_exists(role) || clip->name.says & SAYS_GAIT || clip->plan->in_place == ANSWER_YES;
    const float heading = role.kind == ROLE_CYCLE ? direction_angle(role.direction)
                                                  : arc_tangent(clip->name.left, clip->name.forward);
    if (loops)
        return vec3_length(take_add_travel(take, is_gait ? &heading : NULL)) > 0;
    if (clip->plan->root != ROOT_NONE)
        return false;
    if (missing != ROOT_TURNS)
        return take_follow_feet(take);
    const float named = clip->name.left * (clip->name.degrees > 0 ? clip->name.degrees : 90) * DEGREES;
    return take_turn_by_feet(take, role_exists(role) ? direction_angle(role.direction) : named);
}

static bool cut_take(Arena *arena, UserClip *clip, Take *take, amble_error *error)
{
    ClipPlan *plan = clip->plan;
    const Take *whole = &clip->file->takes[plan->animation];
    const int bind_frames = plan->time.from == 0 && isinf(plan->time.to) ? take_bind_pose_frames(whole) : 0;
    clip->lost_bind_pose = bind_frames > 0;
    if (clip->lost_bind_pose)
        plan->time.from = roundf(1000 * (float)bind_frames / whole->rate) / 1000;
    return edits_cut(arena, whole, plan, take, error);
}

bool user_clip_shape(Arena *arena, UserClip *clip, Take *take, amble_error *error)
{
    ClipPlan *plan = clip->plan;
    const FileSpace *space = &clip->file->space;
    const Role role = first_role(plan);
    if (!cut_take(arena, clip, take, error))
        return false;
    const bool was_open = plan->loops == ANSWER_OPEN && !role_exists(role);
    if (plan->loops == ANSWER_OPEN || role_is_traversal_or_roll(role))
        plan->loops = answer_of(finds_loop(clip, take));
    take->flags = plan->loops == ANSWER_YES ? CLIP_LOOPS : 0;
    const bool may_turn = role_exists(role) || !(clip->name.says & SAYS_OTHER);
    if (plan->root == ROOT_OPEN)
        plan->root = take_root_source(take, space, may_turn);
    // However rough its seam, a walk or an idle on the spot has no other use.
    if (was_open && plan->root == ROOT_NONE && is_said_to_loop(clip->name.says) && !space->is_capture) {
        plan->loops = ANSWER_YES;
        take->flags = CLIP_LOOPS;
    }
    take_lay_root(arena, take, space, plan->root, may_turn);
    if (plan->loops == ANSWER_YES)
        take_close_loop(arena, take);
    if (plan->root == ROOT_DERIVED) // Until analysis derives one, the root marks the floor.
        take->root = ARENA_ARRAY(arena, Root, take->frame_count);
    for (int frame = 0; frame < take->frame_count && plan->root == ROOT_DERIVED; frame++)
        take->root[frame] = space->origin;
    if (plan->loops == ANSWER_YES && plan->root != ROOT_DERIVED)
        take_close_root(take);
    if (plan->in_place != ANSWER_NO)
        plan->in_place = answer_of(add_missing_motion(clip, take));
    take->root = plan->root == ROOT_DERIVED ? NULL : take->root;
    // On the actor's own body, so that what is found does not depend on the character's build.
    if (plan->role_count == 0 && plan->loops != ANSWER_YES && plan->root != ROOT_NONE)
        clip->actions = actions_find(arena, take);
    return edits_label(arena, plan, take, error);
}

bool user_clip_recognise(Arena *arena, UserClip *clip, amble_error *error)
{
    Arena scratch = {0};
    ClipPlan plan = *clip->plan;
    UserClip trial = *clip;
    trial.plan = &plan;
    Take take;
    const bool shaped = user_clip_shape(&scratch, &trial, &take, error);
    if (shaped && take.root)
        take_settle_root(&take);
    if (shaped && (take.flags & CLIP_LOOPS || take_duration(&take) <= LONGEST_SINGLE_MOVE)) {
        take_analyse(&scratch, &take);
        edits_tag(&plan, &take);
        clip->classification = clip_classify(arena, &take, &clip->name, clip->is_among_named);
    } else {
        clip->classification = (Classification){NO_ROLE, .reason = "it is too long to show one thing",
                                                .nearest = {ROLE_BREAK, GAIT_STAND, DIRECTION_NONE}};
    }
    if (clip->game_tags)
        clip->classification =
            (Classification){NO_ROLE, .reason = "it is tagged with one of the game's facts"};
    clip->classification.travels = plan.root != ROOT_NONE;
    arena_free(&scratch);
    return shaped;
}

void user_clips_set_aside(UserClip *clips, int count)
{
    const uint32_t odd = SAYS_OTHER | SAYS_ITEM;
    bool has_plain = false;
    for (const UserClip *clip = clips; clip < clips + count; clip++)
        has_plain |= !clip->game_tags && clip->file->space.is_capture && clip->name.says & SAYS_GAIT &&
                     !(clip->name.says & odd);
    for (UserClip *clip = clips; clip < clips + count && has_plain; clip++) {
        clip->is_set_aside = clip->file->space.is_capture && clip->name.says & odd &&
                             clip->plan->role_count == 0 && !clip->game_tags &&
                             take_duration(&clip->file->takes[clip->plan->animation]) < LONGEST_NAMED_TAKE;
        const Role role = clip->classification.role;
        if (!clip->is_set_aside || role.kind == ROLE_ROLL || role_is_slide(role) || role_is_for_games(role))
            continue;
        clip->classification.nearest =
            role_exists(clip->classification.role) ? clip->classification.role : clip->classification.nearest;
        clip->classification.role = NO_ROLE;
        clip->classification.reason = "its name says that it is not plain locomotion, as others are";
    }
}

bool user_clip_is_capture(const UserClip *clip)
{
    const Role role = first_role(clip->plan);
    const bool is_ground_move = role_exists(role) && !role_has_item(clip->plan->roles[0]) &&
                                ROLE_TABLE[role.kind].played_by & PLAYED_BY_MATCHING &&
                                ROLE_TABLE[role.kind].root != ROOT_FLIES;
    return clip->plan->loops != ANSWER_YES &&
           (clip->is_searched || (is_ground_move && clip->plan->root == ROOT_DERIVED));
}

/// Whether motion matching should search a clip with no role. Raw capture is what motion matching is for. So
/// is a clip with root motion that is long or names a gait, but not an attack that happens to lunge.
static bool is_worth_searching(const UserClip *clip, const Take *take)
{
    const bool is_an_items = clip->plan->role_count > 0 && role_has_item(clip->plan->roles[0]);
    if (clip->game_tags && !is_an_items && !take->reference.is_additive)
        return true;
    if (is_an_items || clip->is_overlay_pose || clip->is_set_aside || take->reference.is_additive ||
        clip->plan->root == ROOT_NONE)
        return false;
    if (clip->plan->root == ROOT_DERIVED && clip->file->space.is_capture)
        return true;
    float travel = 0;
    for (int frame = 1; frame < take->frame_count; frame++)
        travel += vec3_distance(take->root[frame].position, take->root[frame - 1].position);
    const bool is_move = clip->name.says & SAYS_GAIT && !(take->flags & CLIP_LOOPS) &&
                         !(clip->name.says & (SAYS_AIR | SAYS_ITEM));
    return !(clip->name.says & SAYS_OTHER) && (is_move || take_duration(take) > LONGEST_SINGLE_MOVE) &&
           travel > SEARCHED_PACE * take_duration(take) * rig_measure(&take->rig->skeleton).size;
}

/// Phases depend on the other tags, so they are found afresh for every frame that has none.
static void find_phases(Arena *arena, Take *take)
{
    Take found = *take;
    found.tags = ARENA_ARRAY(arena, uint32_t, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        found.tags[frame] = take->tags[frame] & ~PHASE_TAGS;
    phases_tag(&found);
    for (int frame = 0; frame < take->frame_count; frame++)
        if (!(take->tags[frame] & PHASE_TAGS))
            take->tags[frame] = found.tags[frame];
}

/// Settles a take's tags. Its role decides the kind of motion, the manifest decides the rest, and analysis
/// whatever that leaves.
static void settle_tags(Arena *arena, const UserClip *clip, Take *take)
{
    const uint32_t unset = ~0u;
    const uint32_t manifests_own = TAG_BLOCKED | TAG_SPARSE | TAG_AFTER_TRAVERSAL | PHASE_TAGS;
    Take given = *take;
    given.tags = ARENA_ARRAY(arena, uint32_t, take->frame_count);
    memset(given.tags, 0xff, sizeof *given.tags * take->frame_count);
    edits_tag(clip->plan, &given);
    const uint32_t *game_tags = edits_frame_game_tags(arena, clip->plan, take);
    for (int frame = 0; frame < take->frame_count; frame++) {
        // A limp or a raised guard is the point of a frame with a game's tag, and no fidget.
        const uint32_t dropped = PHASE_TAGS | (clip->game_tags | game_tags[frame] ? TAG_FIDGET : 0);
        take->tags[frame] = given.tags[frame] == unset ? take->tags[frame] & ~dropped : given.tags[frame];
    }
    if (take->role_count > 0)
        take_tag_as_role(take, role_parse(take->roles[0]));
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] |= given.tags[frame] == unset ? 0 : given.tags[frame] & manifests_own;
    find_phases(arena, take);

    Take blocked = *take;
    take_add_tags(arena, &blocked, take->role_count > 0 || clip->is_searched ? 0 : TAG_BLOCKED);
    if (clip->plan->root != ROOT_DERIVED && take_duration(take) <= LONGEST_SINGLE_MOVE)
        take_block_steady_frames(&blocked);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] = (given.tags[frame] == unset ? blocked.tags[frame] : take->tags[frame]) |
                            clip->game_tags | game_tags[frame];
}

/// How far a cycle's travel is from its role's direction, if that is too far for the legs alone to make up.
static float slant_of(const Take *take, Role role)
{
    if (role.kind != ROLE_CYCLE || !(take->flags & CLIP_LOOPS) || take_mean_speed(take) == 0)
        return 0;
    const float slant = wrap_angle(take_heading(take) - direction_angle(role.direction));
    return fabsf(slant) > LEAST_SLANT && fabsf(slant) < PI / 4 ? slant : 0;
}

/// Turns the whole body so that it travels in its role's direction, and the head back to the front.
static void square_up(Arena *arena, Take *take, float slant)
{
    EditPose pose = edit_pose_make(arena, take->rig);
    take->locals =
        ARENA_COPY(arena, Transform, take->locals, take->frame_count * take->rig->skeleton.joint_count);
    for (int frame = 0; frame < take->frame_count; frame++) {
        take->root[frame].yaw += slant;
        edit_pose_load(&pose, take_frame(take, frame));
        edit_pose_rotate(&pose, edit_pose_joint(&pose, BONE_HEAD), quat_from_yaw(slant));
        edit_pose_store(&pose, take_frame(take, frame));
    }
}

static bool plays_whole(const Take *take, const char *name)
{
    const Role role = role_parse(name);
    int first;
    int last;
    role_frames(take, role, &first, &last);
    return first == 0 && last == take->frame_count - 1 && slant_of(take, role) == 0;
}

bool user_clip_analyse(Arena *arena, UserClip *clip, Take *take, amble_error *error)
{
    const ClipPlan *plan = clip->plan;
    const Role role = first_role(plan);
    if (role_is_traversal_or_roll(role) && !take_analyse_action(arena, take, role.kind, error))
        return false;
    // Feet that are drawn up in the air have not missed the floor.
    const bool is_airborne =
        role_exists(role) && ROLE_TABLE[role.kind].root == ROOT_FLIES && role.kind != ROLE_JUMP;
    if (take->root && !role_is_traversal_or_roll(role) && !is_airborne)
        take_settle_root(take);
    take_analyse(arena, take);
    if (role_exists(role) && ROLE_TABLE[role.kind].root == ROOT_FLOATS)
        take_float_root(arena, take);
    for (int i = 0; i < plan->role_count; i++)
        if (plays_whole(take, plan->roles[i]))
            *ARENA_PUSH(arena, take->roles, take->role_count) = plan->roles[i];
    if (take->role_count > 0 && ROLE_TABLE[role_parse(take->roles[0]).kind].root == ROOT_FLIES)
        take_lift_root(take);
    clip->is_searched = take->role_count == 0 && is_worth_searching(clip, take);
    if (!(clip->is_searched || clip->is_set_aside) || clip->game_tags)
        clip->actions.count = 0;
    actions_block(clip->actions, take);
    if (user_clip_is_capture(clip) && plan->root == ROOT_DERIVED)
        take_remove_foot_slide(take);
    settle_tags(arena, clip, take);
    return true;
}

bool user_clip_part(Arena *arena, const Take *take, const char **role, Take *part)
{
    for (int i = 0; i < take->role_count; i++)
        if (take->roles[i] == *role)
            return false;
    const Role parsed = role_parse(*role);
    int first;
    int last;
    role_frames(take, parsed, &first, &last);
    *part = take_slice(arena, take, first, last);
    part->name = arena_format(arena, "%s (%s)", take->name,
                              parsed.kind == ROLE_CYCLE  ? "turned"
                              : parsed.kind == ROLE_JUMP ? "take-off"
                              : role_is_slide(parsed)    ? *role
                                                         : "landing");
    part->roles = role;
    part->role_count = 1;
    if (parsed.kind == ROLE_JUMP)
        take_lift_root(part);
    if (parsed.kind == ROLE_CYCLE) {
        part->flags |= CLIP_LOOPS;
        square_up(arena, part, slant_of(take, parsed));
    }
    take_tag_as_role(part, parsed);
    find_phases(arena, part);
    return true;
}
