// Tests of the playground's input bindings.
#include "playground/controls.h"

#include "support/check.h"

Test(controls, a_gamepad_can_be_plugged_in_used_and_pulled_out)
{
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    CHECK(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    if (SDL_NumJoysticks() > 0)
        cr_skip_test("a real gamepad is plugged in");
    const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                 SDL_CONTROLLER_BUTTON_MAX, 0);
    Controls controls = {0};
    controls_poll(&controls, 0);
    CHECK(controls.gamepad != NULL);
    SDL_Joystick *joystick = SDL_GameControllerGetJoystick(controls.gamepad);

    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTY, -SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX / 20);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_B, 1);
    controls_poll(&controls, 1);
    CHECK_NEAR(controls.move[1], 1, 1e-4);
    CHECK(controls.look[0] == 0 && controls.uses_gamepad && controls.on[ACTION_CROUCH]);

    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_B, 0);
    controls_poll(&controls, 0.1f);
    CHECK(controls.look[0] < 0 && controls.on[ACTION_CROUCH] && !controls.pressed[ACTION_CROUCH]);

    // B slides in a sprint, and X uses what is on offer.
    controls.on[ACTION_SPRINT] = controls.has_offer = true;
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_X, 1);
    controls_poll(&controls, 0.1f);
    CHECK(controls.pressed[ACTION_SLIDE] && controls.pressed[ACTION_USE]);
    CHECK(controls.on[ACTION_CROUCH] && !controls.on[ACTION_WALK]);

    SDL_JoystickDetachVirtual(device);
    controls_poll(&controls, 0.1f);
    CHECK(controls.gamepad == NULL && controls.move[1] == 0);
    SDL_Quit();
}
