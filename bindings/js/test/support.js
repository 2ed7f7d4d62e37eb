import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

export const CONTROLLERS = /** @type {const} */ (["matching", "layered", "distance"]);
export const DT = 1 / 60;

/** @param {import("amble").Character} character @param {number} seconds @param {import("amble").Input} [input] */
export function play(character, seconds, input) {
    for (let tick = 0; tick < Math.round(seconds / DT); tick++) character.tick(DT, input);
}

/** @param {ArrayLike<number>} actual @param {ArrayLike<number>} expected @param {number} tolerance */
export function assertNear(actual, expected, tolerance, what = "values") {
    const [got, wanted] = [Array.from(actual), Array.from(expected)];
    const near = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
    if (!near) assert.fail(`${what}: got ${got}, wanted ${wanted} within ${tolerance}`);
}

/**
 * A joint in the world, worked out without three.js.
 * @param {{motion: import("amble").Motion, pose: {model: Float32Array}}} character
 * @param {number} joint
 */
export function jointPosition(character, joint) {
    const { position, yaw } = character.motion;
    const [x, y, z] = character.pose.model.subarray(16 * joint + 12);
    const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
    return [position[0] + x * cosine + z * sine, position[1] + y, position[2] - x * sine + z * cosine];
}

/** Runs the native program that AMBLE_PROGRAM names. @param {string[]} words */
export function native(...words) {
    execFileSync(process.env.AMBLE_PROGRAM ?? "amble", words, { stdio: "pipe" });
}
