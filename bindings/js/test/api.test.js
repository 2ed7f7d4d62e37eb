import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { mock, test } from "node:test";
import { fileURLToPath } from "node:url";
import { AmbleError, Archetype, Camera, Character, init, Pack, starterPackUrl, World } from "amble";
import { assertNear, CONTROLLERS, DT, jointPosition, native, play } from "./support.js";

/** @param {() => unknown} call @param {RegExp} message */
const refuses = (call, message) =>
    assert.throws(call, (error) => error instanceof AmbleError && message.test(error.message));
/** Passes what the types forbid. @param {unknown} value */
const wrong = (value) => /** @type {never} */ (value);

refuses(() => new World(), /await init\(\) first/);
await assert.rejects(init(new Uint8Array(9)), /is not amble.wasm/);
const instantiate = mock.method(WebAssembly, "instantiate"); // For a look at the module's memory.
await init();
const pack = await Pack.load(starterPackUrl);
const [matching, layered, distance] = CONTROLLERS.map((controller) => new Archetype(pack, { controller }));

for (const archetype of [matching, layered, distance])
    test(`${archetype.controller} gives the native program's joints, modes and events`, () => {
        /** @type {import("amble").Vec3[][]} */
        const boxes = [
            [
                [0, 0.125, 2],
                [4, 0.25, 1],
            ],
            [
                [0, 0.625, 7.5],
                [4, 1.25, 6],
            ],
        ];
        /** One for each second. @type {import("amble").Input[]} */
        const orders = [
            { move: [0, 1], gait: "walk", facing: "movement", overlay: "torch" },
            { gait: "run" },
            { jump: true },
            { gait: "sprint" },
            { move: [1, 0], facing: "view", overlay: "rifle" },
            { facing: "aim", crouch: true },
        ];
        const scenario = {
            duration: orders.length,
            boxes: boxes.map(([center, size]) => ({ center, size })),
            input: orders.map(({ jump, ...order }, t) => ({ t, ...order, do: jump && "jump" })),
        };
        writeFileSync("scenario.json", JSON.stringify(scenario));
        const packFile = fileURLToPath(starterPackUrl);
        native(
            "run",
            "scenario.json",
            "--pack",
            packFile,
            "--controller",
            archetype.controller,
            "--trace",
            "trace.jsonl",
        );
        const [header, ...ticks] = readFileSync("trace.jsonl", "utf8")
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line));
        assert.deepEqual(
            pack.joints.map(({ name, parent }) => [name, parent]),
            header.joints.map((/** @type {string} */ name, /** @type {number} */ i) => [name, header.parents[i]]),
        );
        assert.ok(ticks.some(({ mode }) => mode === "traverse") && ticks.some(({ events }) => events?.length));

        const world = new World({ floor: true });
        for (const [center, extent] of boxes) world.addBox({ center, extent });
        const character = new Character(archetype, { world });
        ticks.forEach((expected, tick) => {
            const input = Object.assign({}, ...orders.slice(0, Math.floor(tick / 60) + 1));
            character.tick(DT, { ...input, jump: tick % 60 === 0 && orders[tick / 60].jump });
            assert.equal(character.motion.mode, expected.mode);
            const feet = (/** @type {object[]} */ events) => events.map((event) => "foot" in event && event.foot);
            assert.deepEqual(feet(character.events), feet(expected.events ?? []));
            pack.joints.forEach(({ name }, joint) =>
                assertNear(jointPosition(character, joint), expected.joints[joint], 1e-5, `${name} in tick ${tick}`),
            );
        });
    });

test("a new character already stands, where it was put", () => {
    const character = new Character(matching, { position: [3, 0, -2], yaw: 1 });
    assertNear(jointPosition(character, pack.bone("head")), [3, 1.6, -2], 0.15);
    character.teleport({ position: [5, 0, 5] });
    assertNear([...character.motion.position, character.motion.yaw], [5, 0, 5, 1], 1e-6);
});

test("settings are set by name", () => {
    const archetype = new Archetype(pack, { controller: "layered", settings: { "speed.run": 2.5 } });
    assert.equal(archetype.get("speed.run"), 2.5);
    archetype.set("speed.run", 2);
    const character = new Character(archetype);
    play(character, 2, { move: [1, 0] });
    assertNear(character.motion.velocity, [2, 0, 0], 0.01);
});

test("triangles bear a character, and footsteps carry their surface", () => {
    const world = new World();
    const character = new Character(layered, { world, position: [0, 2, 0] });
    world.addTriangles({ vertices: [-9, 2, -9, 9, 2, -9, 9, 2, 9, -9, 2, 9], indices: [0, 1, 2, 0, 2, 3], surface: 7 });
    const steps = [];
    for (let tick = 0; tick < 120; tick++) {
        character.tick(DT, { move: [0, 1] });
        steps.push(...character.events.filter((event) => event.kind === "footstep"));
    }
    assert.ok(steps.length >= 3 && steps.every((step) => step.surface === 7 && Math.abs(step.position[1] - 2) < 0.1));
    assert.equal(new Set(steps.map((step) => step.id)).size, steps.length);
    play(character, 2, { move: [0, 1] });
    assert.equal(character.motion.mode, "air");
});

test("a body carries and turns whoever stands on it", () => {
    const world = new World();
    const body = world.addBody();
    world.addBox({ body, center: [0, -0.5, 0], extent: [4, 1, 4] });
    const character = new Character(distance, { world });
    for (let tick = 0; tick <= 60; tick++) {
        world.moveBody(body, [tick * DT, 0, 0], [0, Math.sin((tick * DT) / 2), 0, Math.cos((tick * DT) / 2)]);
        character.tick(DT);
    }
    const { position, yaw, groundBody } = character.motion;
    assertNear([...position, yaw, groundBody], [1, 0, 0, 1, body], 0.03);
});

test("buttons roll, crouch and drop the character", () => {
    const after = (/** @type {import("amble").Input} */ input) => {
        const character = new Character(layered);
        character.tick(DT);
        play(character, 0.3, input);
        return character.motion;
    };
    assert.deepEqual([after({ roll: true }).mode, after({ ragdoll: true }).mode], ["roll", "ragdoll"]);
    assert.deepEqual([after({ crouch: true }).crouched, after({}).crouched], [true, false]);
});

test("a button slides the character from a run", () => {
    const character = new Character(layered);
    play(character, 1, { move: [0, 1] });
    play(character, 0.3, { slide: true });
    assert.equal(character.motion.mode, "slide");
});

test("a snapshot plays on to the same bytes, in another character", () => {
    const [first, second] = [new Character(matching), new Character(matching)];
    play(first, 1, { move: [0, 1] });
    second.restore(first.save());
    for (const character of [first, second]) play(character, 1, { move: [1, 0], overlay: "bow" });
    assert.deepEqual(second.save(), first.save());
    assert.deepEqual(second.pose, first.pose);
    refuses(() => new Character(layered).restore(first.save()), /snapshot is of controller/);
    refuses(() => second.restore(first.save().fill(1, 200, 300)), /snapshot is corrupt/);
});

test("a character keeps running through a change of controller", () => {
    const character = new Character(matching);
    play(character, 2, { move: [0, 1] });
    for (const archetype of [layered, distance, matching]) {
        character.switchTo(archetype);
        play(character, 0.2, { move: [0, 1] });
        assert.equal(character.archetype, archetype);
        assertNear(character.motion.velocity, [0, 0, archetype.get("speed.run")], 0.2);
    }
});

test("an aimed rifle is in the hand", () => {
    const character = new Character(layered);
    assert.equal(character.held, null);
    play(character, 2, { overlay: "rifle", facing: "aim" });
    const { overlay, presence, aiming, model } = /** @type {import("amble").Held} */ (
        /** @type {unknown} */ (character.held)
    );
    assert.equal(overlay, "rifle");
    assertNear([presence, aiming, ...model.scale], [1, 1, 1, 1, 1], 0.01);
    assertNear(model.translation, jointPosition(character, pack.bone("rightHand")), 0.15);
});

test("the camera follows from behind, keeps out of walls, and goes to the eyes", () => {
    const world = new World({ floor: true });
    const character = new Character(layered, { world, yaw: Math.PI / 2 });
    const camera = new Camera();
    camera.set("camera.field_of_view", 60);
    character.tick(DT, { viewYaw: Math.PI / 2 });
    const view = camera.update(DT, character);
    assertNear([view.yaw, view.pitch, view.fieldOfView, view.firstPerson], [Math.PI / 2, 0, Math.PI / 3, 0], 1e-6);
    assert.ok(view.position[0] < -2);
    world.addBox({ center: [-2, 2, 0], extent: [1, 4, 4] });
    assert.ok(camera.update(DT, character).position[0] > -1.5);
    const eyes = camera.update(DT, character, { firstPerson: true, cut: true });
    assertNear(eyes.position, jointPosition(character, pack.bone("head")), 0.15);
});

test("mistakes are named, and change nothing", async () => {
    const [character, world] = [new Character(layered), new World()];
    const before = character.save();
    await assert.rejects(Pack.load("absent.amble"), /absent.amble: cannot be read/);
    refuses(() => new Pack(readFileSync(starterPackUrl).subarray(0, 999), "cut.amble"), /^cut.amble: /);
    refuses(() => new Pack(wrong("hero.amble")), /must be an ArrayBuffer/);
    refuses(() => new Archetype(wrong(Promise.resolve(pack))), /must be an Amble Pack, not a Promise/);
    refuses(
        () => new Archetype(pack, { controller: wrong("als") }),
        /one of "matching", "layered", "distance", not "als"/,
    );
    refuses(() => layered.set("speed.rum", 1), /did you mean "speed.run"/);
    refuses(() => layered.get("speed.rum"), /did you mean "speed.run"/);
    refuses(() => layered.set("speed.run", -1), /speed.run/);
    refuses(() => new Camera().set("zoom", 1), /no setting "zoom"/);
    refuses(() => character.tick(wrong({})), /dt must be a number/);
    refuses(() => character.tick(DT, { move: wrong([0, 0, 1]) }), /move must be an array of 2 numbers/);
    refuses(() => character.tick(DT, { overlay: "spoon" }), /overlay must be one of "default"/);
    refuses(() => character.teleport({ position: [0, NaN, 0] }), /position must be finite/);
    refuses(
        () => character.switchTo(new Archetype(new Pack(readFileSync(starterPackUrl)), { controller: "layered" })),
        /same pack/,
    );
    refuses(() => world.addBox({ center: [0, 0, 0], extent: [1, -1, 1] }), /extent \(1, -1, 1\)/);
    refuses(() => world.addTriangles({ vertices: [0, 0, 0], indices: [0, 0, 5] }), /uses vertex 5/);
    refuses(() => world.addTriangles({ vertices: [0, 0, 0, 1] }), /multiple of 3/);
    refuses(() => world.moveBody(3, [0, 0, 0]), /body 3 cannot be moved/);
    assert.deepEqual(character.save(), before);
});

// Before the next, which leaves enough free memory to hide a leak.
test("what is disposed of is freed", async () => {
    const made = /** @type {unknown} */ (await instantiate.mock.calls.at(-1)?.result);
    const { memory } = /** @type {{instance: {exports: {memory: WebAssembly.Memory}}}} */ (made).instance.exports;
    const bytes = readFileSync(starterPackUrl);
    const sizes = Array.from({ length: 60 }, () => {
        const own = new Pack(bytes);
        const archetype = new Archetype(own, { controller: "layered" });
        const character = new Character(archetype);
        for (const thing of [own, archetype, character]) thing.dispose();
        return memory.buffer.byteLength;
    });
    assert.equal(sizes.at(-1), sizes[1]);
    for (let i = 0; i < 5000; i++) new Character(layered).dispose();
    assert.equal(memory.buffer.byteLength, sizes[1]);
});

test("things may be disposed of in any order, and memory may grow under a character", () => {
    const own = new Pack(readFileSync(starterPackUrl));
    const archetype = new Archetype(own, { controller: "layered" });
    const world = new World({ floor: true });
    const [character, reference] = [new Character(archetype, { world }), new Character(layered, { world })];
    for (const thing of [own, own, archetype, world]) thing.dispose();
    // This zeroes whatever has been freed, and then needs more.
    for (const size of [1e3, 1e5, 3e6, 1e8]) refuses(() => new Pack(new Uint8Array(size)), /the pack/);
    for (const each of [character, reference]) play(each, 1, { move: [0, 1] });
    assert.deepEqual(character.pose, reference.pose);
    refuses(() => new Character(archetype), /Archetype has been disposed of/);
    character.dispose();
    refuses(() => character.tick(DT), /Character has been disposed of/);
});

test("a body plays another pack's clips, and keeps what it borrows alive", async () => {
    native("bake", "--body-only", "-o", "body.amble");
    const [clips, body] = [await Pack.load(starterPackUrl), await Pack.load("body.amble")];
    refuses(() => new Archetype(body), /is a body/);
    refuses(() => Pack.join(body, clips), /wrong way round/);
    const joined = Pack.join(clips, body);
    refuses(() => new Archetype(joined, { sibling: matching }), /other clips/);
    const sibling = new Archetype(clips);
    const archetype = new Archetype(joined, { sibling });
    for (const part of [clips, body, joined, sibling]) part.dispose();
    const characters = [new Character(archetype), new Character(matching)];
    for (const character of characters) play(character, 1, { move: [0, 1] });
    const foot = pack.bone("leftFoot");
    assertNear(jointPosition(characters[0], foot), jointPosition(characters[1], foot), 0.001);
    for (const part of [...characters, archetype]) part.dispose();
});
