// What the server and the clients have in common: the level, and what a command or a blow does.
//
// A client plays ticks again after every correction, so the rules keep no state of their own. All that they
// need, such as how far a combo has got, they read from the character's gameplay state.
#ifndef ONLINE_RULES_H
#define ONLINE_RULES_H

#include <amble/network.h>
#include <amble/world.h>
#include <amble_ode.h>

enum {
    TICK_RATE = 60,
    MAX_PLAYERS = 2,
    BUTTON_ATTACK = 1 << 5, ///< These two lie above Amble's own buttons.
    BUTTON_AIM = 1 << 6,
    STICK_STEPS = 127, ///< In a full push.
    ANGLE_STEPS = 40,  ///< In a radian.
};

/// A player's controls in one tick. The client predicts from these rounded values too, as the server will.
typedef struct Command {
    int8_t stick[2];
    int8_t view_yaw;
    int8_t view_pitch;
    uint8_t buttons;
    uint8_t item; ///< An overlay's index.
} Command;

typedef enum BlowKind {
    BLOW_NONE,
    BLOW_KNOCK_BACK,
    BLOW_KNOCK_DOWN
} BlowKind;

/// A hit by another player. Only the server decides on one, so no client can predict it.
typedef struct Blow {
    BlowKind kind;
    float yaw; ///< The way that it pushes.
} Blow;

typedef struct Fighter {
    amble_character *character;
    amble_ode_ragdoll *ragdoll; ///< NULL in a game with no physics, where a clip plays the fall.
} Fighter;

typedef struct Game {
    bool has_physics;
    amble_pack *pack;
    amble_archetype *archetype;
    amble_world *world;
    amble_context context;
    uint32_t combo_clip;
    uint32_t flinch_clip;
    amble_error error;
} Game;

/// The pack needs the starter set's sword clips.
void game_open(Game *game, const char *pack_path, uint32_t controller, bool has_physics);
void game_close(Game *game);

/// Ends the program with the game's last error, unless all is well.
void game_require(const Game *game, bool is_well);

Fighter game_spawn(Game *game, int player);
void game_remove(const Game *game, Fighter fighter);

/// One tick of one character. The pose may be NULL.
void game_play(Game *game, Fighter fighter, Command command, const amble_pose *pose);

/// What an event of the attacker's last tick does to the target, if anything.
Blow game_find_blow(const Game *game, const amble_character *attacker, const amble_event *event,
                    const amble_character *target);

void game_take_blow(Game *game, amble_character *character, Blow blow);

/// Whether the physics has some of the character's bodies.
bool game_simulates(const Game *game, const amble_character *character);

amble_motion motion_of(const amble_character *character);

#endif
