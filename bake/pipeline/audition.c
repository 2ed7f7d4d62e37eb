#include "pipeline/audition.h"

#include "analysis/landmarks.h"
#include "base/spelling.h"
#include "pipeline/job.h"
#include "rig/retarget.h"

#include <string.h>

/// Shares of the head's height. Real walks differ from the starter's by about 0.05, and a seat from a crouch
/// by 0.2.
static const float WORST_LOOP_MISFIT = 0.19f;
static const float WORST_MISFIT = 0.13f;

static const float SLOWEST_SPRINT = 4.6f;
static const float SPRINT_OVER_RUN = 1.2f;

/// Where each landmark is on average in the root's frame, and how far it strays along each axis. Neither
/// depends on which foot leads, or much on timing.
typedef struct Bearing {
    Vec3 means[LANDMARK_COUNT];
    Vec3 spreads[LANDMARK_COUNT];
} Bearing;

static Bearing bearing_of(const Take *take)
{
    Arena scratch = {0};
    const Landmarks landmarks = landmarks_trace(&scratch, take);
    const float share = 1 / (float)take->frame_count;
    const float height = maximum(landmarks.rest[LANDMARK_HEAD].y, 1);
    Bearing bearing;
    for (int landmark = 0; landmark < LANDMARK_COUNT; landmark++) {
        Vec3 mean = VEC3_ZERO;
        Vec3 squares = VEC3_ZERO;
        for (int frame = 0; frame < take->frame_count; frame++) {
            const Root root = take->root[frame];
            const Vec3 offset =
                vec3_add_scaled(landmarks.frames[frame][landmark], root.position, -1 / landmarks.size);
            const Vec3 place = vec3_scale(vec3_turn(offset, -root.yaw), 1 / height);
            mean = vec3_add_scaled(mean, place, share);
            squares = vec3_add_scaled(squares, vec3_mul(place, place), share);
        }
        const Vec3 variance = vec3_sub(squares, vec3_mul(mean, mean));
        bearing.means[landmark] = mean;
        bearing.spreads[landmark] =
            vec3(sqrtf(fabsf(variance.x)), sqrtf(fabsf(variance.y)), sqrtf(fabsf(variance.z)));
    }
    arena_free(&scratch);
    return bearing;
}

/// The root mean square difference between two takes' bearings.
static float misfit(const Take *take, const Take *model)
{
    const Bearing a = bearing_of(take);
    const Bearing b = bearing_of(model);
    float sum = 0;
    for (int i = 0; i < LANDMARK_COUNT; i++)
        sum +=
            square(vec3_distance(a.means[i], b.means[i])) + square(vec3_distance(a.spreads[i], b.spreads[i]));
    return sqrtf(sum / LANDMARK_COUNT);
}

static bool fail_unknown_role(const Starter *starter, const char *role, amble_error *error)
{
    Spelling spelling = {.given = role};
    for (int i = 0; i < starter->take_count; i++)
        for (int j = 0; j < starter->takes[i].role_count; j++)
            spelling_offer(&spelling, starter->takes[i].roles[j]);
    return FAIL(error, "unknown role \"%.80s\"; did you mean \"%s\"?", role, spelling.nearest);
}

bool audition_reserve(Audition *audition, ClipPlan *plan, amble_error *error)
{
    for (int i = 0; i < plan->role_count; i++) {
        if (!items_add(&audition->items, plan->roles[i]))
            return FAIL(error, "role \"%.80s\": a pack can have %d items, with names of 1 to %d bytes",
                        plan->roles[i], MAX_ITEMS - 1, ITEM_NAME_SIZE - 1);
        if (!starter_find(audition->starter, role_without_item(plan->roles[i])))
            return fail_unknown_role(audition->starter, role_without_item(plan->roles[i]), error);
        *ARENA_PUSH(audition->arena, audition->bids, audition->bid_count) =
            (Bid){plan, plan->roles[i], INFINITY, -1};
    }
    return true;
}

void audition_try(Audition *audition, ClipPlan *plan, const Take *take)
{
    const char *role = take_job(audition->arena, take);
    const Take *model = role ? starter_find(audition->starter, role) : NULL;
    if (!model)
        return;
    // Compared on the actor's own body, so that a difference of build is not taken for one of bearing.
    Arena scratch = {0};
    const Take fitted = take_retarget(&scratch, model, take->rig);
    const Bid bid = {plan, role, take_pace(take), misfit(take, &fitted)};
    arena_free(&scratch);
    if (bid.misfit <= (take->flags & CLIP_LOOPS ? WORST_LOOP_MISFIT : WORST_MISFIT))
        *ARENA_PUSH(audition->arena, audition->bids, audition->bid_count) = bid;
}

/// However fast a character's only run is, it is the run. A sprint is known by being faster than that.
static void find_sprints(Audition *audition)
{
    const char *const run = "run.cycle.forward";
    float slowest = INFINITY;
    for (int i = 0; i < audition->bid_count; i++)
        if (strcmp(audition->bids[i].role, run) == 0)
            slowest = minimum(slowest, audition->bids[i].pace);
    for (int i = 0; i < audition->bid_count; i++) {
        Bid *bid = &audition->bids[i];
        if (bid->misfit >= 0 && strcmp(bid->role, run) == 0 &&
            bid->pace > maximum(SLOWEST_SPRINT, SPRINT_OVER_RUN * slowest))
            bid->role = "sprint.cycle.forward";
    }
}

void audition_decide(Audition *audition)
{
    find_sprints(audition);
    for (int i = 0; i < audition->bid_count; i++) {
        const Bid *bid = &audition->bids[i];
        bool wins = bid->misfit >= 0;
        for (int j = 0; wins && j < audition->bid_count; j++) {
            const Bid *other = &audition->bids[j];
            const bool is_better = other->misfit < bid->misfit || (other->misfit == bid->misfit && j < i);
            wins = !is_better || strcmp(other->role, bid->role) != 0;
        }
        if (wins) {
            bid->plan->roles = ARENA_COPY(audition->arena, const char *, &bid->role, 1);
            bid->plan->role_count = 1;
        }
    }
}

void take_tag_spare_idle(Take *take)
{
    bool is_spare = take->role_count == 0 && take->flags & CLIP_LOOPS;
    for (int frame = 0; frame < take->frame_count; frame++)
        is_spare = is_spare && take->tags[frame] & TAG_IDLE;
    for (int frame = 0; is_spare && frame < take->frame_count; frame++)
        take->tags[frame] |= TAG_FIDGET;
}

void take_tag_as_cast(const Starter *starter, Take *take)
{
    if (take->role_count == 0)
        return;
    const Take *model = starter_find(starter, role_without_item(take->roles[0]));
    uint32_t somewhere = 0;
    uint32_t throughout = ~0u;
    for (int frame = 0; frame < model->frame_count; frame++) {
        somewhere |= model->tags[frame];
        throughout &= model->tags[frame];
    }
    if (role_without_item(take->roles[0]) != take->roles[0]) // Motion matching knows no items.
        throughout |= TAG_BLOCKED;
    const uint32_t gaits = TAG_IDLE | TAG_WALK | TAG_RUN;
    const uint32_t decided =
        TAG_CROUCH | TAG_AIR | TAG_FIDGET | TAG_GLITCH | (throughout & gaits ? gaits : 0);
    for (int frame = 0; frame < take->frame_count; frame++)
        take->tags[frame] = (take->tags[frame] & (somewhere | ~decided)) | (throughout & decided);
}
