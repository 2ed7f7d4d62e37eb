// Actions with something in hand: an item's own clips, and stowing it only for a hand that is needed.
#include "actions/action_helpers.h"
#include "base/memory.h"
#include "core/support/text.h"
#include "pack/pack_edit.h"

#include <amble/overlay.h>
#include <string.h>

typedef struct Move {
    const char *role;
    uint32_t button;
    uint32_t mode;
    float height; ///< Of the obstacle; 0 for none.
    float depth;
} Move;

static const Move ROLL = {"roll", AMBLE_BUTTON_ROLL, .mode = AMBLE_MODE_ROLL};
static const Move GET_UP = {"getup.front", AMBLE_BUTTON_RAGDOLL, .mode = AMBLE_MODE_GETUP};
static const Move MANTLE = {"traverse.mantle", AMBLE_BUTTON_JUMP, AMBLE_MODE_TRAVERSE, 1.6f, 3};
static const Move STEP_UP = {"traverse.mantle", AMBLE_BUTTON_JUMP, AMBLE_MODE_TRAVERSE, 0.55f, 3};
static const Move VAULT = {"traverse.vault", AMBLE_BUTTON_JUMP, AMBLE_MODE_TRAVERSE, 1.15f, 0.3f};
static const Move HURDLE = {"traverse.hurdle", AMBLE_BUTTON_JUMP, AMBLE_MODE_TRAVERSE, 0.6f, 0.3f};

typedef struct Result {
    int clip;
    float presence; ///< Of the item, as the action ends.
    float seconds;
} Result;

static Result perform(Actor *actor, Move move, const char *overlay)
{
    TestWorld world;
    const TestBox box = block(move.height, move.depth);
    begin(actor, &world, &box, move.height > 0, (TestWorldOptions){.start.z = -2});
    actor_take(actor, overlay);
    actor_push(actor, 0, move.height > 0);
    actor_hold(actor, 1.05f);
    actor->input.buttons = move.button;
    actor_hold(actor, move.mode == AMBLE_MODE_GETUP ? 2 : 0.05f);
    actor->input.buttons = 0;
    actor_hold(actor, 0.05f);
    Result result = {NO_CLIP, 0, 0};
    for (; actor->motion.mode == move.mode; actor_tick(actor)) {
        amble_held held = {.size = sizeof held};
        amble_character_held(actor->character, &held);
        result = (Result){(int)actor_playing(actor).clip, held.presence, result.seconds + actor->context.dt};
    }
    cr_assert_neq(result.clip, NO_CLIP, "no %s with %s", move.role, overlay);
    test_world_close(&world);
    actor->world = NULL;
    return result;
}

/// Gives an item a copy of a clip.
static int give_own_clip(Arena *arena, amble_pack *pack, const char *role, int original)
{
    Clip *clips = ARENA_ARRAY(arena, Clip, pack->clip_count + 1);
    memcpy(clips, pack->clips, sizeof *clips * (size_t)pack->clip_count);
    clips[pack->clip_count] = clips[original];
    pack->clips = clips;
    edit_add_role(arena, pack, role, "roll");
    ((ClipRole *)pack->roles)[pack->role_count - 1].clip = (uint32_t)pack->clip_count;
    return pack->clip_count++;
}

Test(item_actions, an_item_is_stowed_only_for_a_hand_that_the_action_needs)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    CHECK(perform(&actor, HURDLE, "rifle").presence == 1);
    CHECK(perform(&actor, STEP_UP, "box").presence == 1);
    CHECK(perform(&actor, MANTLE, "torch").presence == 0);
    CHECK(perform(&actor, ROLL, "pistol").presence == 0);
    CHECK(perform(&actor, GET_UP, "pistol").presence == 0);
    CHECK(perform(&actor, VAULT, "rifle").presence == 0);

    // A vault is on one hand, so it takes whichever is free.
    const Result left = perform(&actor, VAULT, "torch");
    const Result right = perform(&actor, VAULT, "pistol");
    CHECK(left.presence == 1 && right.presence == 1 && left.clip != right.clip);
    actor_close(&actor);
}

Test(item_actions, an_items_own_clip_plays_for_that_item_alone)
{
    const Move moves[] = {ROLL, GET_UP, MANTLE, VAULT, HURDLE};
    Arena arena = {0};
    Actor plain;
    actor_open(&plain, NULL, AMBLE_CONTROLLER_DISTANCE);
    amble_pack *pack = starter_pack_load();
    int own[COUNT_OF(moves)];
    for (int i = 0; i < COUNT_OF(moves); i++)
        own[i] = give_own_clip(&arena, pack, arena_format(&arena, "torch:%s", moves[i].role),
                               perform(&plain, moves[i], "torch").clip);
    Actor actor;
    actor_open(&actor, pack, AMBLE_CONTROLLER_DISTANCE);
    for (int i = 0; i < COUNT_OF(moves); i++) {
        const Result result = perform(&actor, moves[i], "torch");
        CHECK(result.clip == own[i] && (result.presence == 1) == (moves[i].height != MANTLE.height));
        CHECK(perform(&actor, moves[i], "bow").clip == perform(&plain, moves[i], "bow").clip);
    }
    CHECK(perform(&actor, STEP_UP, "torch").clip < own[0]); // Its own mantle is a metre too high for this.
    actor_close(&actor);
    actor_close(&plain);
    arena_free(&arena);
}

Test(item_actions, a_get_up_gives_back_the_stick_where_its_clip_says)
{
    for (int i = 1; i <= 2; i++) {
        Arena arena = {0};
        Actor actor;
        amble_pack *pack = starter_pack_load();
        edit_set_event(&arena, pack, clip_with_role(pack, GET_UP.role), "getup.release", 0.6f * (float)i, 0);
        actor_open(&actor, pack, AMBLE_CONTROLLER_MATCHING);
        CHECK_NEAR(perform(&actor, GET_UP, "default").seconds, 0.6 * i, 0.06);
        actor_close(&actor);
        arena_free(&arena);
    }
}
