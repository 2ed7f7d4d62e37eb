#include "core/starter/overlap.h"

#include "base/memory.h"
#include "core/starter/spline.h"
#include "locomotion/weight.h"

/// An angle on a spring.
typedef struct Follower {
    size_t offset;   ///< Of its float, in an Angles or an Arm.
    float frequency; ///< In Hz. A lower one lags more, and swings further past.
    float sag;       ///< Degrees by which it gives under an upward acceleration of 1 g.
    float limit;     ///< Degrees from its key that it never reaches.
} Follower;

static const Follower CHEST[] = {{offsetof(Angles, yaw), 3.5f, 0, 10},
                                 {offsetof(Angles, pitch), 3.5f, 4, 12},
                                 {offsetof(Angles, roll), 3.5f, 0, 8}};
static const Follower HEAD[] = {{offsetof(Angles, yaw), 3, 0, 10},
                                {offsetof(Angles, pitch), 3, 5, 14},
                                {offsetof(Angles, roll), 3, 0, 8}};

/// From the shoulder to the hand, each is looser than the one before.
static const Follower ARM[] = {{offsetof(Arm, shrug), 4, -4, 8},    {offsetof(Arm, hunch), 4, 0, 8},
                               {offsetof(Arm, swing), 3, 0, 30},    {offsetof(Arm, spread), 2.6f, -5, 14},
                               {offsetof(Arm, twist), 2.6f, 0, 14}, {offsetof(Arm, elbow), 2.3f, -10, 24},
                               {offsetof(Arm, palm), 2, 0, 20},     {offsetof(Arm, wrist), 2, 14, 24}};

/// As a fraction of critical damping. This one overshoots a sudden change by a fifth, and once only to the
/// eye.
static const float DAMPING = 0.45f;
static const float HARDEST_LOAD = 2; ///< In g. Keys ask for more than a body would feel.
/// Seconds at the end in which the springs are drawn to the last key, from which another clip goes on.
static const float CLOSING_TIME = 0.15f;

enum {
    STEPS_PER_FRAME = 8
};

typedef struct Frames {
    const ControlPose *keyed;
    ControlPose *edited;
    int count;
    float rate;
} Frames;

/// A part's angles, and those of the part that carries it, as offsets in a ControlPose.
typedef struct Part {
    size_t offset;
    size_t carrier;              ///< 0 if its angles are measured from its carrier already.
    bool is_held_by[SIDE_COUNT]; ///< A hand on its target holds it to its keys.
} Part;

static float angle_at(const ControlPose *pose, size_t offset)
{
    return *(const float *)((const char *)pose + offset);
}

static float relative_angle(const ControlPose *pose, Part part, const Follower *follower)
{
    return angle_at(pose, part.offset + follower->offset) -
           (part.carrier ? angle_at(pose, part.carrier + follower->offset) : 0);
}

/// The hips' upward acceleration, in g.
static float load_at(const Frames *frames, int frame)
{
    if (frame + 1 >= frames->count)
        return 0;
    const ControlPose *now = &frames->keyed[frame];
    const float change = (now[1].hips.y - now->hips.y) - (now->hips.y - now[-1].hips.y);
    return soft_limit(change * square(frames->rate) / EARTH_GRAVITY, HARDEST_LOAD);
}

static float freedom_at(const Frames *frames, Part part, int frame)
{
    float freedom = smoothstep((float)(frames->count - 1 - frame) / frames->rate / CLOSING_TIME);
    for (Side side = 0; side < SIDE_COUNT; side++)
        freedom *= part.is_held_by[side] ? 1 - frames->keyed[frame].arms[side].on_target : 1;
    return freedom;
}

static void follow(const Frames *frames, Part part, const Follower *follower)
{
    const float stiffness = 2 * PI * follower->frequency;
    const float dt = 1 / (frames->rate * STEPS_PER_FRAME);
    float before = relative_angle(frames->keyed, part, follower);
    float angle = before;
    float velocity = 0;
    for (int frame = 1; frame < frames->count; frame++) {
        const float key = relative_angle(&frames->keyed[frame], part, follower);
        const float sag = follower->sag * load_at(frames, frame);
        for (int step = 1; step <= STEPS_PER_FRAME; step++) {
            const float target = lerp(before, key, (float)step / STEPS_PER_FRAME) + sag;
            velocity += stiffness * (stiffness * (target - angle) - 2 * DAMPING * velocity) * dt;
            angle += velocity * dt;
        }
        before = key;
        *(float *)((char *)&frames->edited[frame] + part.offset + follower->offset) +=
            freedom_at(frames, part, frame) * soft_limit(angle - key, follower->limit);
    }
}

void overlap_apply(ControlPose *frames, int count, float rate)
{
    Arena scratch = {0};
    const Frames both = {ARENA_COPY(&scratch, ControlPose, frames, count), frames, count, rate};
    const Part chest = {offsetof(ControlPose, chest), offsetof(ControlPose, pelvis), {true, true}};
    const Part head = {offsetof(ControlPose, head), offsetof(ControlPose, chest), {false, false}};
    for (int i = 0; i < COUNT_OF(CHEST); i++) {
        follow(&both, chest, &CHEST[i]);
        follow(&both, head, &HEAD[i]);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Part arm = {
            offsetof(ControlPose, arms) + side * sizeof(Arm), 0, {side == SIDE_LEFT, side == SIDE_RIGHT}};
        for (int i = 0; i < COUNT_OF(ARM); i++)
            follow(&both, arm, &ARM[i]);
    }
    arena_free(&scratch);
}
