#include "core/pipeline/assign.h"

#include "core/support/role_lookup.h"

// However fast a character's only run is, it is the run. A sprint is known by its name, or by being faster
// than the slowest run by this factor, and either named as a run beside a jog, or this fast for an adult and
// faster than the strafes.
static const float SPRINT_OVER_RUN = 1.2f;
static const float SLOWEST_SPRINT = 4.6f;

static const Role RUN = {ROLE_CYCLE, GAIT_RUN, DIRECTION_FORWARD};
static const Role SPRINT = {ROLE_SPRINT_CYCLE, GAIT_SPRINT, DIRECTION_FORWARD};

typedef struct Candidates {
    UserClip *clips;
    int count;
    const MotionSet *set;
} Candidates;

/// How doubtful a clip's claim to its role is; the lowest is the plainest. Any name that says what a clip is
/// beats motion alone.
static int doubt(const UserClip *clip)
{
    const int unnamed = 100;
    const bool lacks_travel = clip->classification.role.kind == ROLE_ROLL && !clip->classification.travels;
    return (clip->classification.is_named ? 2 * clip->name.unknown_words : unnamed) +
           (clip->name.says & SAYS_ITEM ? 5 : 0) + lacks_travel;
}

/// The first of the plainest clips that fit a role, or NULL.
static const UserClip *plainest(const Candidates *all, Role role)
{
    const UserClip *best = NULL;
    for (const UserClip *clip = all->clips; clip < all->clips + all->count; clip++)
        if (role_equals(clip->classification.role, role) && (!best || doubt(clip) < doubt(best)))
            best = clip;
    return best;
}

/// The name of a clip that has a role by the manifest or from an earlier source, or NULL.
static const char *holder_of(const Candidates *all, Role role)
{
    const RoleName name = role_name(role);
    const RoleEntry *entry = motion_set_find(all->set, name.text);
    if (entry)
        return motion_set_clip_name(all->set, entry);
    for (const UserClip *clip = all->clips; clip < all->clips + all->count; clip++)
        for (int i = 0; clip->has_given_roles && i < clip->plan->role_count; i++)
            if (roles_share_cell(clip->plan->roles[i], name.text))
                return clip->plan->name;
    return NULL;
}

static void find_sprints(const Candidates *all)
{
    const UserClip *run = plainest(all, RUN);
    const bool has_sprint = plainest(all, SPRINT) || holder_of(all, SPRINT);
    const UserClip *strafe = plainest(all, (Role){ROLE_CYCLE, GAIT_RUN, DIRECTION_LEFT});
    const UserClip *slowest = run;
    for (UserClip *clip = all->clips; clip < all->clips + all->count; clip++) {
        if (!run && !holder_of(all, RUN) && role_equals(clip->classification.role, SPRINT))
            clip->classification.role = RUN;
        else if (run && role_equals(clip->classification.role, RUN) && doubt(clip) == doubt(run) &&
                 clip->classification.pace < slowest->classification.pace)
            slowest = clip;
    }
    for (UserClip *clip = all->clips; run && !has_sprint && clip < all->clips + all->count; clip++) {
        const bool outranks = slowest->name.says & SAYS_JOG && !(clip->name.says & SAYS_JOG);
        const bool has_strafes =
            strafe && clip->classification.pace < SPRINT_OVER_RUN * strafe->classification.pace;
        if (role_equals(clip->classification.role, RUN) && doubt(clip) == doubt(slowest) &&
            clip->classification.pace > SPRINT_OVER_RUN * slowest->classification.pace &&
            (outranks || (clip->classification.pace > SLOWEST_SPRINT && !has_strafes)))
            clip->classification.role = SPRINT;
    }
}

/// The main loop that a clip conflicts with over what it holds, or NULL. A strafe with a rifle does not go
/// with a walk that has none. The main loops are taken whatever they hold.
static const UserClip *unlike_main_loop(const Candidates *all, const UserClip *clip)
{
    const Role role = clip->classification.role;
    if (!(clip->name.says & SAYS_ITEM) || role.kind == ROLE_IDLE ||
        (role.kind == ROLE_CYCLE && role.direction == DIRECTION_FORWARD))
        return NULL;
    const UserClip *main = plainest(all, (Role){ROLE_CYCLE, role.gait, DIRECTION_FORWARD});
    main = main ? main : plainest(all, (Role){ROLE_IDLE, GAIT_STAND, DIRECTION_NONE});
    return main && !(main->name.says & SAYS_ITEM) ? main : NULL;
}

/// Why a clip does not get the role that it fits, or NULL if it does.
static const char *objection(Arena *arena, const Candidates *all, const UserClip *clip)
{
    const Role role = clip->classification.role;
    const char *name = arena_format(arena, "%s", role_name(role).text);
    const char *holder = holder_of(all, role);
    const UserClip *best = plainest(all, role);
    const UserClip *main = unlike_main_loop(all, clip);
    if (holder)
        return arena_format(arena, "it fits %s, which \"%s\" already has", name, holder);
    if (main)
        return arena_format(arena, "it fits %s, but holds something that \"%s\" does not", name,
                            main->plan->name);
    if (doubt(best) < doubt(clip) && role.kind == ROLE_ROLL && best->classification.travels &&
        !clip->classification.travels)
        return arena_format(arena, "it fits %s, but \"%s\" has root motion", name, best->plan->name);
    if (doubt(best) < doubt(clip))
        return arena_format(arena, "it fits %s, but \"%s\" is the plainer", name, best->plan->name);
    if (best != clip && ROLE_TABLE[role.kind].single)
        return arena_format(arena, "it fits %s, which takes one clip and has \"%s\"", name, best->plan->name);
    return NULL;
}

static void give(Arena *arena, ClipPlan *plan, Role role, const char *suffix)
{
    *ARENA_PUSH(arena, plan->roles, plan->role_count) =
        arena_format(arena, "%s%s", role_name(role).text, suffix ? suffix : "");
}

void roles_assign(Arena *arena, UserClip *clips, int count, const MotionSet *set)
{
    const Candidates all = {clips, count, set};
    const Role landing = {ROLE_LANDING, GAIT_STAND, DIRECTION_NONE};
    const Role slide_exit = {.kind = ROLE_SLIDE_EXIT};
    for (UserClip *clip = clips; clip < clips + count; clip++) {
        if (clip->has_given_roles && role_exists(clip->classification.role)) {
            clip->classification.nearest = clip->classification.role;
            clip->classification.role = NO_ROLE;
        }
    }
    find_sprints(&all);
    bool has_landing = plainest(&all, landing) || holder_of(&all, landing);
    for (UserClip *clip = clips; clip < clips + count; clip++) {
        if (clip->has_given_roles)
            continue;
        const char *reason = role_exists(clip->classification.role) ? objection(arena, &all, clip)
                                                                    : clip->classification.reason;
        if (reason) {
            clip->classification.nearest = role_exists(clip->classification.role)
                                               ? clip->classification.role
                                               : clip->classification.nearest;
            clip->classification.reason = reason;
            clip->plan->roles = ARENA_ARRAY(arena, const char *, 0);
            continue;
        }
        give(arena, clip->plan, clip->classification.role, clip->classification.suffix);
        if (clip->classification.lands && !has_landing)
            give(arena, clip->plan, landing, NULL);
        if (clip->classification.gets_up && !plainest(&all, slide_exit) && !holder_of(&all, slide_exit))
            give(arena, clip->plan, slide_exit, NULL);
        has_landing |= clip->classification.lands;
    }
}
