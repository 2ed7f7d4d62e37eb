/// Choosing which of the user's clips get which roles.
///
/// A clip's job says which role it could have. Several may have the same job, and some only by accident:
/// sitting down looks much like crouching. So each is compared with the starter take for the role, and the
/// most alike wins.
#ifndef AMBLE_PIPELINE_AUDITION_H
#define AMBLE_PIPELINE_AUDITION_H

#include "pack/items.h"
#include "pipeline/manifest.h"
#include "starter/starter.h"

typedef struct Bid {
    ClipPlan *plan;
    const char *role;
    float pace;
    float misfit; ///< Negative for a role that the manifest gives.
} Bid;

/// Set the first two fields, and it is ready for use.
typedef struct Audition {
    Arena *arena;
    const Starter *starter; ///< Its roles are all the roles that there are.
    Bid *bids;
    int bid_count;
    Items items;
} Audition;

/// Enters the roles that a plan gives. It fails for one that is unknown.
bool audition_reserve(Audition *audition, ClipPlan *plan, amble_error *error);

/// Enters the analysed take of a plan that leaves its roles open.
void audition_try(Audition *audition, ClipPlan *plan, const Take *take);

/// Gives each role that is not reserved to its best bidder's plan.
void audition_decide(Audition *audition);

/// A still loop that is not cast as the idle shows something else, such as sitting, so it becomes a fidget.
void take_tag_spare_idle(Take *take);

/// Makes an analysed take's tags agree with its first role. A stylised run may look like leaping or waving,
/// but whatever is cast as the run must be played as one.
void take_tag_as_cast(const Starter *starter, Take *take);

#endif
