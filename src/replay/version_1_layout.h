/// What release 1.0 wrote into a recording. None of this may change. Members have today's names, and
/// `skipped` ones hold what is cosmetic or is worked out anew. See docs/recordings.md.
#ifndef AMBLE_REPLAY_VERSION_1_LAYOUT_H
#define AMBLE_REPLAY_VERSION_1_LAYOUT_H

#include <stddef.h>
#include <stdint.h>

/// The hash of its state's layout, in a file's header.
#define V1_RELEASE 0xa0f318f64867dc59u

typedef enum V1Call {
    V1_TICK,
    V1_MOVE,
    V1_FOLLOW,
    V1_ACT,
    V1_ANIMATE,
    V1_EVALUATE
} V1Call;

enum {
    V1_IS_KEY = 1 << 0, ///< Its patches start from zeros.
    V1_STARTS_TICK = 1 << 1,
    V1_HAS_WORLD = 1 << 2, ///< Otherwise the collision was NULL.
    V1_ACTED = 1 << 3      ///< An amble_act made the move.
};

enum {
    V1_MOST_ANSWERS = 4096,
    V1_MOST_SETTINGS = 384,
    V1_SLOTS = 2,
    V1_BUTTONS = 0xf,
    V1_LARGEST_CHARACTER = 1 << 18 ///< Bytes. Its size went by the skeleton's.
};

typedef struct V1Motion {
    uint32_t size;
    uint32_t mode; ///< An action's, while one drove. On the ground, the velocity was then still level.
    double position[3];
    float velocity[3];
    float yaw;
    uint32_t ground_body;
    uint32_t crouched;
} V1Motion;

/// One call. Patches of V1Arguments, V1Settings and V1Character follow it, and then the answers.
typedef struct V1Record {
    uint32_t size; ///< With all of those.
    uint8_t call;  ///< A V1Call.
    uint8_t flags;
    uint8_t controller;
    uint8_t unused;
    float dt;
    uint32_t answer_count;
    double time; ///< At the end of its tick.
    uint64_t hash;
    V1Motion motion; ///< After the call.
} V1Record;

typedef struct V1NamedSetting {
    uint32_t key; ///< The low half of its name's hash, with the lowest bit set.
    float value;
} V1NamedSetting;

typedef struct V1Arguments {
    uint8_t skipped[128];
    uint8_t input[36]; ///< The start of an amble_input.
    uint8_t unused[92];
    V1NamedSetting settings[V1_MOST_SETTINGS];
} V1Arguments;

typedef struct V1Rule {
    uint32_t kind;
    uint32_t clips;
    float height[2];
    float depth[2];
    float speed[2];
} V1Rule;

typedef struct V1Settings {
    uint8_t skipped[476]; ///< Those that have names.
    V1Rule rules[16];
    uint32_t rule_count;
} V1Settings;

typedef struct V1Mover {
    double position[3];
    float velocity[3];
    float yaw;
    uint32_t mode;
    uint8_t crouched;
    uint8_t skipped[39];
    uint32_t ground_body;
    uint8_t skipped_too[141];
    uint8_t just_teleported;
    uint8_t unused[2];
} V1Mover;

typedef struct V1Track {
    int32_t clip;
    float time;
    float rate;
    float blend_in;
    float blend_out;
    uint8_t root_motion;
    uint8_t unused[3];
    float alpha;
    uint8_t is_active; ///< It has not begun to fade out.
    uint8_t unused_too[3];
} V1Track;

typedef struct V1Slot {
    V1Track older;
    V1Track newer;
    uint8_t skipped[4];
} V1Slot;

typedef struct V1Action {
    uint32_t mode;
    int32_t clip; ///< The one on screen, which may be the mirror image of the one that moves the capsule.
    float skipped;
    float time;
    float rate;
    float blend_out;
    float skipped_too;
    float just_ended;
    uint8_t drives;
    uint8_t is_active;
    uint8_t off_feet;
    uint8_t unused;
} V1Action;

typedef struct V1Traversal {
    double edge[3];
    float yaw;
    uint32_t body;
    float slope_x;
    float slope_z;
    float lean;
    float height;
    float depth;
    uint32_t beyond;

    uint32_t kind;
    uint32_t refusal;
    int32_t clip;
    float windows[9][2];
    int32_t skipped;
    float start_time;
    float rate;
    float run_up;
    float start_position[3];
    float start_yaw;
    float momentum[3];
    float end[3];
    uint32_t ends_on_ground;
    float start_delay;
    uint8_t unused[4];

    double base_position[3];
    float base_yaw;
    uint32_t base_body;
    float run_up_stick[3];
    float run_up_left;
} V1Traversal;

typedef struct V1Ragdoll {
    double hips[3];
    float rotations[16][4];
    float velocity[3];
    float spins[16][3];
    uint8_t skipped[580];
    uint32_t state;
    uint32_t lying_side;
    float limp_for;
    float cooldown;
    float still_for;
    float time_since_physics;
    float flail_strength;
    float flail_phase;
    float hips_height;
    float skipped_too;
    float getup_time;
    float slide[3];
    uint8_t has_bodies;
    uint8_t was_written;
    uint8_t host_has_bodies;
    uint8_t unread[5];
} V1Ragdoll;

/// How a character started.
typedef struct V1Character {
    V1Mover mover;
    uint8_t skipped_1[108];
    uint32_t detail;
    uint8_t skipped_2[1272];
    V1Slot slots[V1_SLOTS];
    uint8_t skipped_3[288];
    V1Action action;
    uint8_t skipped_4[4];
    V1Traversal traversal;
    uint8_t skipped_5[464];
    V1Ragdoll ragdoll;
} V1Character;

_Static_assert(sizeof(V1Record) == 88 && sizeof(V1Arguments) == 3328 && sizeof(V1Settings) == 992 &&
                   offsetof(V1Character, detail) == 340 && offsetof(V1Character, slots) == 1616 &&
                   offsetof(V1Character, action) == 2040 && offsetof(V1Character, traversal) == 2080 &&
                   offsetof(V1Character, ragdoll) == 2800 && offsetof(V1Character, ragdoll.state) == 3864 &&
                   offsetof(V1Character, ragdoll.has_bodies) == 3920,
               "release 1.0 had them there");

#endif
