// Every GLB that amble writes must be valid, and must move in three.js as it did in amble.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Box3, DoubleSide, FrontSide, Vector3 } from "three";
import { load, player, skinBounds, validate } from "./glb.js";

const PROGRAM = fileURLToPath(new URL("../../build/amble", import.meta.url));
const TOLERANCE = 1e-4; // Metres.
const SCENARIO = {
    duration: 4,
    start: { position: [3, 0, -2], yaw: 170 },
    input: [
        { t: 0.3, move: [0, 1], gait: "walk" },
        { t: 1.5, move: [-1, 0], gait: "run" },
        { t: 3, move: [0, 0] },
    ],
};

const folder = mkdtempSync(join(tmpdir(), "amble-export-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, "scenario.json"), JSON.stringify(SCENARIO));

function amble(...words) {
    return execFileSync(PROGRAM, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

/** The greatest distance between where three.js and amble put a joint. */
function difference(positions, expected) {
    return Math.max(...expected.map(([name, place]) => positions.get(name).distanceTo(new Vector3(...place))));
}

/** Runs the scenario and compares every joint at every tick. Gives the scene in its last pose. */
async function checkRun(context, ...options) {
    amble("run", "scenario.json", "--trace", "run.jsonl", "-o", "run.glb", ...options);
    await validate(join(folder, "run.glb"));
    const lines = readFileSync(join(folder, "run.jsonl"), "utf8").trim().split("\n");
    const [header, ...ticks] = lines.map((line) => JSON.parse(line));
    assert.equal(ticks.length, SCENARIO.duration * 60);
    const gltf = await load(join(folder, "run.glb"));
    const poseAt = player(gltf);
    const named = (tick) => header.joints.map((name, joint) => [name, tick.joints[joint]]);
    const worst = Math.max(...ticks.map((tick) => difference(poseAt(gltf.animations[0], tick.t), named(tick))));
    context.diagnostic(`${header.joints.length} joints, at most ${(worst * 1000).toFixed(4)} mm from the trace`);
    assert.ok(worst < TOLERANCE);
    const bones = Object.values(header.roles).map((joint) => new Vector3(...ticks.at(-1).joints[joint]));
    return { skin: skinBounds(gltf), bones: new Box3().setFromPoints(bones) };
}

/** A skin with wrong inverse binds would be left behind, collapse or burst. */
function checkSkinFits({ skin, bones }) {
    const body = bones.getSize(new Vector3()).length();
    assert.ok(skin.clone().expandByScalar(0.1 * body).containsBox(bones), "the bones are outside the skin");
    assert.ok(bones.clone().expandByScalar(1.5 * body).containsBox(skin), "the skin is far from the bones");
}

/** The starter character and its clips as a glTF, with a change to its JSON. */
function writeStarter(name, change) {
    amble("starter", "-o", "starter.glb");
    const glb = readFileSync(join(folder, "starter.glb"));
    const jsonEnd = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.subarray(20, jsonEnd).toString());
    change(json);
    json.buffers[0].uri = "starter.bin";
    writeFileSync(join(folder, "starter.bin"), glb.subarray(jsonEnd + 8));
    writeFileSync(join(folder, name), JSON.stringify(json));
}

test("amble starter", async () => {
    amble("starter", "-o", "starter.glb");
    await validate(join(folder, "starter.glb"));
    const gltf = await load(join(folder, "starter.glb"));
    const poseAt = player(gltf);
    const clips = gltf.animations;
    for (const clip of [clips.at(0), clips.at(clips.length / 2), clips.at(-1)]) {
        const time = 0.37 * clip.duration;
        const expected = JSON.parse(amble("pose", "starter.glb", "--clip", clip.name, "--time", `${time}`));
        assert.ok(difference(poseAt(clip, time), Object.entries(expected)) < TOLERANCE);
    }
    assert.ok(!skinBounds(gltf).isEmpty());
});

test("amble run with the starter character", async (context) => {
    checkSkinFits(await checkRun(context));
});

test("amble run with a pack that has no mesh", async (context) => {
    writeStarter("bare.gltf", ({ nodes }) => {
        for (const node of nodes) {
            delete node.mesh;
            delete node.skin;
        }
    });
    amble("bake", "--character", "bare.gltf", "-o", "bare.amble");
    await checkRun(context, "--pack", "bare.amble");
});

test("amble run with alpha, one-sided parts, a sampler and vertex colours", async (context) => {
    writeStarter("painted.gltf", (json) => {
        const pixel = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4//8/AwAI/AL+eMSysAAAAABJRU5ErkJggg==";
        delete json.animations;
        json.images = [{ uri: `data:image/png;base64,${pixel}` }];
        json.samplers = [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }];
        json.textures = [{ source: 0, sampler: 0 }];
        Object.assign(json.materials[0], { alphaMode: "BLEND", doubleSided: false });
        Object.assign(json.materials[1], { alphaMode: "MASK", alphaCutoff: 0.25 });
        json.materials[1].pbrMetallicRoughness.baseColorTexture = { index: 0 };
        for (const { attributes } of json.meshes[0].primitives) attributes.COLOR_0 = attributes.WEIGHTS_0;
    });
    amble("bake", "--character", "painted.gltf", "-o", "painted.amble");
    await checkRun(context, "--pack", "painted.amble");
    const { scene } = await load(join(folder, "run.glb"));
    const [blended, masked] = scene.getObjectsByProperty("isMesh", true).map(({ material }) => material);
    assert.deepEqual([blended.transparent, blended.side, blended.vertexColors], [true, FrontSide, true]);
    assert.deepEqual([masked.transparent, masked.side, masked.alphaTest], [false, DoubleSide, 0.25]);
});

// Rigid attachments with a texture; and an FBX in centimetres.
for (const character of ["characters/kaykit/Knight.glb", "characters/pab/arnaud.fbx"]) {
    const path = join(process.env.AMBLE_TEST_DATA ?? folder, character);
    const skip = !existsSync(path) && "it is not under AMBLE_TEST_DATA";
    test(`amble run with ${character}`, { skip }, async (context) => {
        amble("bake", "--character", path, "-o", "character.amble");
        checkSkinFits(await checkRun(context, "--pack", "character.amble"));
    });
}
