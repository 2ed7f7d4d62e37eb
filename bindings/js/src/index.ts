// Units are metres, seconds and radians. Axes are glTF's and three.js's: right-handed, with +Y up. A character at
// yaw 0 faces +Z with +X to its left, so positive yaw turns left.
export { Archetype, type ArchetypeOptions, type Controller } from "./archetype.js";
export { Camera, type Framing, type View } from "./camera.js";
export { Character, type CharacterOptions, type Placement } from "./character.js";
export type { Facing, Gait, Input } from "./input.js";
export type { AlphaMode, Mesh, MeshPart, SkinJoint, Wrap } from "./mesh.js";
export { type Joint, Pack, starterPackUrl } from "./pack.js";
export type { CharacterEvent, Held, Mode, Motion, Pose } from "./results.js";
export { init } from "./runtime.js";
export { AmbleError, type Quat, type Transform, type Vec3 } from "./values.js";
export { type Box, type Shape, type Triangles, World, type WorldOptions } from "./world.js";
