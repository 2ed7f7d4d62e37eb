#include "core/pipeline/gaps.h"

#include "core/analysis/activity_clip.h"
#include "core/analysis/analysis.h"
#include "core/analysis/cut.h"
#include "core/analysis/motion_role.h"
#include "core/analysis/role_tags.h"
#include "core/analysis/tags.h"
#include "core/pipeline/edits.h"
#include "core/rig/holding.h"
#include "core/rig/retarget.h"
#include "core/style/cycle_warp.h"
#include "core/style/restyle.h"
#include "core/support/log.h"
#include "core/support/role_lookup.h"
#include "pack/items.h"
#include "rig/metrics.h"

/// The ratio between the speeds of neighbouring generated cycles. Play rates and stride warping cover the
/// rest.
static const float SPEED_STEP = 1.33f;
/// No cycle is generated within this factor of the speed of one that exists.
static const float SAME_SPEED = 1.2f;
/// In m/s at a typical adult's size. A slower cycle has no stride to warp.
static const float SLOWEST_CYCLE = 0.1f;
/// Seconds that are kept after a start or a pivot, in which the clip can blend out.
static const float TAIL_TIME = 0.45f;
static const float LONGEST_WARPED = 3; ///< Seconds. Of a longer cycle, one stride is warped.

/// For a typical adult, in m/s: a gait's usual speed, and the range in which it still looks like itself.
static const struct {
    float usual;
    float slowest;
    float fastest;
} PACES[GAIT_COUNT] = {
    [GAIT_WALK] = {1.35f, 0.3f, 2},
    [GAIT_RUN] = {3.3f, 1.9f, 4.5f},
    [GAIT_SPRINT] = {5.5f, INFINITY, 0},
    [GAIT_CROUCH] = {1.1f, 0.35f, 1.6f},
};

static Role cycle_role(RoleGait gait, Direction direction)
{
    return role_find(gait, ROLE_TABLE[ROLE_CYCLE].action, direction);
}

const RoleEntry *main_cycle(const MotionSet *set, const Rig *rig, RoleGait gait)
{
    const float size = rig_measure(&rig->skeleton).size;
    // Bodies of different sizes move alike at speeds that go as the square root of their legs' length.
    const float speed = PACES[gait].usual * sqrtf(size);
    const RoleEntry *strafe = motion_set_nearest(set, (Role){ROLE_CYCLE, gait, DIRECTION_LEFT}, speed);
    const RoleEntry *entry = motion_set_nearest(set, cycle_role(gait, DIRECTION_FORWARD),
                                                strafe ? maximum(strafe->speed, speed) : speed);
    return entry && entry->flags & CLIP_LOOPS && entry->speed > SLOWEST_CYCLE * size ? entry : NULL;
}

static bool has_role(const Gaps *gaps, RoleKind kind, RoleGait gait, Direction direction)
{
    return motion_set_find(gaps->set, role_name((Role){kind, gait, direction}).text);
}

static bool add_generated(Gaps *gaps, Arena *arena, Take *take, amble_error *error)
{
    gaps->blocked_count += coverage_block(arena, gaps->capture, take);
    return motion_set_add(gaps->set, take, false, error) ||
           FAIL_AT(error, "generated clip \"%s\"", take->name);
}

// Warped cycles

/// A cycle, or its middle stride if it is long.
static Take short_cycle(Arena *arena, const Take *cycle)
{
    Cut stride = {CUT_CYCLE, .first = -1};
    for (int frame = cycle->frame_count / 3; frame < cycle->frame_count && stride.last == 0; frame++)
        if (take_foot_lands(cycle, SIDE_LEFT, frame))
            *(stride.first < 0 ? &stride.first : &stride.last) = frame;
    return take_duration(cycle) > LONGEST_WARPED && stride.last > 0 ? cut_out(arena, cycle, stride) : *cycle;
}

/// The user's cycle that a role is warped from, and the warp.
typedef struct WarpPlan {
    Role role;
    const Take *source;
    CycleWarp warp;
} WarpPlan;

static bool add_warped(Gaps *gaps, WarpPlan plan, float speed, bool is_filler, amble_error *error)
{
    Arena arena = {0};
    const RoleName name = role_name(plan.role);
    const Take source = short_cycle(&arena, plan.source);
    plan.warp.speed = speed;
    Take take = cycle_warp(&arena, &source, plan.warp);
    take.name = is_filler ? arena_format(&arena, "%s.%.0f", name.text, (double)(100 * speed)) : name.text;
    take.roles = (const char *[]){name.text};
    take.role_count = 1;
    take.tags = ARENA_ARRAY(&arena, uint32_t, take.frame_count);
    take_tag_as_role(&take, plan.role);
    take_add_tags(&arena, &take, is_filler ? TAG_FILLER : 0);
    take_analyse(&arena, &take);
    gaps->warped_count++;
    const bool added = add_generated(gaps, &arena, &take, error);
    arena_free(&arena);
    return added;
}

/// How many clips a role has, and whether one of them is near a speed.
static int count_variants(const MotionSet *set, Role role, float speed, bool *has_near)
{
    const RoleName name = role_name(role);
    int count = 0;
    *has_near = false;
    for (const RoleEntry *entry = set->entries; entry < set->entries + set->count; entry++) {
        if (strcmp(entry->name, name.text) != 0)
            continue;
        count++;
        *has_near |= maximum(entry->speed, speed) < SAME_SPEED * minimum(entry->speed, speed);
    }
    return count;
}

/// Adds the role at the gait's own speed, and then in steps down and up from it.
static bool add_speeds(Gaps *gaps, WarpPlan plan, float gait_speed, amble_error *error)
{
    const float size = rig_measure(&gaps->rig->skeleton).size;
    const float slowest = PACES[plan.role.gait].slowest * size;
    const float fastest = PACES[plan.role.gait].fastest * size;
    for (int i = 0; i < 2 * MAX_VARIANTS; i++) {
        const int steps = i % 2 ? -(i + 1) / 2 : i / 2;
        const float speed = gait_speed * exponential((float)steps * logarithm(SPEED_STEP));
        bool has_near;
        const int count = count_variants(gaps->set, plan.role, speed, &has_near);
        const bool is_wanted = steps == 0 || (steps < 0 ? speed >= slowest : speed <= fastest);
        if (is_wanted && !has_near && count < MAX_VARIANTS &&
            !add_warped(gaps, plan, speed, count > 0, error))
            return false;
    }
    return true;
}

/// The user's own cycle for that direction; else their backward one for whatever backs; else the forward one.
static WarpPlan direction_plan(const Gaps *gaps, Role role, const RoleEntry *forward)
{
    const RoleEntry *own = motion_set_nearest(gaps->set, role, forward->speed);
    if (own)
        return (WarpPlan){role, own->take, .warp.turn = 0};
    const bool backs = role.direction == DIRECTION_BACKWARD || role.kind == ROLE_BACKING_CYCLE;
    const RoleEntry *backward =
        motion_set_nearest(gaps->set, cycle_role(role.gait, DIRECTION_BACKWARD), forward->speed);
    WarpPlan plan = {
        role, backs && backward ? backward->take : forward->take, {.reversed = backs && !backward}};
    plan.warp.turn = wrap_angle(direction_angle(role.direction) - take_heading(plan.source) +
                                (plan.warp.reversed ? PI : 0));
    return plan;
}

static bool warp_directions(Gaps *gaps, RoleGait gait, const RoleEntry *forward, amble_error *error)
{
    const float size = rig_measure(&gaps->rig->skeleton).size;
    for (Direction direction = DIRECTION_FORWARD; direction <= DIRECTION_RIGHT_BACKING; direction++) {
        const Role role = cycle_role(gait, direction);
        const bool is_diagonal = direction >= DIRECTION_FORWARD_LEFT && direction < DIRECTION_LEFT_BACKING;
        // The controllers warp as far as a diagonal themselves, and a strafe of the user's needs no other.
        if (!role_exists(role) || (is_diagonal && !has_role(gaps, role.kind, gait, direction)) ||
            (role.kind == ROLE_BACKING_CYCLE && !motion_set_nearest(gaps->set, role, 0) &&
             has_role(gaps, ROLE_CYCLE, gait, DIRECTION_LEFT + direction - DIRECTION_LEFT_BACKING)))
            continue;
        const WarpPlan plan = direction_plan(gaps, role, forward);
        if (plan.source->flags & CLIP_LOOPS && take_mean_speed(plan.source) > SLOWEST_CYCLE * size &&
            !add_speeds(gaps, plan, forward->speed, error))
            return false;
    }
    return true;
}

/// Makes those arcs that the starter set has for the gait.
static bool warp_arcs(Gaps *gaps, RoleGait gait, const Take *forward, float speed, amble_error *error)
{
    for (Direction direction = DIRECTION_LEFT_20; direction < DIRECTION_COUNT; direction++) {
        const WarpPlan arc = {
            {ROLE_ARC, gait, direction}, forward, {.turn_rate = direction_angle(direction)}};
        if (starter_find(gaps->starter, role_name(arc.role).text) &&
            !has_role(gaps, ROLE_ARC, gait, direction) && !add_warped(gaps, arc, speed, false, error))
            return false;
    }
    return true;
}

/// For a gait that the user lacks, a slower one of theirs to speed up, or NULL. A run makes a sprint. A walk
/// makes a run only if it is so fast that the starter's would be no faster.
static const RoleEntry *slower_cycle(const Gaps *gaps, RoleGait gait)
{
    if (gait != GAIT_RUN && gait != GAIT_SPRINT)
        return NULL;
    const RoleEntry *below = main_cycle(gaps->set, gaps->rig, gait - 1);
    if (gait == GAIT_SPRINT)
        return below ? below : slower_cycle(gaps, GAIT_RUN);
    return below && GAIT_STEP * take_pace(below->take) > PACES[GAIT_RUN].usual ? below : NULL;
}

static bool warp_cycles(Gaps *gaps, amble_error *error)
{
    float speed = 0;
    for (RoleGait gait = GAIT_WALK; gait < GAIT_COUNT; gait++) {
        const RoleEntry *own = main_cycle(gaps->set, gaps->rig, gait);
        const RoleEntry *source = own ? own : slower_cycle(gaps, gait);
        if (!source)
            continue;
        RoleEntry forward = *source; // The set's entries move as it grows.
        // A run that is no faster than the walk is sped up too.
        const bool must_hurry = gait != GAIT_CROUCH && forward.speed < LEAST_GAIT_STEP * speed;
        speed = forward.speed = must_hurry ? GAIT_STEP * speed : forward.speed;
        if (!warp_directions(gaps, gait, &forward, error) ||
            !warp_arcs(gaps, gait, forward.take, speed, error))
            return false;
    }
    return true;
}

// Starter clips

static Take fit_starter(const Gaps *gaps, Arena *arena, const Take *source)
{
    Take take = take_retarget(arena, source, gaps->rig);
    take.flags |= CLIP_STARTER;
    take.tags = ARENA_COPY(arena, uint32_t, take.tags, take.frame_count);
    return take;
}

static const Style *measure_style(const Gaps *gaps, Arena *arena)
{
    static const RoleGait GAITS[STYLE_LOOPS] = {GAIT_STAND,  GAIT_WALK,   GAIT_RUN,
                                                GAIT_SPRINT, GAIT_CROUCH, GAIT_CROUCH};
    const Take *own[STYLE_LOOPS];
    Take starter[STYLE_LOOPS];
    Role roles[STYLE_LOOPS];
    bool has_any = false;
    for (StyleLoop loop = 0; loop < STYLE_LOOPS; loop++) {
        const bool is_idle = loop == STYLE_IDLE || loop == STYLE_CROUCH_IDLE;
        roles[loop] = is_idle ? (Role){ROLE_IDLE, GAITS[loop], DIRECTION_NONE}
                              : cycle_role(GAITS[loop], DIRECTION_FORWARD);
        const RoleEntry *entry = is_idle ? motion_set_nearest(gaps->set, roles[loop], 0)
                                         : main_cycle(gaps->set, gaps->rig, GAITS[loop]);
        own[loop] = entry ? entry->take : loop == STYLE_SPRINT ? own[STYLE_RUN] : NULL;
        has_any |= entry != NULL;
    }
    for (StyleLoop loop = 0; loop < STYLE_LOOPS && has_any; loop++)
        starter[loop] = fit_starter(gaps, arena, starter_find(gaps->starter, role_name(roles[loop]).text));
    return has_any ? style_measure(arena, own, starter) : NULL;
}

/// Any jump of the user's, the nearest to a gait first; or NULL.
static const RoleEntry *own_jump(const Gaps *gaps, RoleGait gait)
{
    static const RoleGait ORDERS[][3] = {[GAIT_STAND] = {GAIT_STAND, GAIT_WALK, GAIT_RUN},
                                         [GAIT_WALK] = {GAIT_WALK, GAIT_STAND, GAIT_RUN},
                                         [GAIT_RUN] = {GAIT_RUN, GAIT_WALK, GAIT_STAND}};
    const RoleEntry *jump = NULL;
    for (int i = 0; i < 3 && !jump; i++)
        jump = motion_set_find(gaps->set, role_name((Role){ROLE_JUMP, ORDERS[gait][i], DIRECTION_NONE}).text);
    return jump;
}

/// Whether the user's clips make a starter clip needless, by having its role or one that stands in for it.
static bool is_needless(const Gaps *gaps, const char *name)
{
    const Role role = role_parse(name);
    const RoleEntry *own = motion_set_find(gaps->set, name);
    // Motion matching has a cut's frames only in the long take, and may find too few there.
    if (own && (!own->is_cut || own->flags & CLIP_LOOPS))
        return true;
    switch (role.kind) {
    case ROLE_CYCLE:
    case ROLE_BACKING_CYCLE:
    case ROLE_SPRINT_CYCLE:
    case ROLE_ARC:
    case ROLE_SHALLOW_CORNER:
        return main_cycle(gaps->set, gaps->rig, role.gait) || slower_cycle(gaps, role.gait);
    case ROLE_BREAK:
        return has_role(gaps, ROLE_IDLE, GAIT_STAND, DIRECTION_NONE) ||
               has_role(gaps, ROLE_BREAK, GAIT_STAND, DIRECTION_NONE);
    case ROLE_JUMP:
        return own_jump(gaps, role.gait);
    case ROLE_RISE:
    case ROLE_APEX:
        return own_jump(gaps, GAIT_STAND) || has_role(gaps, ROLE_FALL, GAIT_NONE, DIRECTION_NONE);
    case ROLE_FLAIL:
    case ROLE_APPROACH:
        return has_role(gaps, ROLE_FALL, GAIT_NONE, DIRECTION_NONE);
    case ROLE_SLIDE_ENTER:
    case ROLE_SLIDE_LOOP:
    case ROLE_SLIDE_EXIT: // Another's slide may lie on the other hip.
        return has_role(gaps, ROLE_SLIDE_ENTER, GAIT_NONE, DIRECTION_NONE) ||
               has_role(gaps, ROLE_SLIDE_LOOP, GAIT_NONE, DIRECTION_NONE);
    default:
        return false;
    }
}

/// Trims the steady strides from the end of a start or a pivot, so that the user's own cycle plays instead.
static Take without_tail(Arena *arena, const Take *take)
{
    const int end = take->frame_count - 1;
    int last = end;
    while (last > 0 && take->tags[last] & TAG_BLOCKED)
        last--;
    last += (int)(TAIL_TIME * take->rate);
    return last < end && take_speed(take, end) > 0 ? take_slice(arena, take, 0, last) : *take;
}

/// A clip with no role is fitted to the body and no more. One of the user's that has its name replaces it.
static bool add_montage(Gaps *gaps, Arena *arena, const Take *source, amble_error *error)
{
    if (amble_pack_find_clip(&gaps->set->writer->pack, source->name) >= 0)
        return true;
    Take take = fit_starter(gaps, arena, source);
    take_analyse(arena, &take);
    gaps->montage_count++;
    return add_generated(gaps, arena, &take, error);
}

/// Analyses and tags a starter clip that has been fitted to the body, and adds it.
static bool add_fitted(Gaps *gaps, Arena *arena, Take take, Role role, bool is_filler, amble_error *error)
{
    take_analyse(arena, &take);
    take_add_tags(arena, &take, is_filler ? TAG_FILLER : 0);
    take_tag_kind(&take, role);
    if (!(take.tags[0] & TAG_FIDGET))
        take_block_steady_frames(&take);
    return add_generated(gaps, arena, &take, error);
}

static bool add_starter(Gaps *gaps, Arena *arena, const Take *source, const Style *style, amble_error *error)
{
    if (is_needless(gaps, source->roles[0]))
        return true;
    const Role role = role_parse(source->roles[0]);
    const RoleRow *row = &ROLE_TABLE[role.kind];
    const Take brief = main_cycle(gaps->set, gaps->rig, role.gait) ? without_tail(arena, source) : *source;
    Take take = fit_starter(gaps, arena, &brief);
    take.roles = NULL;
    take.role_count = 0;
    for (int i = 0; i < source->role_count; i++)
        if (!motion_set_find(gaps->set, source->roles[i]))
            *ARENA_PUSH(arena, take.roles, take.role_count) = source->roles[i];
    // A climb or a get-up has its hands on the world, and the others are poses to measure from.
    if (style && !row->single && !(row->played_by & PLAYED_BY_ACTIONS))
        take_restyle(arena, &take, style,
                     row->root == ROOT_FLIES || (row->root == ROOT_STAYS && !row->loops));
    if (row->root == ROOT_FLOATS)
        take_float_root(arena, &take);
    const bool is_filler =
        style && row->suffix == SUFFIX_SPEED && strcmp(source->roles[0], role_name(role).text) != 0;
    gaps->starter_count++;
    return add_fitted(gaps, arena, take, role, is_filler, error);
}

// Items

/// Whether the user has capture to search, or an idle or a cycle that is for no item.
static bool has_own_locomotion(const Gaps *gaps)
{
    for (int i = 0; i < gaps->set->count; i++) {
        const RoleEntry *entry = &gaps->set->entries[i];
        if (!entry->take || role_has_item(entry->name))
            continue;
        const RoleRow *row = &ROLE_TABLE[role_parse(entry->name).kind];
        if (row->loops && row->root != ROOT_FLIES &&
            !(row->played_by & (PLAYED_BY_ACTIONS | PLAYED_BY_GAMES)))
            return true;
    }
    return gaps->capture->total > 0;
}

/// Whether the user has no overlay and no clip for an item, and has left room in the pack for one more item.
static bool is_item_open(const Gaps *gaps, Arena *arena, const char *item)
{
    const char *prefix = arena_format(arena, "%s:", item);
    Items items = {0};
    for (int i = 0; i < gaps->set->count; i++) {
        if (role_is_of_item(gaps->set->entries[i].name, item))
            return false;
        items_add(&items, gaps->set->entries[i].name);
    }
    return items_add(&items, prefix) && !manifest_has_overlay(gaps->manifest, item);
}

/// An item's clip is played in place of the plain one, so none is added where the plain one is the user's.
static bool add_item(Gaps *gaps, Arena *arena, WeaponCarry carry, amble_error *error)
{
    Starter set = {.rig = gaps->starter->rig, .style = gaps->starter->style};
    starter_add_item(arena, &set, &carry);
    // Retargeting alone would not keep the hands together on the weapon.
    const Take hold = single_frame_retarget(arena, carry.hold, gaps->rig, carry.two_handed);
    carry.hold = &hold;
    bool added = true;
    for (const Take *source = set.takes; added && source < set.takes + set.take_count; source++) {
        if (motion_set_find(gaps->set, role_without_item(source->roles[0])))
            continue;
        Arena scratch = {0};
        const Take take = fit_starter(gaps, &scratch, source);
        carry_pose_arms(&carry, &take);
        gaps->armed_count++;
        added = add_fitted(gaps, &scratch, take, role_parse(source->roles[0]), false, error);
        arena_free(&scratch);
    }
    return added;
}

static bool add_items(Gaps *gaps, amble_error *error)
{
    if (has_own_locomotion(gaps))
        return true;
    bool added = true;
    for (int i = 0; added && i < WEAPON_CARRIES; i++) {
        Arena arena = {0};
        const WeaponCarry carry = weapon_carry(&arena, gaps->starter->rig, i);
        added = !is_item_open(gaps, &arena, carry.item) || add_item(gaps, &arena, carry, error);
        arena_free(&arena);
    }
    return added;
}

bool gaps_fill(Gaps *gaps, amble_error *error)
{
    for (RoleGait gait = GAIT_STAND; gait <= GAIT_RUN; gait++) {
        const RoleEntry *jump = own_jump(gaps, gait);
        if (jump && !has_role(gaps, ROLE_JUMP, gait, DIRECTION_NONE))
            motion_set_lend(gaps->set, *jump, role_name((Role){ROLE_JUMP, gait, DIRECTION_NONE}).text);
    }
    Arena lasting = {0};
    const Style *style = measure_style(gaps, &lasting);
    gaps->is_styled = style != NULL;
    bool filled = warp_cycles(gaps, error);
    for (int i = 0; filled && i < gaps->starter->take_count; i++) {
        log_step(gaps->log, "Fitting starter clips", i, gaps->starter->take_count);
        Arena arena = {0};
        const Take *take = &gaps->starter->takes[i];
        filled = take->role_count > 0 ? add_starter(gaps, &arena, take, style, error)
                                      : add_montage(gaps, &arena, take, error);
        arena_free(&arena);
    }
    arena_free(&lasting);
    return filled && add_items(gaps, error);
}
