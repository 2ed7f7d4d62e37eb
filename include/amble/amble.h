/// Characters: make an archetype from a pack, make characters from the archetype, and tick them.
///
/// Packs and archetypes are read-only in a tick and may be shared between threads. A character, and a
/// scratch, belong to one thread at a time. A tick never fails, allocates or locks.
#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include <amble/base.h>
#include <amble/pack.h>

typedef struct amble_collision amble_collision; ///< See <amble/world.h>.
typedef struct amble_debug amble_debug;         ///< See <amble/debug.h>.
typedef struct amble_module amble_module;       ///< See <amble/module.h>.
typedef struct amble_recorder amble_recorder;   ///< See <amble/recording.h>.

// Archetypes

/// A character definition that many characters share: a pack, a controller and its settings.
typedef struct amble_archetype amble_archetype;

/// How the base pose is made.
enum {
    AMBLE_CONTROLLER_MATCHING = 0, ///< Motion matching: searches the pack for the frame that fits best.
    AMBLE_CONTROLLER_LAYERED = 1,  ///< Blend spaces of a few loops follow a capsule that answers at once.
    AMBLE_CONTROLLER_DISTANCE = 2, ///< Distance matching: times starts, stops and pivots by distance.
};

typedef struct amble_archetype_desc {
    uint32_t size;
    uint32_t controller;    ///< An AMBLE_CONTROLLER_ value.
    const amble_pack *pack; ///< Must outlive the archetype.
    const amble_allocator *allocator;
    const amble_module *const *modules; ///< The game's own, which run in this order after the built-in ones.
    uint32_t module_count;              ///< Up to 16.
    /// NULL, or an archetype that plays the same loaded clips, on any body, and that outlives this one. If
    /// both use motion matching, this one borrows its search index and builds none. The motion is the same
    /// either way.
    const amble_archetype *sibling;
} amble_archetype_desc;

/// Settings start at the controller's defaults, then take the pack's values. Returns NULL on failure.
AMBLE_API amble_archetype *amble_archetype_create(const amble_archetype_desc *desc, amble_error *error);

/// Destroy its characters first.
AMBLE_API void amble_archetype_destroy(amble_archetype *archetype);

/// Changes one setting, in the setting's own unit, for all of the archetype's characters. Call it between
/// ticks. An unknown name or a value out of range changes nothing and returns false.
AMBLE_API bool amble_archetype_set(amble_archetype *archetype, const char *name, float value,
                                   amble_error *error);
/// Returns false for an unknown name.
AMBLE_API bool amble_archetype_get(const amble_archetype *archetype, const char *name, float *value);

/// Describes the setting at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_setting_at(uint32_t index, amble_setting *setting);

/// The same, followed by the settings of the archetype's game modules, whose strings are the game's.
AMBLE_API bool amble_archetype_setting_at(const amble_archetype *archetype, uint32_t index,
                                          amble_setting *setting);

// Characters

/// One block of plain bytes with no pointers in it.
typedef struct amble_character amble_character;

/// A per-thread workspace for temporary poses. Make one for each thread; it serves every archetype.
typedef struct amble_scratch amble_scratch;

/// Where a character stands.
typedef struct amble_placement {
    double position[3]; ///< The bottom of the capsule.
    float yaw;
} amble_placement;

/// Makes a character at rest. A NULL placement is the origin. Returns NULL on failure.
AMBLE_API amble_character *amble_character_create(const amble_archetype *archetype,
                                                  const amble_placement *placement, amble_error *error);

/// The archetype gives the allocator.
AMBLE_API void amble_character_destroy(const amble_archetype *archetype, amble_character *character);

/// The size in bytes of each of this archetype's characters.
AMBLE_API size_t amble_character_size(const amble_archetype *archetype);

/// Hands a character to another archetype of the same pack and game modules, between ticks, and blends into
/// its controller. Use that archetype from then on; whichever destroys the character must have the allocator
/// that made it.
AMBLE_API bool amble_character_switch(const amble_archetype *from, const amble_archetype *to,
                                      amble_character *character, amble_error *error);

/// Makes a character unlike others of its archetype, so that a crowd does not march in step: the seed sets
/// its cadence, its sway and where its idle begins. Call it before the first tick. The capsule is not
/// affected but by matching.root_motion, and 0 is the character as it was made.
AMBLE_API void amble_character_set_seed(amble_character *character, uint32_t seed);

/// Levels of detail (LODs): how much work a character's bones get. The capsule is the same at every level.
enum {
    AMBLE_DETAIL_FULL = 0,
    AMBLE_DETAIL_MEDIUM = 1, ///< Foot and hand IK make no queries, and use the capsule's ground plane.
    AMBLE_DETAIL_FAR = 2,    ///< Update-rate optimisation (interpolated), and no foot IK or footsteps.
    AMBLE_DETAIL_NONE = 3,   ///< No bones: amble_evaluate writes nothing. For a server, or out of sight.
};

/// Takes an AMBLE_DETAIL_ value, between ticks, as often as you like. The change is blended.
AMBLE_API void amble_character_set_detail(amble_character *character, uint32_t level);

/// Moves a character at once. Its velocity and pose are kept, turned with it. A traversal and a montage's
/// warps end.
AMBLE_API void amble_character_teleport(amble_character *character, const amble_placement *placement);

/// Returns NULL on failure.
AMBLE_API amble_scratch *amble_scratch_create(const amble_allocator *allocator, amble_error *error);
AMBLE_API void amble_scratch_destroy(amble_scratch *scratch);

// The tick

enum {
    AMBLE_GAIT_RUN = 0,
    AMBLE_GAIT_WALK = 1,
    AMBLE_GAIT_SPRINT = 2,
};

enum {
    AMBLE_FACING_MOVEMENT = 0, ///< Turn toward travel.
    AMBLE_FACING_VIEW = 1,     ///< Strafe.
    AMBLE_FACING_AIM = 2,
    AMBLE_FACING_FIRST_PERSON = 3, ///< Strafe; the body also keeps close to the view.
};

/// Bits of amble_input.buttons. Keep a bit set for as long as its button is down.
enum {
    AMBLE_BUTTON_CROUCH = 1 << 0,
    AMBLE_BUTTON_JUMP = 1 << 1,    ///< Jumps as it goes down, or climbs what is ahead.
    AMBLE_BUTTON_ROLL = 1 << 2,    ///< Rolls in the tick in which it goes down.
    AMBLE_BUTTON_RAGDOLL = 1 << 3, ///< Goes limp, and gets up when it is let go.
    AMBLE_BUTTON_SLIDE = 1 << 4,   ///< From a run, slides in the tick in which it goes down.
};

/// What the player, or the computer, asks for in one tick.
typedef struct amble_input {
    uint32_t size;
    float move[2];    ///< World x and z, of length up to 1. The length scales the top speed.
    float view_yaw;   ///< Where the camera looks.
    float view_pitch; ///< Positive looks up.
    uint32_t gait;    ///< An AMBLE_GAIT_ value.
    uint32_t facing;  ///< An AMBLE_FACING_ value.
    uint32_t buttons; ///< AMBLE_BUTTON_ bits.
    uint32_t overlay; ///< What it holds: an index from <amble/overlay.h>, or 0 for nothing.
    uint32_t facts;   ///< Which of the game's own facts hold: bits from <amble/matching.h>.
} amble_input;

/// The modes after the air are *actions*, in which the stick does not move the capsule.
enum {
    AMBLE_MODE_GROUND = 0,
    AMBLE_MODE_AIR = 1,
    AMBLE_MODE_TRAVERSE = 2, ///< A mantle, a vault or a hurdle.
    AMBLE_MODE_ROLL = 3,
    AMBLE_MODE_RAGDOLL = 4,
    AMBLE_MODE_GETUP = 5,
    AMBLE_MODE_SLIDE = 6,  ///< The stick steers it a little.
    AMBLE_MODE_GAME = 256, ///< From here on, the modes of a game's own modules: see <amble/module.h>.
};

/// The capsule's state: read it after a tick, or report your own mover's with amble_follow.
typedef struct amble_motion {
    uint32_t size;
    uint32_t mode;      ///< An AMBLE_MODE_ value.
    double position[3]; ///< The bottom of the capsule.
    float velocity[3];  ///< On the ground, relative to what the character stands on.
    float yaw;
    uint32_t ground_body; ///< The movement base: the collision body underfoot; 0 if fixed or none.
    uint32_t crouched;    ///< 0 or 1.
} amble_motion;

/// Where a tick writes the pose. Each array is the host's, and may be NULL if it is not wanted.
/// Model space has its origin at the bottom of the capsule and turns with the capsule's yaw.
typedef struct amble_pose {
    uint32_t size;
    amble_transform *local; ///< One for each joint, relative to its parent.
    amble_matrix *model;    ///< One for each joint, in model space.
    amble_matrix *skin;     ///< One for each skin joint: takes the mesh's vertices to model space.
} amble_pose;

/// What a tick works with. One context can serve many characters in turn.
typedef struct amble_context {
    uint32_t size;
    float dt;                         ///< A negative or non-finite step counts as 0.
    const amble_archetype *archetype; ///< The one that made the character.
    amble_scratch *scratch;
    const amble_collision *collision; ///< NULL is an endless floor at y = 0.
    amble_debug *debug;               ///< NULL draws nothing.
    amble_recorder *recorder;         ///< NULL records nothing. One serves one character.
} amble_context;

/// A whole tick: amble_move, amble_animate and amble_evaluate.
AMBLE_API void amble_tick(const amble_context *context, amble_character *character, const amble_input *input,
                          const amble_pose *pose);

/// Moves the capsule with the built-in mover.
AMBLE_API void amble_move(const amble_context *context, amble_character *character, const amble_input *input);

/// In place of amble_move: takes the result of the host's own mover, and the input that led to it.
AMBLE_API void amble_follow(const amble_context *context, amble_character *character,
                            const amble_input *input, const amble_motion *motion);

/// Chooses clips and advances them.
AMBLE_API void amble_animate(const amble_context *context, amble_character *character);

/// Evaluates the pose and applies IK. Call it once after each amble_animate.
AMBLE_API void amble_evaluate(const amble_context *context, amble_character *character,
                              const amble_pose *pose);

// Results

/// Where the capsule is now. Velocity is in metres a second.
AMBLE_API void amble_character_motion(const amble_character *character, amble_motion *motion);

/// The velocity of what the character stands on, in metres a second. In the air it is kept from
/// the take-off, until the character meets something that moves otherwise.
AMBLE_API void amble_character_base_velocity(const amble_character *character, float velocity[3]);

enum {
    AMBLE_EVENT_CLIP = 0,     ///< An event (notify) of a playing clip. With a duration, its window has begun.
    AMBLE_EVENT_FOOTSTEP = 1, ///< A foot has come down.
    AMBLE_EVENT_CRUSH = 2,    ///< The capsule has run out of room, even crouched. It stays where it is.
    AMBLE_EVENT_WINDOW_END = 3,          ///< A window has ended, or has been cut short.
    AMBLE_EVENT_MONTAGE_FINISHED = 4,    ///< A montage has played to its end.
    AMBLE_EVENT_MONTAGE_INTERRUPTED = 5, ///< It was stopped or replaced before that, or an action began.
    AMBLE_EVENT_MODULE = 256, ///< A game's module gave it, with a name of its own: see <amble/module.h>.
};

typedef struct amble_event {
    uint32_t size;
    uint32_t kind; ///< An AMBLE_EVENT_ value. Skip kinds that you do not know.
    const char
        *name; ///< The notify's, the montage's clip's, "footstep" or "crush". Lives as long as the pack.
    double position[3]; ///< A footstep's position; otherwise the capsule's bottom.
    uint32_t foot;      ///< For a footstep: 0 is left and 1 is right.
    uint32_t surface;   ///< For a footstep: the surface type that the collision world gave.
    uint64_t id;        ///< Unique among the character's events, and the same after a rollback.
    uint32_t body;      ///< For a crush: the collision body that closed in.
    int32_t clip;       ///< The clip that gave it, or -1.
    int32_t slot;       ///< The AMBLE_SLOT_ value of the montage that gave it, or -1.
    float duration;     ///< A window's whole length in its clip's seconds, as it begins; otherwise 0.
} amble_event;

/// Reads the last tick's event at an index, counted from 0. Returns false past the last. The list holds still
/// until the next tick, so a loop over it may play and stop montages; what they report comes in that tick.
AMBLE_API bool amble_character_event(const amble_archetype *archetype, const amble_character *character,
                                     uint32_t index, amble_event *event);

/// How many events have found no room in their tick, in all the character's life.
AMBLE_API uint32_t amble_character_lost_events(const amble_character *character);

/// Whether a clip of the controller or of an action was inside a window with that name in the last tick. For
/// a montage's, see amble_montage_in_window.
AMBLE_API bool amble_character_in_window(const amble_archetype *archetype, const amble_character *character,
                                         const char *name);

/// The blended value of one of the pack's curves in the last tick; 0 if no playing clip has it.
AMBLE_API float amble_character_curve(const amble_character *character, uint32_t curve);

/// How many values (NaN, a negative dt, a `size` of 0 and so on) this character's ticks have had to replace.
AMBLE_API uint32_t amble_character_bad_inputs(const amble_character *character);

#endif
