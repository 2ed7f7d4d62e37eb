// Prints a seeded scene, and Rapier's answers to queries in it, as JSON for rapier_test.c.
import RAPIER from "@dimforge/rapier3d-compat";

const QUERY_COUNT = 20000;
const RADIUS = 0.3;
const HEIGHT = 1.8;
const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };

let seed = 1;

function random(low, high) {
  seed = (seed * 48271) % 2147483647;
  return Math.fround(low + ((high - low) * seed) / 2147483647);
}

const randomList = (count, low, high) => Array.from({ length: count }, () => random(low, high));
const unit = (list) => list.map((value) => Math.fround(value / Math.hypot(...list)));
const vector = ([x, y, z, w]) => ({ x, y, z, w });
const list = ({ x, y, z }) => [x, y, z];

function randomBox() {
  return { center: randomList(3, -10, 10), extent: randomList(3, 0.1, 3), rotation: unit(randomList(4, -1, 1)) };
}

function randomTriangle() {
  const center = randomList(3, -10, 10);
  return randomList(9, -1.5, 1.5).map((offset, i) => Math.fround(center[i % 3] + offset));
}

function buildWorld(boxes, triangles) {
  const world = new RAPIER.World(vector([0, 0, 0]));
  for (const { center, extent, rotation } of boxes) {
    const cuboid = RAPIER.ColliderDesc.cuboid(...extent.map((side) => side / 2));
    world.createCollider(cuboid.setTranslation(...center).setRotation(vector(rotation)));
  }
  for (const corners of triangles) {
    world.createCollider(RAPIER.ColliderDesc.triangle(...[0, 3, 6].map((i) => vector(corners.slice(i, i + 3)))));
  }
  world.step();
  return world;
}

// The two libraries have their own rules for a query that starts inside something, so those are left out.
function answer(world, capsule) {
  const center = randomList(3, -11, 11);
  const direction = unit(randomList(3, -1, 1));
  const length = random(0.1, 8);
  const from = vector(center);
  const query = { center, direction, length, depth: 0 };

  world.intersectionsWithShape(from, UPRIGHT, capsule, (collider) => {
    query.depth = Math.max(query.depth, -(collider.contactShape(capsule, from, UPRIGHT, 0)?.distance ?? 0));
    return true;
  });
  if (query.depth === 0) {
    const ray = world.castRayAndGetNormal(new RAPIER.Ray(from, vector(direction)), length, true);
    const sweep = world.castShape(from, UPRIGHT, vector(direction), capsule, 0, length, true);
    query.ray = ray ? { distance: ray.timeOfImpact, normal: list(ray.normal) } : undefined;
    query.sweep = sweep ? { distance: sweep.time_of_impact, normal: list(sweep.normal1) } : undefined;
  }
  return query;
}

await RAPIER.init();
const boxes = Array.from({ length: 100 }, randomBox);
const triangles = Array.from({ length: 400 }, randomTriangle);
const world = buildWorld(boxes, triangles);
const capsule = new RAPIER.Capsule(HEIGHT / 2 - RADIUS, RADIUS);
const queries = Array.from({ length: QUERY_COUNT }, () => answer(world, capsule));
console.log(JSON.stringify({ radius: RADIUS, height: HEIGHT, boxes, triangles, queries }));
