#include "playground/controls.h"

#include "math/vector.h"

#include <string.h>

static const float MOUSE_TURN = 0.15f * DEGREES; ///< For each pixel.
static const float STICK_TURN = 160 * DEGREES;   ///< A second.
static const float DEAD_ZONE = 0.15f;

#define KEY(name) SDL_SCANCODE_##name
#define BUTTON(name) SDL_CONTROLLER_BUTTON_##name

const Binding BINDINGS[ACTION_COUNT] = {
    [ACTION_MOVE] = {"Move", "WASD", "Left stick", KEY(UNKNOWN), BUTTON(INVALID), false},
    [ACTION_LOOK] = {"Look (click first)", "Mouse", "Right stick", KEY(UNKNOWN), BUTTON(INVALID), false},
    [ACTION_SPRINT] = {"Sprint", "Shift", "RT", KEY(LSHIFT), BUTTON(INVALID), false},
    [ACTION_WALK] = {"Walk", "X", "X", KEY(X), BUTTON(X), true},
    [ACTION_JUMP] = {"Jump, climb", "Space", "A", KEY(SPACE), BUTTON(A), false},
    [ACTION_ROLL] = {"Roll", "E", NULL, KEY(E), BUTTON(INVALID), false},
    [ACTION_SLIDE] = {"Slide, from a run", "Ctrl", "RT + B", KEY(LCTRL), BUTTON(INVALID), false},
    [ACTION_CROUCH] = {"Crouch", "C", "B", KEY(C), BUTTON(B), true},
    [ACTION_RAGDOLL] = {"Ragdoll", "G", "L3", KEY(G), BUTTON(LEFTSTICK), true},
    [ACTION_STRAFE] = {"Strafe", "F", "LB", KEY(F), BUTTON(LEFTSHOULDER), true},
    [ACTION_NEXT_OVERLAY] = {"Next, last overlay", "O, I", "Left", KEY(O), BUTTON(DPAD_LEFT), false},
    [ACTION_USE] = {"Use what is near", "Z", "X", KEY(Z), BUTTON(INVALID), false},
    [ACTION_GO_TO] = {"Click or drag to go", "Y", NULL, KEY(Y), BUTTON(INVALID), true},
    [ACTION_GAZE] = {"Look this way", "\\", NULL, KEY(BACKSLASH), BUTTON(INVALID), true},
    [ACTION_AIM] = {"Aim", "Right click", "LT", KEY(UNKNOWN), BUTTON(INVALID), false},
    [ACTION_ATTACK] = {"Attack", "J", NULL, KEY(J), BUTTON(INVALID), false},
    [ACTION_FLINCH] = {"Play a flinch", "L", NULL, KEY(L), BUTTON(INVALID), false},
    [ACTION_HIT] = {"Take a hit", ";", NULL, KEY(SEMICOLON), BUTTON(INVALID), false},
    [ACTION_KNOCK] = {"Be knocked back", "'", NULL, KEY(APOSTROPHE), BUTTON(INVALID), false},
    [ACTION_POWER] = {"Powered ragdoll", "/", NULL, KEY(SLASH), BUTTON(INVALID), false},
    [ACTION_DIE] = {"Die, come back", "U", NULL, KEY(U), BUTTON(INVALID), false},
    [ACTION_ZOOM] = {"Camera distance", "Wheel", NULL, KEY(UNKNOWN), BUTTON(INVALID), false},
    [ACTION_FIRST_PERSON] = {"First person", "V", "R3", KEY(V), BUTTON(RIGHTSTICK), true},
    [ACTION_SHOULDER] = {"Left shoulder", "Q", "RB", KEY(Q), BUTTON(RIGHTSHOULDER), true},
    [ACTION_NEXT_STATION] = {"Next station", "Tab", "Y", KEY(TAB), BUTTON(Y), false},
    [ACTION_RESTART] = {"Restart", "R", "Back", KEY(R), BUTTON(BACK), false},
    [ACTION_PAUSE] = {"Pause", "P", "Start", KEY(P), BUTTON(START), true},
    [ACTION_STEP] = {"Single step", "N", "Right", KEY(N), BUTTON(DPAD_RIGHT), false},
    [ACTION_TIMELINE] = {"Timeline", "B", NULL, KEY(B), BUTTON(INVALID), false},
    [ACTION_SLOW_MOTION] = {"Slow motion", "T", "Down", KEY(T), BUTTON(DPAD_DOWN), true},
    [ACTION_SKELETON] = {"Skeleton", "1", NULL, KEY(1), BUTTON(INVALID), true},
    [ACTION_CAPSULE] = {"Capsule", "2", NULL, KEY(2), BUTTON(INVALID), true},
    [ACTION_TRAJECTORY] = {"Trajectory", "3", NULL, KEY(3), BUTTON(INVALID), true},
    [ACTION_FEET] = {"Feet, balance", "4", NULL, KEY(4), BUTTON(INVALID), true},
    [ACTION_FOOTPRINTS] = {"Footprints", "5", NULL, KEY(5), BUTTON(INVALID), true},
    [ACTION_CLIPS] = {"Clips", "6", NULL, KEY(6), BUTTON(INVALID), true},
    [ACTION_SEARCH] = {"Search", "7", NULL, KEY(7), BUTTON(INVALID), true},
    [ACTION_SETTINGS] = {"Settings", "8", NULL, KEY(8), BUTTON(INVALID), true},
    [ACTION_LAYERS] = {"Layer weights", "9", NULL, KEY(9), BUTTON(INVALID), true},
    [ACTION_TARGETS] = {"IK, springs", "0", NULL, KEY(0), BUTTON(INVALID), true},
    [ACTION_NEXT_CONTROLLER] = {"Next controller", "M", NULL, KEY(M), BUTTON(INVALID), false},
    [ACTION_CROWD] = {"Crowd", "K", NULL, KEY(K), BUTTON(INVALID), true},
    [ACTION_NO_MATCHING] = {"No distance match", "F1", NULL, KEY(F1), BUTTON(INVALID), true},
    [ACTION_NO_ORIENTATION] = {"No hip warp", "F2", NULL, KEY(F2), BUTTON(INVALID), true},
    [ACTION_NO_STRIDE] = {"No stride warp", "F3", NULL, KEY(F3), BUTTON(INVALID), true},
    [ACTION_HELP] = {"Controls", "H", "Up", KEY(H), BUTTON(DPAD_UP), true},
    [ACTION_QUIT] = {"Free mouse, quit", "Esc", NULL, KEY(ESCAPE), BUTTON(INVALID), false},
    [ACTION_POINT] = {.key = KEY(UNKNOWN), .button = BUTTON(INVALID)},
    [ACTION_LAST_SETTING] = {.key = KEY(PAGEUP), .button = BUTTON(INVALID)},
    [ACTION_NEXT_SETTING] = {.key = KEY(PAGEDOWN), .button = BUTTON(INVALID)},
    [ACTION_LESS] = {.key = KEY(MINUS), .button = BUTTON(INVALID)},
    [ACTION_MORE] = {.key = KEY(EQUALS), .button = BUTTON(INVALID)},
    [ACTION_LAST_GROUP] = {.key = KEY(LEFTBRACKET), .button = BUTTON(INVALID)},
    [ACTION_NEXT_GROUP] = {.key = KEY(RIGHTBRACKET), .button = BUTTON(INVALID)},
    [ACTION_RESET] = {.key = KEY(BACKSPACE), .button = BUTTON(INVALID)},
    [ACTION_SAVE] = {.key = KEY(RETURN), .button = BUTTON(INVALID)},
    [ACTION_LAST_OVERLAY] = {.key = KEY(I), .button = BUTTON(INVALID)},
    [ACTION_EARLIER] = {.key = KEY(COMMA), .button = BUTTON(INVALID)},
    [ACTION_LATER] = {.key = KEY(PERIOD), .button = BUTTON(INVALID)},
    [ACTION_LAST_STATE] = {.key = KEY(HOME), .button = BUTTON(INVALID)},
    [ACTION_NEXT_STATE] = {.key = KEY(END), .button = BUTTON(INVALID)},
};

static void change(Controls *controls, InputAction action, bool down)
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
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        const bool bound =
            BINDINGS[action].key != KEY(UNKNOWN) && BINDINGS[action].key == event->keysym.scancode;
        if (bound && (!event->repeat || action == ACTION_STEP || action >= ACTION_EARLIER ||
                      (action >= ACTION_LAST_SETTING && action <= ACTION_MORE)))
            change(controls, action, down);
    }
}

/// Every button is taken, so two have a second meaning.
static InputAction in_context(const Controls *controls, InputAction action)
{
    if (action == ACTION_CROUCH && controls->on[ACTION_SPRINT])
        return ACTION_SLIDE;
    return action == ACTION_WALK && controls->has_offer ? ACTION_USE : action;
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
    for (InputAction action = 0; action < ACTION_COUNT; action++) {
        if (BINDINGS[action].button != event->cbutton.button)
            continue;
        const InputAction meant = in_context(controls, action);
        if (meant == action)
            change(controls, action, event->type == SDL_CONTROLLERBUTTONDOWN);
        else // Only a press, since the button may come up in another context.
            controls->pressed[meant] |= event->type == SDL_CONTROLLERBUTTONDOWN;
    }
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

static void take_pointer(Controls *controls, const SDL_MouseMotionEvent *event)
{
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(SDL_GetWindowFromID(event->windowID), &width, &height);
    controls->pointer[0] = (float)event->x / (float)int_max(width, 1);
    controls->pointer[1] = (float)event->y / (float)int_max(height, 1);
}

static bool needs_pointer(const Controls *controls)
{
    return controls->on[ACTION_SETTINGS] || controls->on[ACTION_GO_TO] || controls->has_timeline;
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
        SDL_SetRelativeMouseMode(needs_pointer(controls) ? SDL_FALSE : SDL_TRUE);
        if (event->button.button == SDL_BUTTON_LEFT)
            change(controls, ACTION_POINT, event->type == SDL_MOUSEBUTTONDOWN);
        if (event->button.button == SDL_BUTTON_RIGHT)
            change(controls, ACTION_AIM, event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        take_pointer(controls, &event->motion);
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
    if (controls->pressed[ACTION_SETTINGS] || controls->pressed[ACTION_TIMELINE] ||
        controls->pressed[ACTION_GO_TO])
        SDL_SetRelativeMouseMode(SDL_FALSE);
    const Vec3 move = read_stick(controls, SDL_CONTROLLER_AXIS_LEFTX, MOVE_KEYS);
    const Vec3 look = read_stick(controls, SDL_CONTROLLER_AXIS_RIGHTX, LOOK_KEYS);
    controls->move[0] = move.x;
    controls->move[1] = move.y;
    controls->look[0] -= look.x * STICK_TURN * seconds;
    controls->look[1] += look.y * STICK_TURN * seconds;
}
