/// Keyboard, mouse and gamepad, as actions.
#ifndef AMBLE_PLAYGROUND_CONTROLS_H
#define AMBLE_PLAYGROUND_CONTROLS_H

#include <SDL.h>

#include <stdbool.h>

typedef enum InputAction {
    ACTION_MOVE,
    ACTION_LOOK,
    ACTION_SPRINT,
    ACTION_WALK,
    ACTION_JUMP,
    ACTION_ROLL,
    ACTION_SLIDE,
    ACTION_CROUCH,
    ACTION_RAGDOLL,
    ACTION_STRAFE,
    ACTION_NEXT_OVERLAY,
    ACTION_USE,
    ACTION_GO_TO,
    ACTION_GAZE,
    ACTION_AIM,
    ACTION_ATTACK,
    ACTION_FLINCH,
    ACTION_HIT,
    ACTION_KNOCK,
    ACTION_POWER,
    ACTION_DIE,
    ACTION_ZOOM,
    ACTION_FIRST_PERSON,
    ACTION_SHOULDER,
    ACTION_NEXT_STATION,
    ACTION_RESTART,
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_TIMELINE,
    ACTION_SLOW_MOTION,
    ACTION_SKELETON, ///< From here to ACTION_TARGETS are the debug views.
    ACTION_CAPSULE,
    ACTION_TRAJECTORY,
    ACTION_FEET,
    ACTION_FOOTPRINTS,
    ACTION_CLIPS,
    ACTION_SEARCH,
    ACTION_SETTINGS,
    ACTION_LAYERS,
    ACTION_TARGETS,
    ACTION_NEXT_CONTROLLER,
    ACTION_CROWD,
    ACTION_NO_MATCHING, ///< From here to ACTION_NO_STRIDE switch off parts of the distance controller.
    ACTION_NO_ORIENTATION,
    ACTION_NO_STRIDE,
    ACTION_HELP,
    ACTION_QUIT,
    ACTION_POINT, ///< From here to ACTION_SAVE they work the sliders, and are listed there.
    ACTION_LAST_SETTING,
    ACTION_NEXT_SETTING,
    ACTION_LESS,
    ACTION_MORE,
    ACTION_LAST_GROUP,
    ACTION_NEXT_GROUP,
    ACTION_RESET,
    ACTION_SAVE,
    ACTION_LAST_OVERLAY, ///< It is listed with the next overlay.
    ACTION_EARLIER,      ///< These four work the timeline.
    ACTION_LATER,
    ACTION_LAST_STATE,
    ACTION_NEXT_STATE,
    ACTION_COUNT
} InputAction;

typedef struct Binding {
    const char *help;
    const char *key_name;
    const char *button_name; ///< NULL if the gamepad has none.
    SDL_Scancode key;
    SDL_GameControllerButton button;
    bool toggles; ///< Each press turns it on or off. Otherwise it is on while held.
} Binding;

extern const Binding BINDINGS[ACTION_COUNT];

typedef struct Controls {
    bool on[ACTION_COUNT];
    bool pressed[ACTION_COUNT]; ///< Since the poll before.
    float move[2];              ///< To the right and forward, of length up to 1.
    float look[2];              ///< Radians to the left and up, since the poll before.
    float wheel;                ///< Notches away from the player, since the poll before.
    float pointer[2];           ///< Fractions of the window's width and height, from its top left.
    bool has_timeline;          ///< It is open, so the pointer is free.
    bool has_offer;             ///< There is something to use, so the gamepad's X does that.
    bool uses_gamepad;          ///< It was touched more lately than the keyboard.
    SDL_GameController *gamepad;
} Controls;

static inline bool controls_push_stick(const Controls *controls)
{
    return controls->move[0] != 0 || controls->move[1] != 0;
}

/// Takes SDL's events. `seconds` have passed since the poll before.
void controls_poll(Controls *controls, float seconds);

#endif
