/// What the graph's parts must hold in a snapshot.
#ifndef AMBLE_GRAPH_GRAPH_AUDIT_H
#define AMBLE_GRAPH_GRAPH_AUDIT_H

#include "base/audit.h"
#include "graph/machine.h"
#include "graph/slot.h"

void audit_players(Audit *audit, const Player *players, int count);
void audit_sync_group(Audit *audit, const SyncGroup *group);
void audit_slot(Audit *audit, const Slot *slot);
void audit_events(Audit *audit, const Events *events, const amble_pack *pack);
void audit_program(Audit *audit, const Program *program);

/// `state_count` leaves out the conduits.
void audit_machine(Audit *audit, const Machine *machine, const Chart *chart, int state_count);

#endif
