/// Spring bones: a modifier that sways hair and clothes, as the character's VRM describes them. See
/// docs/spring-bones.md.
#ifndef AMBLE_EXAMPLES_SPRING_BONES_H
#define AMBLE_EXAMPLES_SPRING_BONES_H

#include <amble/module.h>

/// The module for one pack, which decides the size of its state. For a pack with no spring joints it has no
/// hooks and no state.
amble_module spring_bones_module(const amble_pack *pack);

#endif
