// The C functions that the package calls. The build exports exactly these.

/** An address in the module's memory; 0 is NULL. */
export type Pointer = number;
/** A C bool: 0 or 1. */
type Bool = number;

export interface Exports {
    memory: WebAssembly.Memory;
    _initialize(): void;
    malloc(size: number): Pointer;
    free(memory: Pointer): void;
    layout_rows(): Pointer;

    amble_pack_read(bytes: Pointer, size: number, name: Pointer, allocator: 0, error: Pointer): Pointer;
    amble_pack_join(clips: Pointer, body: Pointer, allocator: 0, error: Pointer): Pointer;
    amble_pack_destroy(pack: Pointer): void;
    amble_pack_joint(pack: Pointer, index: number, joint: Pointer): Bool;
    amble_pack_find_bone(pack: Pointer, bone: Pointer): number;
    amble_pack_overlay(pack: Pointer, index: number, overlay: Pointer): Bool;
    amble_pack_mesh(pack: Pointer, mesh: Pointer): void;
    amble_pack_skin_joint(pack: Pointer, index: number, skinJoint: Pointer): Bool;
    amble_pack_mesh_part(pack: Pointer, index: number, part: Pointer): Bool;

    amble_archetype_create(desc: Pointer, error: Pointer): Pointer;
    amble_archetype_destroy(archetype: Pointer): void;
    amble_archetype_set(archetype: Pointer, name: Pointer, value: number, error: Pointer): Bool;
    amble_archetype_get(archetype: Pointer, name: Pointer, value: Pointer): Bool;

    amble_scratch_create(allocator: 0, error: Pointer): Pointer;
    amble_character_create(archetype: Pointer, placement: Pointer, error: Pointer): Pointer;
    amble_character_destroy(archetype: Pointer, character: Pointer): void;
    amble_character_switch(from: Pointer, to: Pointer, character: Pointer, error: Pointer): Bool;
    amble_character_teleport(character: Pointer, placement: Pointer): void;
    amble_tick(context: Pointer, character: Pointer, input: Pointer, pose: Pointer): void;
    amble_character_motion(character: Pointer, motion: Pointer): void;
    amble_character_event(archetype: Pointer, character: Pointer, index: number, event: Pointer): Bool;
    amble_character_held(character: Pointer, held: Pointer): Bool;
    amble_snapshot_size(archetype: Pointer): number;
    amble_character_save(archetype: Pointer, character: Pointer, snapshot: Pointer): void;
    amble_character_restore(archetype: Pointer, character: Pointer, bytes: Pointer, size: number, error: Pointer): Bool;

    amble_world_create(desc: Pointer, error: Pointer): Pointer;
    amble_world_destroy(world: Pointer): void;
    amble_world_add_body(world: Pointer, error: Pointer): number;
    amble_world_add_box(world: Pointer, box: Pointer, error: Pointer): Bool;
    amble_world_add_triangles(world: Pointer, triangles: Pointer, error: Pointer): Bool;
    amble_world_build(world: Pointer, error: Pointer): Pointer;
    amble_world_move_body(world: Pointer, body: number, frame: Pointer): Bool;

    amble_camera_create(allocator: 0, error: Pointer): Pointer;
    amble_camera_destroy(camera: Pointer): void;
    amble_camera_set(camera: Pointer, name: Pointer, value: number, error: Pointer): Bool;
    amble_camera_update(camera: Pointer, subject: Pointer, dt: number, view: Pointer): void;
}
