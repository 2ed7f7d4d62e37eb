import type { Pointer } from "./exports.js";
import { Handle, runtime } from "./runtime.js";
import { AmbleError, checkVector, checkWhole, type Quat, refuse, type Vec3 } from "./values.js";

const NO_ROTATION = [0, 0, 0, 1] as const;

export interface WorldOptions {
    /** Makes everything below y = 0 solid. The default is false. */
    floor?: boolean;
    floorSurface?: number;
}

export interface Shape {
    /** A number from `World.addBody`, in whose frame the shape lies. The default, 0, is the fixed world. */
    body?: number;
    /** Your own number for grass, metal and so on. Footsteps carry it. */
    surface?: number;
}

/** A solid box. */
export interface Box extends Shape {
    center: Readonly<Vec3>;
    /** Its full width, height and depth. */
    extent: Readonly<Vec3>;
    /** About its centre. */
    rotation?: Readonly<Quat>;
}

/** Both sides are solid, and what they enclose is hollow. */
export interface Triangles extends Shape {
    /** x, y and z for each vertex. */
    vertices: ArrayLike<number>;
    /** Three for each triangle. Without them, the vertices are taken in order. */
    indices?: ArrayLike<number>;
}

function shapeFields({ body = 0, surface = 0 }: Shape) {
    return { body: checkWhole("body", body), surface: checkWhole("surface", surface) };
}

function countThrees(name: string, count: number): number {
    return count % 3 === 0 ? count / 3 : refuse(name, "a multiple of 3", count);
}

/** What characters walk in. Shapes are copied, and may be added at any time. */
export class World {
    /** @internal */
    readonly handle: Handle;
    /** 0 while there are shapes that have not been built. */
    #collision: Pointer = 0;

    constructor({ floor = false, floorSurface = 0 }: WorldOptions = {}) {
        const { c } = runtime();
        const desc = runtime()
            .struct("amble_world_desc")
            .write({ has_floor: floor ? 1 : 0, floor_surface: checkWhole("floorSurface", floorSurface) });
        const world = runtime().attempt((error) => c.amble_world_create(desc.address, error));
        this.handle = new Handle("World", world, c.amble_world_destroy);
    }

    addBox(box: Box): void {
        const { address } = runtime()
            .struct("amble_box")
            .write({
                ...shapeFields(box),
                center: checkVector("a box's center", box.center, 3),
                extent: checkVector("a box's extent", box.extent, 3),
                rotation: checkVector("a box's rotation", box.rotation ?? NO_ROTATION, 4),
            });
        runtime().attempt((error) => runtime().c.amble_world_add_box(this.handle.use(), address, error));
        this.#collision = 0;
    }

    addTriangles(triangles: Triangles): void {
        const { c, heap } = runtime();
        const { vertices, indices } = triangles;
        const vertexCount = countThrees("the length of vertices", vertices?.length);
        const struct = runtime()
            .struct("amble_triangles")
            .write({
                ...shapeFields(triangles),
                vertex_count: vertexCount,
                triangle_count: countThrees("the number of corners", indices ? indices.length : vertexCount),
            });
        const corners = Uint32Array.from(indices ?? [], (index) => checkWhole("an index", index));
        heap.lend(Float32Array.from(vertices), (vertexCopy) =>
            heap.lend(corners, (indexCopy) => {
                struct.write({ vertices: vertexCopy, indices: indices ? indexCopy : 0 });
                runtime().attempt((error) => c.amble_world_add_triangles(this.handle.use(), struct.address, error));
            }),
        );
        this.#collision = 0;
    }

    /** Adds a body that can move, at the origin and with no shapes. Returns its number. */
    addBody(): number {
        this.#collision = 0;
        return runtime().attempt((error) => runtime().c.amble_world_add_body(this.handle.use(), error));
    }

    /** Move the bodies first and tick the characters afterward. A body carries whoever stands on it. */
    moveBody(body: number, position: Readonly<Vec3>, rotation: Readonly<Quat> = NO_ROTATION): void {
        const frame = runtime()
            .struct("amble_frame")
            .write({ position: checkVector("position", position, 3), rotation: checkVector("rotation", rotation, 4) });
        if (!runtime().c.amble_world_move_body(this.handle.use(), checkWhole("body", body), frame.address))
            throw new AmbleError(`body ${body} cannot be moved: it must come from addBody, and its position be finite`);
    }

    /** Frees the world, once its characters have gone too. */
    dispose(): void {
        this.handle.dispose();
    }

    /** @internal */
    collision(): Pointer {
        this.#collision ||= runtime().attempt((error) => runtime().c.amble_world_build(this.handle.address, error));
        return this.#collision;
    }
}
