// Gameplay state lies apart from cosmetic state, and owes nothing to it.
#include "replay/scenario_run.h"
#include "support/check.h"

#include <amble/montage.h>

#include <string.h>

/// Stairs, a ramp, a turntable, a mantle, a roll and a montage with root motion.
Test(gameplay_state, is_the_same_to_the_byte_at_every_lod)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        ScenarioRun runs[AMBLE_DETAIL_NONE + 1];
        for (uint32_t level = 0; level <= AMBLE_DETAIL_NONE; level++) {
            scenario_run_open(&runs[level], "obstacles", controller);
            amble_character_set_detail(runs[level].simulation.character, level);
        }
        const Simulation *full = &runs[0].simulation;
        const size_t size = full->archetype->list.gameplay_end - offsetof(amble_character, gameplay);
        const amble_montage montage = {.size = sizeof montage,
                                       .clip = (uint32_t)pack_clip_for_role(full->pack, "stand.turn.left_90"),
                                       .rate = 3,
                                       .root_motion = 1};
        uint32_t modes = 0;
        for (int tick = 0; tick < 720; tick++) {
            for (ScenarioRun *run = runs; run <= &runs[AMBLE_DETAIL_NONE]; run++) {
                if (tick == 225)
                    CHECK(amble_montage_play(run->simulation.archetype, run->simulation.character, &montage,
                                             NULL));
                scenario_run_play(run, 1);
                cr_assert(memcmp(&run->simulation.character->gameplay, &full->character->gameplay, size) == 0,
                          "controller %u, level %d, tick %d", controller, (int)(run - runs), tick);
            }
            modes |= 1u << full->character->gameplay.action.mode;
        }
        CHECK((modes >> AMBLE_MODE_TRAVERSE & 1) && (modes >> AMBLE_MODE_ROLL & 1));
        for (uint32_t level = 0; level <= AMBLE_DETAIL_NONE; level++)
            scenario_run_close(&runs[level]);
    }
}
