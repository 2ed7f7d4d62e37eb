#include "bot.h"

#include <amble/overlay.h>
#include <amble/traversal.h>

#include <math.h>

/// A part of a script. The bot runs toward a point, and climbs whatever is in the way.
typedef struct Step {
    double until; ///< Seconds after it joined.
    double x;
    double z;
    uint8_t buttons;
    const char *item;
} Step;

static const Step FIRST_PLAYER[] = {
    {0.5, -2, 0, 0, "default"},
    {4.8, -2, 10, 0, "sword"}, // Over the ledge.
    {6.6, -2, 10, BUTTON_ATTACK, "sword"},
    {8, -2, 11.8, 0, "sword"},
    {12, -2, -4, 0, "default"}, // And back.
    {13.5, -14, -4, 0, "default"},
    {14.5, -14, -4, AMBLE_BUTTON_ROLL, "default"},
    {16, -4, -8, BUTTON_AIM, "rifle"},
    {17.5, 0, -8, AMBLE_BUTTON_RAGDOLL, "default"},
    {22, 4, -8, 0, "sword"},
    {24.5, 4, -3.3, 0, "sword"}, // Up to the other.
    {26.3, 4, -3.3, BUTTON_ATTACK, "sword"},
    {INFINITY, -4, -3, 0, "sword"},
};

static const Step SECOND_PLAYER[] = {
    {0.5, 2, 0, 0, "default"},
    {4, 2, 10, 0, "default"},
    {5.5, 14, 10, 0, "default"},
    {6.5, 14, 10, AMBLE_BUTTON_SLIDE, "default"},
    {8.5, 12, -2, 0, "default"},
    {9.5, 12, -2, AMBLE_BUTTON_JUMP, "sword"},
    {11.3, 12, -2, BUTTON_ATTACK, "sword"},
    {25, 4, -2, 0, "sword"}, // Here it is cut down.
    {INFINITY, 8, -2, 0, "sword"},
};

static const double ARRIVED = 0.3; ///< Metres.
static const double SLOWING = 1.5;

static bool faces_ledge(const Client *client, Command command)
{
    const amble_input input = {
        .size = sizeof input,
        .move = {(float)command.stick[0] / STICK_STEPS, (float)command.stick[1] / STICK_STEPS}};
    amble_obstacle obstacle = {.size = sizeof obstacle};
    return amble_traversal_find(&client->game->context, client->own->fighter.character, &input, &obstacle);
}

Command bot_command(const Client *client)
{
    if (!client->own)
        return (Command){0};
    const double time = (double)client->predicted / TICK_RATE;
    const Step *step = client->player == 0 ? FIRST_PLAYER : SECOND_PLAYER;
    while (step->until <= time)
        step++;
    const int32_t item = amble_pack_find_overlay(client->game->pack, step->item);
    Command command = {.view_yaw = (int8_t)(ANGLE_STEPS * sin(time)),
                       .view_pitch = (int8_t)(ANGLE_STEPS * cos(time) / 2),
                       .buttons = step->buttons,
                       .item = (uint8_t)(item < 0 ? 0 : item)};

    const amble_motion motion = motion_of(client->own->fighter.character);
    const double x = step->x - motion.position[0];
    const double z = step->z - motion.position[2];
    if (hypot(x, z) > ARRIVED && !(step->buttons & BUTTON_ATTACK)) {
        command.stick[0] = (int8_t)(STICK_STEPS * x / fmax(hypot(x, z), SLOWING));
        command.stick[1] = (int8_t)(STICK_STEPS * z / fmax(hypot(x, z), SLOWING));
        command.buttons |= faces_ledge(client, command) ? AMBLE_BUTTON_JUMP : 0;
    }
    return command;
}
