/// Snapshot validation for the graph's state: players, sync groups, events, tasks and machines.
#ifndef AMBLE_GRAPH_VALIDATE_H
#define AMBLE_GRAPH_VALIDATE_H

#include "base/validator.h"
#include "graph/graph.h"
#include "graph/state_machine.h"

void validate_players(Validator *validator, const Player *players, int count);
void validate_sync_group(Validator *validator, const SyncGroup *group);

void validate_events(Validator *validator, const Events *events, const amble_pack *pack);
void validate_task_list(Validator *validator, const TaskList *task_list);

/// `state_count` leaves out the conduits.
void validate_machine(Validator *validator, const StateMachine *machine, const StateMachineDef *definition,
                      int state_count);

#endif
