// The module's memory, with its structs read and written by the names that layout.c lists.
import type { Exports, Pointer } from "./exports.js";
import { AmbleError, type Quat, type Transform, type Vec3 } from "./values.js";

const ARRAYS = {
    f32: Float32Array,
    f64: Float64Array,
    i32: Int32Array,
    u16: Uint16Array,
    u32: Uint32Array,
    u64: BigUint64Array,
    u8: Uint8Array,
};
type Scalar = keyof typeof ARRAYS;
type Views = { [Type in Scalar]: InstanceType<(typeof ARRAYS)[Type]> };

interface Field {
    type: Exclude<Scalar, "u64">;
    /** In items of its type, from the start of the struct. */
    index: number;
    itemSize: number;
}

export class Heap {
    readonly #c: Exports;
    readonly #values = new Map<string, number>();
    readonly #fields = new Map<string, Map<string, Field>>();
    #views?: Views;

    constructor(c: Exports) {
        this.#c = c;
        const words = this.views.u32;
        for (let row = c.layout_rows() / 4; words[row]; row += 3)
            this.#learn(this.text(words[row]), this.text(words[row + 1]) as Field["type"] | "", words[row + 2]);
    }

    #learn(name: string, type: Field["type"] | "", value: number): void {
        if (!type) {
            this.#values.set(name, value);
            this.#fields.set(name, new Map());
            return;
        }
        const [owner, ...path] = name.split(".");
        const itemSize = ARRAYS[type].BYTES_PER_ELEMENT;
        known(this.#fields, owner).set(path.join("."), { type, index: value / itemSize, itemSize });
    }

    /** Good until the next call into C: memory that grows leaves its old views empty. */
    get views(): Views {
        if (!this.#views?.u8.length) {
            const buffer = this.#c.memory.buffer;
            const views = Object.entries(ARRAYS).map(([type, View]) => [type, new View(buffer)]);
            this.#views = Object.fromEntries(views) as Views;
        }
        return this.#views;
    }

    /** A constant, or a struct's size. */
    value(name: string): number {
        return known(this.#values, name);
    }

    /** The memory is zeroed. */
    allocate(size: number): Pointer {
        const address = size < 2 ** 31 ? this.#c.malloc(Math.max(size, 1)) : 0;
        if (!address) throw new AmbleError(`out of memory for ${size} bytes`);
        this.views.u8.fill(0, address, address + size);
        return address;
    }

    /** Lends a copy of some data to a function. A zero follows it, which ends a string. */
    lend<T>(data: string | ArrayBufferView, borrower: (address: Pointer) => T): T {
        const view = typeof data === "string" ? new TextEncoder().encode(data) : data;
        const address = this.allocate(view.byteLength + 1);
        try {
            this.views.u8.set(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), address);
            return borrower(address);
        } finally {
            this.#c.free(address);
        }
    }

    bytes(address: Pointer, size: number): Uint8Array<ArrayBuffer> {
        return this.views.u8.slice(address, address + size);
    }

    text(address: Pointer): string {
        const bytes = this.views.u8;
        return new TextDecoder().decode(bytes.subarray(address, bytes.indexOf(0, address)));
    }

    struct(type: string, address: Pointer): Struct {
        return new Struct(this, known(this.#fields, type), address);
    }
}

function known<T>(table: Map<string, T>, name: string): T {
    const found = table.get(name);
    if (found === undefined) throw new AmbleError(`amble.wasm lacks ${name}: is it from another release?`);
    return found;
}

export class Struct {
    constructor(
        private readonly heap: Heap,
        private readonly fields: Map<string, Field>,
        readonly address: Pointer,
    ) {}

    #start(field: Field): number {
        return this.address / field.itemSize + field.index;
    }

    write(values: Record<string, number | ArrayLike<number>>): this {
        for (const name in values) {
            const field = known(this.fields, name);
            const value = values[name];
            const view = this.heap.views[field.type];
            if (typeof value === "number") view[this.#start(field)] = value;
            else view.set(value, this.#start(field));
        }
        return this;
    }

    number(name: string): number {
        const field = known(this.fields, name);
        return this.heap.views[field.type][this.#start(field)];
    }

    bigint(name: string): bigint {
        return this.heap.views.u64[this.#start(known(this.fields, name))];
    }

    numbers(name: string, count: number): number[] {
        const field = known(this.fields, name);
        const view = this.heap.views[field.type];
        const values = [];
        for (let i = 0; i < count; i++) values.push(view[this.#start(field) + i]);
        return values;
    }

    vector(name: string): Vec3 {
        return this.numbers(name, 3) as Vec3;
    }

    transform(name: string): Transform {
        return {
            translation: this.vector(`${name}.translation`),
            rotation: this.numbers(`${name}.rotation`, 4) as Quat,
            scale: this.vector(`${name}.scale`),
        };
    }

    text(name: string): string {
        return this.heap.text(this.number(name));
    }
}
