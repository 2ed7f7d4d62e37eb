/// What the migration of older recordings needs of a recorder, besides <amble/recording.h>.
#ifndef AMBLE_REPLAY_RECORDER_H
#define AMBLE_REPLAY_RECORDER_H

#include <amble/recording.h>

/// Sets the clock, in seconds. The next tick adds its step to that.
void recorder_set_time(amble_recorder *recorder, double time);

/// Whether any call has been left out, or has made way for later ones.
bool recorder_has_dropped(const amble_recorder *recorder);

#endif
