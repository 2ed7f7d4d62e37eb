#include "retarget/bodies.h"
#include "formats/gltf/glb_writer.h"
Test(zz, make){Arena arena={0}; CHECK(glb_write(AMBLE_SOURCE "/tests/release/2/dwarf.glb", person_scene(&arena, DWARF), NULL)); arena_free(&arena);}
