// Plays the demo in headless Chromium, with real key presses.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../demo/serve.js";
import { assertNear, CONTROLLERS, jointPosition } from "./support.js";

const FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
];
const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
assert.ok(executablePath, "there is no chromium on PATH");

const { server, url } = await serve(0);
const browser = await chromium.launch({ executablePath, args: FLAGS });
after(async () => {
    await browser.close();
    server.close();
});

// The picture is drawn in software, so it is kept small until the screenshot.
const page = await browser.newPage({ viewport: { width: 480, height: 270 } });
page.setDefaultTimeout(120_000);
/** @type {string[]} */
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
await page.goto(url);
/** @type {import("playwright-core").JSHandle<typeof import("../demo/game.js")>} */
const game = await page.evaluateHandle(`import("${url}game.js")`);

/** The test runs in the page, each frame. @param {(game: typeof import("../demo/game.js")) => unknown} happened */
const until = (happened) => page.waitForFunction(happened, game);

/** What the library and three.js each hold in one frame. */
const look = () =>
    game.evaluate(({ character, figure }) => ({
        motion: character.motion,
        model: [...character.pose.model],
        bones: figure.joints.map((bone) => bone?.matrixWorld.elements.slice(12, 15) ?? []),
    }));

async function assertBonesMatch() {
    const { motion, model, bones } = await look();
    const pose = { model: new Float32Array(model) };
    assert.ok(bones.length > 50);
    bones.forEach((bone, joint) => assertNear(bone, jointPosition({ motion, pose }, joint), 1e-4, `joint ${joint}`));
    return model;
}

async function restart() {
    await until(
        ({ character }) => character.motion.mode === "ground" && Math.hypot(...character.motion.velocity) < 0.05,
    );
    await page.keyboard.press("KeyR");
    await until(({ figure }) => figure.object.position.length() < 0.1);
}

CONTROLLERS.forEach((controller, index) =>
    test(`the keys run the character up the stairs on ${controller}`, async () => {
        await page.keyboard.press(`Digit${index + 1}`);
        await restart();
        assert.equal(await page.locator("[aria-pressed=true]").getAttribute("value"), controller);
        const standing = await assertBonesMatch();
        await page.keyboard.down("KeyW");
        await until(({ character }) => character.motion.position[1] > 0.9);
        const climbing = await assertBonesMatch();
        await page.keyboard.up("KeyW");
        assert.ok((await look()).motion.position[2] > 8);
        assert.ok(
            climbing.some((value, i) => Math.abs(value - standing[i]) > 0.3),
            "the pose has not changed",
        );
    }),
);

test("Space takes the character over a wall", async () => {
    await restart();
    await page.keyboard.down("KeyD");
    await until(({ character }) => character.motion.position[0] < -4.4);
    await page.keyboard.press("Space");
    await until(({ character }) => character.motion.mode === "traverse");
    await assertBonesMatch();
    await until(({ character }) => character.motion.position[0] < -5.5);
    await page.keyboard.up("KeyD");
});

test("a torch is taken out, and the page has had no errors", async () => {
    await page.locator("button[value=matching]").click();
    await restart();
    await page.keyboard.press("KeyO");
    await until(({ character, figure }) => character.held?.presence === 1 && figure.socket.visible);
    assert.equal(await page.locator("#holding").textContent(), "Torch");
    await page.setViewportSize({ width: 1280, height: 720 });
    const picture = await page.screenshot({ path: process.env.AMBLE_SCREENSHOT });
    assert.ok(picture.length > 150_000, "the picture is nearly blank");
    assert.deepEqual(complaints, []);
});
