// The calls of <amble/interaction.h>.
#include "character/api_movement.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"

static const float FURTHEST_OFFSET = 1000; ///< Metres.
static const float FASTEST_RATE = 100;

enum {
    ENTRY_POINTS = 2 ///< What an interaction may add to its approach.
};

static bool check_clip(const amble_interaction *asked, uint32_t index, const amble_pack *pack,
                       amble_error *error)
{
    const amble_interaction_clip *option = &asked->clips[index];
    if (option->clip >= (uint32_t)pack->clip_count)
        return FAIL(error, "amble_interaction.clips[%u] is clip %u, but the pack has %d clips", index,
                    option->clip, pack->clip_count);
    const char *name = pack_text(pack, pack->clips[option->clip].name);
    if (!(vec3_length(vec3_load(option->offset)) <= FURTHEST_OFFSET) || !isfinite(option->yaw))
        return FAIL(error, "amble_interaction.clips[%u] must have a finite yaw, and an offset within %g m",
                    index, FURTHEST_OFFSET);
    if (pack_additive(pack, (int)option->clip))
        return FAIL(error, "clip \"%.80s\" is additive, and an interaction needs root motion", name);
    Window window;
    return interaction_window(pack, option->clip, asked->window, &window) ||
           FAIL(error, "clip \"%.80s\" has no event \"%.80s\"", name, asked->window);
}

static bool check(const amble_interaction *asked, const Tick *tick, amble_error *error)
{
    if (!asked->clips || asked->clip_count == 0 || asked->clip_count > AMBLE_INTERACTION_MAX_CLIPS)
        return FAIL(error, "amble_interaction needs its size, and from 1 to %d clips",
                    AMBLE_INTERACTION_MAX_CLIPS);
    if (!(asked->rate >= 0 && asked->rate <= FASTEST_RATE))
        return FAIL(error, "amble_interaction.rate is %g, but must be from 0 to %g", asked->rate,
                    FASTEST_RATE);
    if (asked->ending > AMBLE_ENDING_LOOP)
        return FAIL(error, "amble_interaction.ending is %u, which is no AMBLE_ENDING_ value", asked->ending);
    for (uint32_t i = 0; i < asked->clip_count; i++)
        if (!check_clip(asked, i, tick->rig->pack, error))
            return false;
    return goal_check(point_load(asked->position), asked->yaw, asked->body, tick, "an interaction", error);
}

bool amble_character_interact(const amble_context *given, amble_character *character,
                              const amble_interaction *wanted, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_character_interact(given, character, wanted, error));
    amble_context context;
    amble_interaction asked;
    sized_read(&asked, sizeof asked, wanted);
    if (!context_require(&context, given, error))
        return false;
    const Tick tick = tick_of(&context, character);
    PathPlan plan = {0};
    if (!check(&asked, &tick, error) ||
        (asked.approach &&
         !(path_plan_read(&plan, asked.approach, AMBLE_PATH_MAX_POINTS - ENTRY_POINTS, error) &&
           goal_check(plan.points[plan.count - 1], 0, 0, &tick, "an approach's end", error))))
        return false;
    asked.yaw = wrap_angle(asked.yaw);
    Interaction interaction = {.status = AMBLE_INTERACTION_APPROACHING,
                               .ending = asked.ending,
                               .rate = asked.rate == 0 ? 1 : asked.rate,
                               .waits = asked.waits != 0};
    if (!interaction_choose(&interaction, &plan, &asked, &tick))
        return FAIL(error,
                    "the way to each clip's start is blocked: give amble_interaction.approach a path round");
    NOTE_CALL(character, tick.rig->pack, GAME_INTERACT, .path = path_as_given(asked.approach),
              .interaction = asked);
    character->gameplay.interaction = interaction;
    path_begin(&character->gameplay.path, &plan, &tick);
    return true;
}

bool amble_interaction_begin(amble_character *character, amble_error *error)
{
    Interaction *interaction = &character->gameplay.interaction;
    if (interaction->status != AMBLE_INTERACTION_READY)
        return FAIL(error, "no interaction is ready: wait for AMBLE_INTERACTION_READY");
    NOTE_CALL(character, NULL, GAME_BEGIN_INTERACTION);
    interaction->waits = false;
    return true;
}

void amble_interaction_read(const amble_character *character, amble_interaction_state *state)
{
    const Interaction *interaction = &character->gameplay.interaction;
    const bool is_about_to_play = interaction->status == AMBLE_INTERACTION_READY && !interaction->waits;
    const amble_interaction_state ours = {.status = is_about_to_play ? AMBLE_INTERACTION_APPROACHING
                                                                     : interaction->status,
                                          .choice = interaction->choice,
                                          .entry_time = interaction->entry_time};
    sized_write(state, &ours, sizeof ours);
}
