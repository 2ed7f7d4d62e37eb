// The one instance of the WebAssembly module, and the lifetimes of what is made in it.
import type { Exports, Pointer } from "./exports.js";
import { readBytes } from "./files.js";
import { Heap, type Struct } from "./heap.js";
import { AmbleError, checkBytes, checkChoice } from "./values.js";

/** These have no `size` field. */
const FIXED_STRUCTS = ["amble_error", "amble_placement", "amble_frame"];

// snprintf links in libc's streams, which the runtime never uses.
const BAD_DESCRIPTOR = 8;
const noFile = () => BAD_DESCRIPTOR;
const IMPORTS = { wasi_snapshot_preview1: { fd_close: noFile, fd_seek: noFile, fd_write: noFile } };

class Runtime {
    readonly heap: Heap;
    readonly scratch: Pointer;
    readonly #structs = new Map<string, Struct>();

    constructor(readonly c: Exports) {
        c._initialize();
        this.heap = new Heap(c);
        this.scratch = this.attempt((error) => c.amble_scratch_create(0, error));
    }

    /** There is one struct of each type, for passing to C and reading straight back. */
    struct(type: string): Struct {
        let struct = this.#structs.get(type);
        if (!struct) {
            const size = this.heap.value(type);
            struct = this.heap.struct(type, this.heap.allocate(size));
            if (!FIXED_STRUCTS.includes(type)) this.heap.views.u32[struct.address / 4] = size;
            this.#structs.set(type, struct);
        }
        return struct;
    }

    /** Makes a call that returns 0 on failure, and throws its message. */
    attempt(call: (error: Pointer) => number): number {
        const error = this.struct("amble_error").address;
        const result = call(error);
        if (!result) throw new AmbleError(this.heap.text(error));
        return result;
    }

    /** Gathers from a function that describes the item at an index, and returns false past the last. */
    list<T>(type: string, describe: (index: number, item: Pointer) => number, read: (item: Struct) => T): T[] {
        const item = this.struct(type);
        const items = [];
        while (describe(items.length, item.address)) items.push(read(item));
        return items;
    }
}

let loaded: Runtime | undefined;
let loading: Promise<void> | undefined;

async function load(source: string | URL | ArrayBuffer | ArrayBufferView): Promise<void> {
    const isPlace = typeof source === "string" || source instanceof URL;
    const bytes = isPlace ? await readBytes(source) : checkBytes("init's source", source).slice();
    const { instance } = await WebAssembly.instantiate(bytes, IMPORTS).catch((cause: Error) => {
        const name = isPlace ? source : "init's source";
        throw new AmbleError(`${name}: is not amble.wasm, or WebAssembly SIMD is missing: ${cause.message}`, { cause });
    });
    loaded = new Runtime(instance.exports as unknown as Exports);
}

/**
 * Loads the WebAssembly module. Await it before making anything; later calls do nothing more.
 * @param source `amble.wasm` as a URL, a path in Node, or bytes. The default is the package's own.
 */
export function init(source?: string | URL | ArrayBuffer | ArrayBufferView): Promise<void> {
    loading ??= load(source ?? new URL("./amble.wasm", import.meta.url)).catch((error) => {
        loading = undefined;
        throw error;
    });
    return loading;
}

export function runtime(): Runtime {
    if (!loaded) throw new AmbleError("Amble is not loaded yet: await init() first");
    return loaded;
}

/** The words for a group of C constants: "firstPerson" after AMBLE_FACING_ is AMBLE_FACING_FIRST_PERSON. */
export class Words<Word extends string> {
    readonly #constants: string[];

    constructor(
        prefix: string,
        readonly all: readonly Word[],
    ) {
        this.#constants = all.map((word) => prefix + word.replace(/[A-Z]/g, "_$&").toUpperCase());
    }

    /** Messages call the word by `name`. */
    encode(name: string, word: Word): number {
        return runtime().heap.value(this.#constants[checkChoice(name, word, this.all)]);
    }

    decode(value: number): Word {
        return this.all[this.#constants.findIndex((constant) => runtime().heap.value(constant) === value)];
    }

    /** For constants that are bits. */
    flags(given: Partial<Record<Word, boolean>>): number {
        return this.all.reduce((bits, word) => (given[word] ? bits | this.encode(word, word) : bits), 0);
    }
}

/** A C object. It is destroyed once its owner has disposed of it and nothing else holds it. */
export class Handle {
    #holds = 1;
    #disposed = false;

    constructor(
        private readonly noun: string,
        /** For those that hold it. */
        readonly address: Pointer,
        private readonly destroy: (address: Pointer) => void,
    ) {}

    /** The address, for the owner. */
    use(): Pointer {
        if (this.#disposed) throw new AmbleError(`this ${this.noun} has been disposed of`);
        return this.address;
    }

    hold(): void {
        this.#holds++;
    }

    release(): void {
        if (--this.#holds === 0) this.destroy(this.address);
    }

    dispose(): void {
        if (this.#disposed) return;
        this.#disposed = true;
        this.release();
    }
}
