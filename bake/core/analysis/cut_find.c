// Finding the frame ranges of a take that may make clips: cuts_find of cut.h.
#include "core/analysis/cut.h"

#include "base/memory.h"
#include "core/analysis/tags.h"
#include "pack/search_plan.h"
#include "rig/metrics.h"

// Speeds are m/s at a typical adult's size, and times are in seconds.
static const float STANDING_SPEED = 0.2f;
/// The fastest yaw rate that counts as standing, in radians a second.
static const float STANDING_TURN = 25 * DEGREES;
static const float SHORTEST_STAND = 0.3f;
static const float LONGEST_SETTLING = 1;
static const float CREEPING_TIME = 0.1f; ///< The time to slow from STANDING_SPEED to a halt.
static const float IDLE_TIME = 3;
static const float LONGEST_STRIDE = 1.8f;
static const int MOST_STRIDES = 3; ///< In a cycle.
static const float SHALLOWEST_CORNER = 70 * DEGREES;
static const float LONGEST_TURN = 2.5f;
static const float REVERSAL_SPEED = 0.5f;
static const float REVERSAL_REACH = 0.4f; ///< A reversal is the slowest frame within this time either side.

/// The lengths of steady motion to try before or after a start, a stop or a pivot.
static const float LEADS[] = {1, 1.4f, 1.8f, 2.3f};

/// The lengths of standing to try after a stop. An actor often turns at once.
static const float RESTS[] = {0.35f, 0.6f, 1};

typedef struct Search {
    Arena *arena;
    const Take *take;
    const float *speeds;
    Cut *cuts;
    int count;
} Search;

static int frames_in(const Search *search, float seconds)
{
    return int_max((int)(seconds * search->take->rate + 0.5f), 1);
}

static void offer(Search *search, Cut cut)
{
    if (cut.first < 0 || cut.last >= search->take->frame_count || cut.last - cut.first < 2)
        return;
    for (int frame = cut.first; frame <= cut.last; frame++)
        if (search->take->tags[frame] & (TAG_AIR | TAG_GLITCH | TAG_BLOCKED | GAME_BITS))
            return;
    *ARENA_PUSH(search->arena, search->cuts, search->count) = cut;
}

static bool stands(const Search *search, int frame)
{
    const Take *take = search->take;
    const int next = int_min(frame + 1, take->frame_count - 1);
    return search->speeds[frame] < STANDING_SPEED &&
           fabsf(take->root[next].yaw - take->root[frame].yaw) * take->rate < STANDING_TURN;
}

/// Offers the turn that leads into a stretch of standing, the start that leads out, and the stretch itself.
static void offer_around_stand(Search *search, int first, int last, int last_before)
{
    const int margin = frames_in(search, SHORTEST_STAND);
    const int settled = int_min(last, first + frames_in(search, LONGEST_SETTLING));
    for (int i = 0; i < COUNT_OF(LEADS); i++) {
        const int lead = frames_in(search, LEADS[i]);
        offer(search, (Cut){CUT_START, last - margin, last + lead, last});
    }
    if (last_before >= 0 && first - last_before <= frames_in(search, LONGEST_TURN))
        offer(search, (Cut){CUT_TURN, last_before - margin, settled, first});
    const int idle = frames_in(search, IDLE_TIME);
    for (int start = first; start + idle <= last; start += margin)
        offer(search, (Cut){CUT_IDLE, start, start + idle, start});
}

static void find_stands(Search *search)
{
    int last_before = -1;
    for (int first = 0; first < search->take->frame_count; first++) {
        int end = first;
        while (end < search->take->frame_count && stands(search, end))
            end++;
        if (end - first > frames_in(search, SHORTEST_STAND)) {
            offer_around_stand(search, first, end - 1, last_before);
            last_before = end - 1;
        }
        first = end;
    }
}

static void find_stops(Search *search)
{
    for (int frame = 1; frame < search->take->frame_count; frame++) {
        if (search->speeds[frame] >= STANDING_SPEED || search->speeds[frame - 1] < STANDING_SPEED)
            continue;
        const int key = frame + frames_in(search, CREEPING_TIME);
        for (int lead = 0; lead < COUNT_OF(LEADS); lead++)
            for (int rest = 0; rest < COUNT_OF(RESTS); rest++)
                offer(search, (Cut){CUT_STOP, frame - frames_in(search, LEADS[lead]),
                                    frame + frames_in(search, RESTS[rest]), key});
    }
}

static void find_strides(Search *search)
{
    const Take *take = search->take;
    int *footfalls = NULL;
    int count = 0;
    for (int frame = 1; frame < take->frame_count; frame++) {
        if (!take_foot_lands(take, SIDE_LEFT, frame))
            continue;
        if (count > 0 && frame - footfalls[count - 1] > frames_in(search, LONGEST_STRIDE))
            count = 0;
        for (int strides = 1; strides <= int_min(count, MOST_STRIDES); strides++)
            offer(search, (Cut){CUT_CYCLE, footfalls[count - strides], frame, frame});
        *ARENA_PUSH(search->arena, footfalls, count) = frame;
    }
}

static void offer_around_turn(Search *search, int key)
{
    for (int i = 0; i < 2; i++) {
        const int lead = frames_in(search, LEADS[i]);
        offer(search, (Cut){CUT_REVERSAL, key - lead, key + lead, key});
    }
}

static float turn_around(const Take *take, int frame, int reach)
{
    return fabsf(take->root[int_min(frame + reach, take->frame_count - 1)].yaw -
                 take->root[int_max(frame - reach, 0)].yaw);
}

/// Corners that are taken without slowing much, each at the frame in which it turns fastest.
static void find_corners(Search *search)
{
    const Take *take = search->take;
    const int reach = frames_in(search, REVERSAL_REACH);
    for (int frame = reach; frame < take->frame_count - reach; frame++) {
        bool sharpest = search->speeds[frame] >= REVERSAL_SPEED &&
                        turn_around(take, frame, frames_in(search, LEADS[0])) > SHALLOWEST_CORNER;
        for (int other = frame - reach; sharpest && other <= frame + reach; other++)
            sharpest = turn_around(take, other, 1) <= turn_around(take, frame, 1);
        if (sharpest)
            offer_around_turn(search, frame);
    }
}

static void find_reversals(Search *search)
{
    const int reach = frames_in(search, REVERSAL_REACH);
    const float *speeds = search->speeds;
    for (int frame = reach; frame < search->take->frame_count - reach; frame++) {
        bool slowest = speeds[frame] < REVERSAL_SPEED &&
                       minimum(speeds[frame - reach], speeds[frame + reach]) > REVERSAL_SPEED;
        for (int other = frame - reach; slowest && other <= frame + reach; other++)
            slowest = speeds[other] >= speeds[frame];
        if (slowest)
            offer_around_turn(search, frame);
    }
}

Cut *cuts_find(Arena *arena, const Take *take, int *count)
{
    const float size = rig_measure(&take->rig->skeleton).size;
    float *speeds = ARENA_ARRAY(arena, float, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++)
        speeds[frame] = take_speed(take, frame) / size;
    Search search = {arena, take, .speeds = speeds};
    find_stands(&search);
    find_stops(&search);
    find_strides(&search);
    find_reversals(&search);
    find_corners(&search);
    *count = search.count;
    return search.cuts;
}
