/// The role table: every purpose that a clip can serve, such as "run.stop.left". The controllers find their
/// clips through it, the baker assigns roles from it, and the schema and the manual are checked against it.
///
/// A role's name reads [ITEM:][GAIT.]ACTION[.DIRECTION][.SUFFIX]. Packs store names, never these enums.
#ifndef AMBLE_PACK_ROLE_H
#define AMBLE_PACK_ROLE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum RoleKind {
    ROLE_IDLE,
    ROLE_BREAK,
    ROLE_CROUCH_ENTER,
    ROLE_CROUCH_EXIT,
    ROLE_TURN,
    ROLE_HALF_TURN,
    ROLE_ROTATE,
    ROLE_CYCLE,
    ROLE_SPRINT_CYCLE,
    ROLE_SPRINT_IMPULSE,
    ROLE_BACKING_CYCLE,
    ROLE_ARC,
    ROLE_START,
    ROLE_TURNING_START,
    ROLE_VEERING_START,
    ROLE_STOP,
    ROLE_SPRINT_START,
    ROLE_SPRINT_STOP,
    ROLE_PIVOT,
    ROLE_CORNER,
    ROLE_SHALLOW_CORNER,
    ROLE_SHIFT_UP,
    ROLE_SHIFT_DOWN,
    ROLE_TAP,
    ROLE_ACCENT,
    ROLE_SPRINT_ACCENT,
    ROLE_STEP,
    ROLE_QUICK_STOP,
    ROLE_JUMP,
    ROLE_RISE,
    ROLE_APEX,
    ROLE_FALL,
    ROLE_FAST_FALL,
    ROLE_FLAIL,
    ROLE_APPROACH,
    ROLE_LANDING,
    ROLE_LIGHT_LANDING,
    ROLE_HEAVY_LANDING,
    ROLE_MOVING_LANDING,
    ROLE_TRAVERSAL_EXIT,
    ROLE_MANTLE,
    ROLE_CATCH,
    ROLE_VAULT,
    ROLE_HURDLE,
    ROLE_ROLL,
    ROLE_SLIDE_ENTER,
    ROLE_SLIDE_LOOP,
    ROLE_SLIDE_EXIT,
    ROLE_GET_UP_FRONT,
    ROLE_GET_UP_BACK,
    ROLE_POSE,
    ROLE_LEAN,
    ROLE_AIM,
    ROLE_LOOK,
    ROLE_LADDER_MOUNT,
    ROLE_LADDER_CLIMB,
    ROLE_LADDER_TOP,
    ROLE_LADDER_TOP_MIRRORED,
    ROLE_SWIM_IDLE,
    ROLE_SWIM_FORWARD,
    ROLE_SIT_DOWN,
    ROLE_SIT_DOWN_LEFT,
    ROLE_SIT_DOWN_RIGHT,
    ROLE_SIT_IDLE,
    ROLE_STAND_UP,
    ROLE_PULL_LEVER,
    ROLE_PULL_LEVER_LEFT,
    ROLE_HANDSHAKE,
    ROLE_KINDS
} RoleKind;

typedef enum RoleGait {
    GAIT_NONE,
    GAIT_STAND,
    GAIT_WALK,
    GAIT_RUN,
    GAIT_SPRINT,
    GAIT_CROUCH, ///< Still or moving.
    GAIT_COUNT
} RoleGait;

/// A way to travel while the facing is kept, or an angle to turn by.
typedef enum Direction {
    DIRECTION_NONE,
    DIRECTION_FORWARD,
    DIRECTION_BACKWARD,
    DIRECTION_LEFT,
    DIRECTION_RIGHT,
    DIRECTION_FORWARD_LEFT,
    DIRECTION_FORWARD_RIGHT,
    DIRECTION_BACKWARD_LEFT,
    DIRECTION_BACKWARD_RIGHT,
    DIRECTION_LEFT_BACKING, ///< Sideways with the hips turned away from the travel.
    DIRECTION_RIGHT_BACKING,
    DIRECTION_LEFT_20, ///< From here on, each turn to the left is followed by the same to the right.
    DIRECTION_LEFT_45 = DIRECTION_LEFT_20 + 2,
    DIRECTION_LEFT_60 = DIRECTION_LEFT_45 + 2,
    DIRECTION_LEFT_90 = DIRECTION_LEFT_60 + 2,
    DIRECTION_LEFT_120 = DIRECTION_LEFT_90 + 2,
    DIRECTION_LEFT_135 = DIRECTION_LEFT_120 + 2,
    DIRECTION_LEFT_180 = DIRECTION_LEFT_135 + 2,
    DIRECTION_COUNT = DIRECTION_LEFT_180 + 2
} Direction;

/// What may follow a role's name, after a dot.
typedef enum RoleSuffix {
    SUFFIX_NONE,
    SUFFIX_FOOT,  ///< "left_foot" or "right_foot".
    SUFFIX_SPEED, ///< In cm/s.
    SUFFIX_ANY
} RoleSuffix;

/// What a clip's root must do in a role. A clip that was made on the spot gets this from its planted feet.
typedef enum RoleRoot {
    ROOT_STAYS,
    ROOT_TRAVELS,
    ROOT_TURNS,
    ROOT_FLIES,    ///< The capsule makes the arc, so the clip's own is taken out of the pose.
    ROOT_OBSTACLE, ///< It is measured from the edge of the obstacle.
    ROOT_CLIMBS,   ///< It rises, as on a ladder.
    ROOT_FLOATS,   ///< It is WATER_LINE below the water's surface.
    ROOT_AS_MADE,  ///< It has whatever motion the clip was given.
} RoleRoot;

/// Metres from a swimmer's root up to the water's surface, for a typical adult.
#define WATER_LINE 1.4f

/// The first three are 1 << AMBLE_CONTROLLER_ values.
enum {
    PLAYED_BY_MATCHING = 1 << 0,
    PLAYED_BY_LAYERED = 1 << 1,
    PLAYED_BY_DISTANCE = 1 << 2,
    PLAYED_BY_ACTIONS = 1 << 3,   ///< A traversal, the roll, the slide or the ragdoll, under any controller.
    PLAYED_BY_MODIFIERS = 1 << 4, ///< The lean or the aim offset, likewise.
    PLAYED_BY_GAMES = 1 << 5,     ///< Only a game, which finds the clip by amble_pack_find_clip.
};

/// One kind of role. It stands for each of its gaits in each of its directions.
typedef struct RoleRow {
    const char *action;
    uint32_t gaits;      ///< A bit for each RoleGait.
    uint32_t directions; ///< A bit for each Direction.
    RoleSuffix suffix;
    uint32_t played_by;
    RoleRoot root;
    bool loops;
    bool additive; ///< It is added as its difference from the reference that it states, or its last frame.
    bool single;   ///< Only one clip can play it. Otherwise further clips are variants.
} RoleRow;

extern const RoleRow ROLE_TABLE[ROLE_KINDS];

/// One cell of the motion set. Its gait and direction are among those of its row.
typedef struct Role {
    RoleKind kind;
    RoleGait gait;
    Direction direction;
} Role;

#define NO_ROLE ((Role){ROLE_KINDS, GAIT_NONE, DIRECTION_NONE})

enum {
    MAX_VARIANTS = 8, ///< The clips of one role that the layered and distance controllers choose among.
    ROLE_NAME_SIZE = 48
};

typedef struct RoleName {
    char text[ROLE_NAME_SIZE];
} RoleName;

/// Whether the table has that combination of kind, gait and direction.
bool role_exists(Role role);

/// The role with that action, such as "start", in whichever row has the gait and the direction; or NO_ROLE.
Role role_find(RoleGait gait, const char *action, Direction direction);

RoleName role_name(Role role);

/// The role of a name, which may have an item and a suffix; or NO_ROLE.
Role role_parse(const char *name);

/// A role's name past any "item:" in front.
const char *role_without_item(const char *role);

/// Whether a role's name starts with an item's. The empty item is the plain set.
static inline bool role_is_of_item(const char *role, const char *item)
{
    const size_t length = strlen(item);
    return length == 0 ? role_without_item(role) == role
                       : strncmp(role, item, length) == 0 && role[length] == ':';
}

static inline bool role_has_item(const char *role)
{
    return role_without_item(role) != role;
}

static inline bool role_equals(Role a, Role b)
{
    return a.kind == b.kind && a.gait == b.gait && a.direction == b.direction;
}

static inline bool role_is_slide(Role role)
{
    return role.kind >= ROLE_SLIDE_ENTER && role.kind <= ROLE_SLIDE_EXIT;
}

static inline bool role_is_for_games(Role role)
{
    return role.kind < ROLE_KINDS && ROLE_TABLE[role.kind].played_by & PLAYED_BY_GAMES;
}

/// Whether it is a touch-down, on the spot or on the move.
static inline bool role_is_landing(Role role)
{
    return role.kind >= ROLE_LANDING && role.kind <= ROLE_MOVING_LANDING;
}

/// Such as "run", or "" for GAIT_NONE.
const char *gait_name(RoleGait gait);

/// Such as "forward_left" or "right_90", or "" for DIRECTION_NONE.
const char *direction_name(Direction direction);

/// Whether a role's name is the other, or extends it after a dot, as "run.stop.left" does "run.stop".
static inline bool role_is_kind_of(const char *role, const char *other)
{
    const size_t length = strlen(other);
    return strncmp(role, other, length) == 0 && (!role[length] || role[length] == '.');
}

#endif
