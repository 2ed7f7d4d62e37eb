// A sword fight as a server would run it, with no bones. A three-hit combo chases a target that backs away,
// the fighter is struck in mid-swing and flinches, and the target dies.
// Usage: combo PACK
#include "game.h"

#include <amble/montage.h>
#include <amble/overlay.h>
#include <math.h>
#include <string.h>

static const char *const CUTS[] = {"first", "second", "third"}; // Sections of the clip "sword.combo".
static const double STRIKING_DISTANCE = 1.1;                    // Metres.
static const double BODY_RADIUS = 0.45;

typedef struct Fight {
    Game game; // Its character is the fighter.
    amble_character *target;
    amble_socket tip;
    int cut; // The latest that has been asked for.
    int hits;
    bool may_hit; // The cut's `hit` window has opened, and it has yet to land.
    bool is_dead; // The target's death has played to its end.
    double last_tip[3];
} Fight;

static void play(Fight *fight, amble_character *character, const char *clip, amble_montage montage)
{
    montage.size = sizeof montage;
    montage.clip = (uint32_t)amble_pack_find_clip(fight->game.pack, clip);
    game_require(&fight->game,
                 amble_montage_play(fight->game.archetype, character, &montage, &fight->game.error));
}

static amble_motion motion_of(const amble_character *character)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(character, &motion);
    return motion;
}

// Each tick's warp replaces the last, so the step ends within reach of wherever the target has got to.
static void chase(Fight *fight)
{
    Game *game = &fight->game;
    if (!amble_montage_in_window(game->archetype, game->character, AMBLE_SLOT_FULL_BODY, "approach"))
        return;
    const amble_motion own = motion_of(game->character);
    const amble_motion target = motion_of(fight->target);
    const double yaw = atan2(target.position[0] - own.position[0], target.position[2] - own.position[2]);
    const amble_warp warp = {.size = sizeof warp,
                             .window = "approach",
                             .position = {target.position[0] - STRIKING_DISTANCE * sin(yaw), 0,
                                          target.position[2] - STRIKING_DISTANCE * cos(yaw)},
                             .yaw = (float)yaw,
                             .turns = 1};
    game_require(game, amble_montage_warp(&game->context, game->character, &warp, &game->error));
}

// The tip is fast, so this tests the whole way that it has come in the tick against the target's axis.
static bool blade_touches(Fight *fight)
{
    Game *game = &fight->game;
    amble_socket_pose tip = {.size = sizeof tip};
    game_require(game,
                 amble_character_socket(&game->context, game->character, &fight->tip, &tip, &game->error));
    const amble_motion target = motion_of(fight->target);
    bool touches = false;
    for (int step = 1; step <= 4; step++) {
        const double x = fight->last_tip[0] + (tip.position[0] - fight->last_tip[0]) * step / 4;
        const double z = fight->last_tip[2] + (tip.position[2] - fight->last_tip[2]) * step / 4;
        touches |= hypot(x - target.position[0], z - target.position[2]) < BODY_RADIUS;
    }
    memcpy(fight->last_tip, tip.position, sizeof tip.position);
    return touches;
}

static void land_hit(Fight *fight)
{
    fight->may_hit = false;
    printf("Hit %d lands.\n", ++fight->hits);
    if (fight->hits < 3) // An additive clip goes over whatever else plays.
        play(fight, fight->target, "flinch.front",
             (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = 0.03f});
    else
        play(fight, fight->target, "death",
             (amble_montage){.blend_in = 0.1f, .root_motion = 1, .ending = AMBLE_ENDING_HOLD});
    if (fight->hits == 1) // The target hits back, and the combo goes on under the flinch.
        play(fight, fight->game.character, "flinch.left",
             (amble_montage){.slot = AMBLE_SLOT_LAYER, .blend_in = 0.03f});
}

static void answer_events(Fight *fight)
{
    Game *game = &fight->game;
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(game->archetype, game->character, i, &event); i++) {
        if (event.kind == AMBLE_EVENT_CLIP && strcmp(event.name, "hit") == 0)
            fight->may_hit = true;
        // A game would wait for the button here. With none, the cut's own recovery follows.
        if (event.kind == AMBLE_EVENT_CLIP && strcmp(event.name, "cancel") == 0 && fight->cut < 2) {
            game_require(game, amble_montage_queue(game->archetype, game->character, AMBLE_SLOT_FULL_BODY,
                                                   CUTS[fight->cut], CUTS[fight->cut + 1],
                                                   AMBLE_ENDING_DEFAULT, &game->error));
            fight->cut++;
        }
    }
    for (uint32_t i = 0; amble_character_event(game->archetype, fight->target, i, &event); i++)
        fight->is_dead |= event.kind == AMBLE_EVENT_MONTAGE_FINISHED && strcmp(event.name, "death") == 0;
}

int main(int argc, char **argv)
{
    Fight fight = {.tip.size = sizeof(amble_socket)};
    Game *game = &fight.game;
    game_open(game, argc, argv, AMBLE_CONTROLLER_DISTANCE);
    const int32_t sword = amble_pack_find_overlay(game->pack, "sword");
    if (sword < 0 || !amble_pack_socket(game->pack, (uint32_t)amble_pack_find_socket(game->pack, "sword.tip"),
                                        &fight.tip)) {
        fputs("This example wants the starter set's sword.\n", stderr);
        game_close(game);
        return 1;
    }
    fight.target =
        amble_character_create(game->archetype, &(amble_placement){{0.5, 0, 2}, 3.14f}, &game->error);
    game_require(game, fight.target);
    amble_character_set_detail(game->character, AMBLE_DETAIL_NONE);
    amble_character_set_detail(fight.target, AMBLE_DETAIL_NONE);

    const amble_input input = {.size = sizeof input, .overlay = (uint32_t)sword};
    const amble_input retreat = {.size = sizeof retreat,
                                 .move = {0.3f, 0.4f},
                                 .view_yaw = 3.14f,
                                 .gait = AMBLE_GAIT_WALK,
                                 .facing = AMBLE_FACING_VIEW};
    play(&fight, game->character, "sword.combo", (amble_montage){.root_motion = 1, .section = CUTS[0]});
    for (int tick = 0; tick < 600 && !fight.is_dead; tick++) {
        chase(&fight);
        amble_tick(&game->context, game->character, &input, NULL);
        amble_tick(&game->context, fight.target, &retreat, NULL);
        answer_events(&fight);
        const bool is_sharp =
            amble_montage_in_window(game->archetype, game->character, AMBLE_SLOT_FULL_BODY, "hit");
        if (blade_touches(&fight) && is_sharp && fight.may_hit)
            land_hit(&fight);
    }
    printf("After %d hits, the target is %s.\n", fight.hits, fight.is_dead ? "dead" : "alive");
    amble_character_destroy(game->archetype, fight.target);
    game_close(game);
    return !fight.is_dead;
}
