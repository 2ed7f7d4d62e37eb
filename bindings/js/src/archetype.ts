import type { Pointer } from "./exports.js";
import { Pack } from "./pack.js";
import { Handle, runtime, Words } from "./runtime.js";
import { checkClass, checkNumber } from "./values.js";

/** How the base pose is made. */
export type Controller = "matching" | "layered" | "distance";
const CONTROLLERS = new Words<Controller>("AMBLE_CONTROLLER_", ["matching", "layered", "distance"]);

export interface ArchetypeOptions {
    /** The default is "matching". */
    controller?: Controller;
    /** By name, over the controller's defaults and the pack's values. */
    settings?: Readonly<Record<string, number>>;
    /** An archetype that plays the same clips, on any body. For "matching", its search index is shared. */
    sibling?: Archetype;
}

/** A pack, a controller and its settings. Any number of characters share one. */
export class Archetype {
    readonly pack: Pack;
    readonly controller: Controller;
    /** @internal */
    readonly handle: Handle;
    /** @internal */
    readonly head: number;

    /** For "matching" this builds the search index, so do it while loading. */
    constructor(pack: Pack, { controller = "matching", settings = {}, sibling }: ArchetypeOptions = {}) {
        const { c } = runtime();
        this.pack = checkClass("an archetype's pack", pack, Pack);
        this.controller = controller;
        this.head = pack.bone("head");
        const lender = sibling === undefined ? undefined : checkClass("the sibling", sibling, Archetype).handle;
        const desc = runtime()
            .struct("amble_archetype_desc")
            .write({
                controller: CONTROLLERS.encode("controller", controller),
                pack: pack.handle.use(),
                sibling: lender?.use() ?? 0,
            });
        const archetype = runtime().attempt((error) => c.amble_archetype_create(desc.address, error));
        pack.handle.hold();
        lender?.hold();
        this.handle = new Handle("Archetype", archetype, () => {
            c.amble_archetype_destroy(archetype);
            lender?.release();
            pack.handle.release();
        });
        try {
            for (const [name, value] of Object.entries(settings)) this.set(name, value);
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    /** Changes a setting, in the setting's own unit, for all of the archetype's characters. */
    set(name: string, value: number): void {
        writeSetting(runtime().c.amble_archetype_set, this.handle.use(), name, value);
    }

    get(name: string): number {
        const { c, heap } = runtime();
        return heap.lend(new Float32Array(1), (value) => {
            const found = heap.lend(String(name), (text) => c.amble_archetype_get(this.handle.use(), text, value));
            if (!found) this.set(name, NaN); // Throws, with the nearest name.
            return heap.views.f32[value / 4];
        });
    }

    /** Frees the archetype, once its characters have gone too. */
    dispose(): void {
        this.handle.dispose();
    }
}

type Setter = (owner: Pointer, name: Pointer, value: number, error: Pointer) => number;

/** @internal */
export function writeSetting(set: Setter, owner: Pointer, name: string, value: number): void {
    checkNumber(name, value);
    runtime().attempt((error) => runtime().heap.lend(String(name), (text) => set(owner, text, value, error)));
}
