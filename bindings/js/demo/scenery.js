// What the level is drawn with: tiled blocks, signs, trees, the ground and the hills.
import * as THREE from "three";
import { paint } from "./viewport.js";

const tile = paint(128, 128, (pen) => {
    pen.fillStyle = "#e2e2e2";
    pen.fillRect(0, 0, 128, 128);
    pen.fillStyle = "#ffffff";
    pen.fillRect(1, 1, 126, 126);
});
tile.wrapS = tile.wrapT = THREE.RepeatWrapping;
tile.anisotropy = 4;

/** @param {THREE.BufferGeometry} geometry @param {string} color @param {THREE.Texture | null} map */
export function solid(geometry, color, map = null) {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color, map, flatShading: true }));
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
}

/** Covers each face in tiles of one metre. @param {THREE.BufferGeometry} geometry @param {string} color */
export function tiled(geometry, color) {
    const { position, normal, uv } = geometry.attributes;
    for (let i = 0; i < position.count; i++) {
        const [x, y, z] = [position.getX(i), position.getY(i), position.getZ(i)];
        if (Math.abs(normal.getY(i)) > 0.5) uv.setXY(i, x, z);
        else uv.setXY(i, Math.abs(normal.getX(i)) > 0.5 ? z : x, y);
    }
    return solid(geometry, color, tile);
}

/** @param {string} text @param {import("amble").Vec3} position */
export function sign(text, position) {
    const map = paint(768, 96, (pen) => {
        pen.font = "600 50px system-ui, sans-serif";
        const width = pen.measureText(text).width + 72;
        pen.fillStyle = "#1d2430d0";
        pen.roundRect(384 - width / 2, 4, width, 88, 44);
        pen.fill();
        Object.assign(pen, { fillStyle: "white", textAlign: "center", textBaseline: "middle" });
        pen.fillText(text, 384, 50);
    });
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ map, depthWrite: false }));
    sprite.position.fromArray(position);
    sprite.scale.set(4, 0.5, 1);
    return sprite;
}

/** Evenly scattered numbers from 0 to 1. @param {number} index @param {number} step */
const scatter = (index, step) => (index * step) % 1;

/** @param {number} radius Of the ring that they stand outside. */
export function trees(radius) {
    const wood = new THREE.Group();
    const count = 56;
    for (let i = 0; i < count; i++) {
        const size = 1.5 + 1.2 * scatter(i, 0.755);
        const trunk = solid(new THREE.CylinderGeometry(0.16, 0.26, 2.6, 6).translate(0, 1.3, 0), "#8a6a4f");
        const crown = solid(new THREE.IcosahedronGeometry(size, 1), ["#6fa560", "#87b566", "#5b9767"][i % 3]);
        crown.position.y = 2 + size * 1.1;
        crown.scale.y = 1.2;
        trunk.position.setFromCylindricalCoords(radius + 14 * scatter(i, 0.618), (2 * Math.PI * i) / count, 0);
        wood.add(trunk.add(crown));
    }
    return wood;
}

/** A paved circle, the grass round it and hills beyond. @param {number} radius */
export function landscape(radius) {
    const paving = tiled(new THREE.CircleGeometry(radius, 64).rotateX(-Math.PI / 2), "#dcd6ca");
    const grass = solid(new THREE.RingGeometry(radius, 280, 64).rotateX(-Math.PI / 2), "#94b872");
    const land = new THREE.Group().add(paving, grass);
    const count = 22;
    for (let i = 0; i < count; i++) {
        const hill = solid(new THREE.IcosahedronGeometry(1, 1), "#6d98a0");
        hill.scale.set(26, 9 + 13 * scatter(i, 0.618), 26);
        hill.position.setFromCylindricalCoords(105 + 18 * scatter(i, 0.755), (2 * Math.PI * i) / count, -2);
        land.add(hill);
    }
    for (const part of land.children) part.castShadow = false;
    return land;
}
