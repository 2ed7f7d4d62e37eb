import { AmbleError } from "./values.js";

// Named by a variable, so that bundlers leave it alone.
const NODE_FILES = "node:fs/promises";

function isFile(source: string | URL): boolean {
    const host = globalThis as { process?: { versions?: { node?: string } } };
    return host.process?.versions?.node !== undefined && !/^(https?|data|blob):/.test(String(source));
}

async function readFile(source: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_FILES);
    return files.readFile(String(source).startsWith("file:") ? new URL(source) : source);
}

async function download(source: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(source);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
}

/** Takes a URL or, in Node, a path. */
export async function readBytes(source: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    try {
        return await (isFile(source) ? readFile(source) : download(source));
    } catch (cause) {
        throw new AmbleError(`${source}: cannot be read: ${(cause as Error).message}`, { cause });
    }
}
