#include "core/analysis/clip_name.h"

#include "base/memory.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

Test(clip_name, words_are_found_however_they_are_spelt_and_parted)
{
    const struct {
        const char *text;
        ClipName says;
    } cases[] = {
        {"Walk", {.says = SAYS_WALK}},
        {"run_fwd", {SAYS_RUN, .forward = 1}},
        {"Strafe Left", {SAYS_STRAFE, .left = 1}},
        {"Idle_Loop", {.says = SAYS_IDLE | SAYS_LOOP}},
        {"Locomotion--Run_N", {SAYS_RUN, .forward = 1}},
        {"walkforward", {SAYS_WALK, .forward = 1}},
        {"Armature|Run", {.says = SAYS_RUN}},
        {"Walker|Idle", {.says = SAYS_IDLE}},
        {"RUNNING", {.says = SAYS_RUN}},
        {"strafing_right", {SAYS_STRAFE, .left = -1}},
        {"CrouchedWalkBwd", {SAYS_CROUCH | SAYS_WALK, .forward = -1}},
        {"MFJogBL", {SAYS_JOG, .left = 1, .forward = -1}},
        {"TurnRight90", {SAYS_TURN, .left = -1, .degrees = 90}},
        {"Idle to Sprint 02", {.says = SAYS_IDLE | SAYS_TO | SAYS_SPRINT}},
        {"Walk_Formal_Loop", {SAYS_WALK | SAYS_LOOP, .unknown_words = 1}},
        {"Rifle Run", {.says = SAYS_ITEM | SAYS_RUN}},
        {"Sword_Attack_RM", {SAYS_ITEM | SAYS_GESTURE, .other = "attack"}},
        {"Swim_Fwd_Loop", {SAYS_ACTIVITY | SAYS_LOOP, .forward = 1, .other = "swim"}},
        // A known word inside another is not that word.
        {"Drunk", {.unknown_words = 1}},
        {"Rune", {.unknown_words = 1}},
        {"Standard", {0}},
        {"歩く", {.unknown_words = 1}},
        {"", {0}},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const ClipName got = clip_name_read(cases[i].text);
        const ClipName *want = &cases[i].says;
        cr_expect(got.says == want->says && got.left == want->left && got.forward == want->forward &&
                      got.degrees == want->degrees && got.unknown_words == want->unknown_words &&
                      strcmp(got.other, want->other) == 0,
                  "\"%s\" says %#x, left %g, forward %g, %g degrees, \"%s\" and %d unknown words",
                  cases[i].text, got.says, got.left, got.forward, got.degrees, got.other, got.unknown_words);
    }
}

Test(clip_name, an_exporters_name_is_generic_and_a_persons_is_not)
{
    const char *const generic[] = {"mixamo.com", "Take 001", "Armature|mixamo.com|Layer0",
                                   "ArmatureAction.002", ""};
    const char *const given[] = {"Walk", "Take Cover", "Armature|Run", "Survey"};
    for (int i = 0; i < COUNT_OF(generic); i++)
        cr_expect(clip_name_is_generic(generic[i]), "%s", generic[i]);
    for (int i = 0; i < COUNT_OF(given); i++)
        cr_expect(!clip_name_is_generic(given[i]), "%s", given[i]);
}

Test(clip_name, any_bytes_before_a_word_leave_it_to_be_read)
{
    Random random = {14};
    for (int i = 0; i < 2000; i++) {
        char text[80] = "";
        const int length = random_below(&random, 70);
        for (int k = 0; k < length; k++)
            text[k] =
                (char)(i % 2 ? 1 + random_below(&random, 255) : "runwalkhit"[random_below(&random, 10)]);
        snprintf(text + length, sizeof text - (size_t)length, " Sprint");
        const ClipName name = clip_name_read(text);
        CHECK(name.says & SAYS_SPRINT && memchr(name.other, 0, sizeof name.other));
    }
}
