#include "locomotion/weight.h"

#define FIELD(name) offsetof(WeightSettings, name)

static const Setting SETTINGS[] = {
    {"weight.amount", FIELD(amount), 1, 0, 2, "",
     "Scales the body's weight: 0 shows the clips on the capsule, 1 is a person, 2 is exaggerated."},
    {"weight.lag", FIELD(lag), 0.2f, 0, 0.5f, "s",
     "How far the body runs behind the capsule, within root.limit. More softens starts, stops and turns."},
    {"weight.brace", FIELD(brace), 1, 0, 2, "",
     "How far the feet are thrown out, and the hips sink, to brake, drive off and turn."},
    {"weight.landing", FIELD(landing), 1, 0, 2, "", "How deeply a fall is taken up."},
    {"weight.turn_speed", FIELD(turn_speed), 400, 90, 100000, "degrees/s",
     "The fastest that the body turns on its feet, unless it aims."},
    {"weight.twist_limit", FIELD(twist_limit), 30, 0, 180, "degrees",
     "How far a strafing body holds its shoulders round from its hips, unless it aims or your clip does."},
    {"weight.variation", FIELD(variation), 1, 0, 2, "",
     "How much a looping clip sways from lap to lap, and a seed changes the cadence."},
    {0},
};

const Module WEIGHT_MODEL = {"weight", .settings = SETTINGS, .settings_size = sizeof(WeightSettings)};
