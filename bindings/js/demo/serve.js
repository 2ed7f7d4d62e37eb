// Serves the demo to this machine only: node serve.js [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const FOLDERS = {
    "/": import.meta.url,
    "/amble/": import.meta.resolve("amble"),
    "/three/": import.meta.resolve("three"),
};
/** @type {Record<string, string>} */
const TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css",
    ".js": "text/javascript",
    ".wasm": "application/wasm",
    ".amble": "application/octet-stream",
};

/** Only plain names directly in one of the folders are served. @param {string} url */
async function find(url) {
    const [, folder, name] = /^(\/(?:\w+\/)?)(\w[\w.]*)?(?:\?.*)?$/.exec(url) ?? [];
    const file = name ?? "index.html";
    const type = TYPES[extname(file)];
    if (!FOLDERS[folder] || !type) return null;
    const bytes = await readFile(new URL(file, FOLDERS[folder])).catch(() => null);
    return bytes && { type, bytes };
}

/** @param {number} port 0 takes any that is free. */
export async function serve(port) {
    const server = createServer(async (request, response) => {
        const found = await find(request.url ?? "");
        response.writeHead(found ? 200 : 404, {
            "Content-Type": found?.type ?? "text/plain",
            "Cache-Control": "no-store",
        });
        response.end(found?.bytes ?? "Not found\n");
    });
    await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", () => resolve(null)));
    const address = /** @type {import("node:net").AddressInfo} */ (server.address());
    return { server, url: `http://127.0.0.1:${address.port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
    const port = process.argv[2] ?? "8080";
    try {
        console.log(`The demo is at ${(await serve(Number(port))).url} until you press Ctrl+C.`);
    } catch (error) {
        console.error(`Cannot serve on port ${port}; try another. ${/** @type {Error} */ (error).message}`);
        process.exitCode = 1;
    }
}
