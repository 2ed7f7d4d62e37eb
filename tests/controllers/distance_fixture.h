/// A character on the distance controller, for tests that cause its transitions as a player would.
#ifndef AMBLE_TESTS_CONTROLLERS_DISTANCE_FIXTURE_H
#define AMBLE_TESTS_CONTROLLERS_DISTANCE_FIXTURE_H

#include "character/actor.h"

extern Actor actor;
extern Arena arena; ///< For changes to the pack. close_actor frees it.

/// Takes over the pack. The character strafes.
void open_with(amble_pack *pack);

void open_actor(void);
void close_actor(void);
amble_state current_state(void);

/// The very next transition must be this one, and come within the time. Returns how long it took.
float expect(const char *from, const char *to, const char *reason, float limit);

void reach_start(void);
void reach_cycle(void);
void reach_stop(void);
void reach_pivot(void);
void come_to_rest(void);
void lift(float height);
float root_yaw(void);
float weight_of(const char *role);

#endif
