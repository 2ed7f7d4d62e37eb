#include "playground/controls.h"

#include "math/vector.h"

#include <string.h>

static const float MOUSE_TURN = 0.15f * DEGREES; ///< For each pixel.
static const float STICK_TURN = 160 * DEGREES;   ///< A second.
static const float DEAD_ZONE = 0.15f;

#define KEY(name) SDL_SCANCODE_##name
#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name

const Binding BINDINGS[ACTION_COUNT] = {
    [ACTION_MOVE] = {"Move", false, "WASD", KEY(UNKNOWN), "Left stick", BUTTON(INVALID)},
    [ACTION_LOOK] = {"Look (click first)", false, "Mouse", KEY(UNKNOWN), "Right stick", BUTTON(INVALID)},
    [ACTION_SPRINT] = {"Sprint", false, "Shift", KEY(LSHIFT), "RT", BUTTON(INVALID)},
    [ACTION_WALK] = {"Walk", true, "X", KEY(X), "X", BUTTON(X)},
    [ACTION_JUMP] = {"Jump", false, "Space", KEY(SPACE), "A", BUTTON(A)},
    [ACTION_CROUCH] = {"Crouch", true, "C", KEY(C), "B", BUTTON(B)},
    [ACTION_STRAFE] = {"Strafe", true, "F", KEY(F), "LB", BUTTON(LEFTSHOULDER)},
    [ACTION_AIM] = {"Aim", false, "Right click", KEY(UNKNOWN), "LT", BUTTON(INVALID)},
    [ACTION_ZOOM] = {"Camera distance", false, "Wheel", KEY(UNKNOWN), NULL, BUTTON(INVALID)},
    [ACTION_FIRST_PERSON] = {"First person", true, "V", KEY(V), "R3", BUTTON(RIGHTSTICK)},
    [ACTION_SHOULDER] = {"Left shoulder", true, "Q", KEY(Q), "RB", BUTTON(RIGHTSHOULDER)},
    [ACTION_NEXT_STATION] = {"Next obstacle", false, "Tab", KEY(TAB), "Y", BUTTON(Y)},
    [ACTION_RESTART] = {"Restart", false, "R", KEY(R), "Back", BUTTON(BACK)},
    [ACTION_PAUSE] = {"Pause", true, "P", KEY(P), "Start", BUTTON(START)},
    [ACTION_STEP] = {"Single step", false, "N", KEY(N), "Right", BUTTON(DPAD_RIGHT)},
    [ACTION_SLOW_MOTION] = {"Slow motion", true, "T", KEY(T), "Down", BUTTON(DPAD_DOWN)},
    [ACTION_SKELETON] = {"Skeleton", true, "1", KEY(1), NULL, BUTTON(INVALID)},
    [ACTION_CAPSULE] = {"Capsule", true, "2", KEY(2), NULL, BUTTON(INVALID)},
    [ACTION_TRAJECTORY] = {"Trajectory", true, "3", KEY(3), NULL, BUTTON(INVALID)},
    [ACTION_FEET] = {"Foot locks", true, "4", KEY(4), NULL, BUTTON(INVALID)},
    [ACTION_FOOTPRINTS] = {"Footprints", true, "5", KEY(5), NULL, BUTTON(INVALID)},
    [ACTION_CLIPS] = {"Clips", true, "6", KEY(6), NULL, BUTTON(INVALID)},
    [ACTION_NEXT_CONTROLLER] = {"Next controller", false, "M", KEY(M), NULL, BUTTON(INVALID)},
    [ACTION_NO_MATCHING] = {"No distance match", true, "F1", KEY(F1), NULL, BUTTON(INVALID)},
    [ACTION_NO_ORIENTATION] = {"No orientation warp", true, "F2", KEY(F2), NULL, BUTTON(INVALID)},
    [ACTION_NO_STRIDE] = {"No stride warp", true, "F3", KEY(F3), NULL, BUTTON(INVALID)},
    [ACTION_HELP] = {"Controls", true, "H", KEY(H), "Up", BUTTON(DPAD_UP)},
    [ACTION_QUIT] = {"Free mouse, quit", false, "Esc", KEY(ESCAPE), NULL, BUTTON(INVALID)},
};

static void change(Controls *controls, Action action, bool down)
{
    controls->pressed[action] |= down;
    controls->on[action] = BINDINGS[action].toggles ? controls->on[action] != down : down;
}

static void take_key(Controls *controls, const SDL_KeyboardEvent *event)
{
    const bool down = event->type == SDL_KEYDOWN;
    controls->uses_gamepad = false;
    if (down && event->keysym.scancode == KEY(ESCAPE) && SDL_GetRelativeMouseMode()) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
        return;
    }
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const bool bound =
            BINDINGS[action].key != KEY(UNKNOWN) && BINDINGS[action].key == event->keysym.scancode;
        if (bound && (!event->repeat || action == ACTION_STEP))
            change(controls, action, down);
    }
}

static void take_gamepad(Controls *controls, const SDL_Event *event)
{
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        const float value = (float)event->caxis.value / SDL_JOYSTICK_AXIS_MAX;
        controls->uses_gamepad |= fabsf(value) > 0.5f;
        if (event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT)
            change(controls, ACTION_AIM, value > 0.5f);
        if (event->caxis.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT)
            change(controls, ACTION_SPRINT, value > 0.5f);
        return;
    }
    controls->uses_gamepad = true;
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (BINDINGS[action].button == event->cbutton.button)
            change(controls, action, event->type == SDL_CONTROLLERBUTTONDOWN);
}

static void choose_gamepad(Controls *controls)
{
    if (controls->gamepad && SDL_GameControllerGetAttached(controls->gamepad))
        return;
    if (controls->gamepad)
        SDL_GameControllerClose(controls->gamepad);
    controls->gamepad = NULL;
    for (int i = 0; i < SDL_NumJoysticks() && !controls->gamepad; i++)
        controls->gamepad = SDL_GameControllerOpen(i);
}

static void take_event(Controls *controls, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        controls->pressed[ACTION_QUIT] = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(controls, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        SDL_SetRelativeMouseMode(SDL_TRUE);
        if (event->button.button == SDL_BUTTON_RIGHT)
            change(controls, ACTION_AIM, event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        if (SDL_GetRelativeMouseMode()) {
            controls->look[0] -= MOUSE_TURN * (float)event->motion.xrel;
            controls->look[1] -= MOUSE_TURN * (float)event->motion.yrel;
        }
        break;
    case SDL_MOUSEWHEEL:
        controls->wheel += (float)event->wheel.y;
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        choose_gamepad(controls);
        break;
    case SDL_CONTROLLERAXISMOTION:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        take_gamepad(controls, event);
        break;
    default:
        break;
    }
}

/// A stick together with four keys: x is to the right, and y is forward.
static Vec3 read_stick(const Controls *controls, SDL_GameControllerAxis across, const SDL_Scancode keys[4])
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    Vec3 push = {(float)(down[keys[3]] - down[keys[1]]), (float)(down[keys[0]] - down[keys[2]]), 0};
    if (controls->gamepad) {
        const Vec3 stick = {(float)SDL_GameControllerGetAxis(controls->gamepad, across),
                            -(float)SDL_GameControllerGetAxis(controls->gamepad, across + 1), 0};
        const float length = ramp(vec3_length(stick) / SDL_JOYSTICK_AXIS_MAX, DEAD_ZONE, 1);
        push = vec3_add_scaled(push, vec3_direction(stick, VEC3_ZERO), length);
    }
    return vec3_limit(push, 1);
}

void controls_poll(Controls *controls, float seconds)
{
    static const SDL_Scancode MOVE_KEYS[] = {KEY(W), KEY(A), KEY(S), KEY(D)};
    static const SDL_Scancode LOOK_KEYS[] = {KEY(UP), KEY(LEFT), KEY(DOWN), KEY(RIGHT)};
    memset(controls->pressed, 0, sizeof controls->pressed);
    memset(controls->look, 0, sizeof controls->look);
    controls->wheel = 0;
    SDL_Event event;
    while (SDL_PollEvent(&event))
        take_event(controls, &event);
    const Vec3 move = read_stick(controls, SDL_CONTROLLER_AXIS_LEFTX, MOVE_KEYS);
    const Vec3 look = read_stick(controls, SDL_CONTROLLER_AXIS_RIGHTX, LOOK_KEYS);
    controls->move[0] = move.x;
    controls->move[1] = move.y;
    controls->look[0] -= look.x * STICK_TURN * seconds;
    controls->look[1] += look.y * STICK_TURN * seconds;
}
