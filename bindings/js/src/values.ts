// Plain values that the API shares, and the checks on what callers pass.

export type Vec3 = [x: number, y: number, z: number];
/** A unit quaternion. */
export type Quat = [x: number, y: number, z: number, w: number];

/** Scales, then rotates, then translates. */
export interface Transform {
    translation: Vec3;
    rotation: Quat;
    scale: Vec3;
}

/** What the package throws. The message names the location and the cause. */
export class AmbleError extends Error {
    override name = "AmbleError";
}

function show(value: unknown): string {
    if (typeof value === "string") return `"${value}"`;
    if (Array.isArray(value)) return `[${value.map(show).join(", ")}]`;
    if (typeof value === "object" && value !== null) return `a ${value.constructor?.name ?? "record"}`;
    return String(value);
}

export function refuse(name: string, wanted: string, value: unknown): never {
    throw new AmbleError(`${name} must be ${wanted}, not ${show(value)}`);
}

export function checkNumber(name: string, value: number): number {
    return typeof value === "number" ? value : refuse(name, "a number", value);
}

export function checkWhole(name: string, value: number): number {
    return value === value >>> 0 ? value : refuse(name, "a whole number from 0 to 4,294,967,295", value);
}

export function checkVector(name: string, value: ArrayLike<number>, length: number): ArrayLike<number> {
    let fits = value?.length === length;
    for (let i = 0; fits && i < length; i++) fits = typeof value[i] === "number";
    return fits ? value : refuse(name, `an array of ${length} numbers`, value);
}

export function checkClass<T>(name: string, value: T, type: abstract new (...parts: never[]) => T): T {
    return value instanceof type ? value : refuse(name, `an Amble ${type.name}`, value);
}

/** Returns the choice's index. */
export function checkChoice(name: string, value: string, choices: readonly string[]): number {
    const index = choices.indexOf(value);
    return index >= 0 ? index : refuse(name, `one of ${choices.map(show).join(", ")}`, value);
}

export function checkBytes(name: string, value: ArrayBuffer | ArrayBufferView): Uint8Array {
    if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return value instanceof ArrayBuffer ? new Uint8Array(value) : refuse(name, "an ArrayBuffer or a view", value);
}
