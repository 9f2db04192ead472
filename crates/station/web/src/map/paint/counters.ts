// The symbols of units and contacts. Units roll up into their parents, and contacts into clusters, as far as the
// scale leaves no room for each.

import type { Api, Contact, Point, View } from '../../api/types';
import { duration, holdings } from '../../ui/words';
import { ahead, between, bounds, circle, gap, middle } from '../geometry';
import { chain, muster, strength, trouble, type Node } from '../muster';
import { COLORS, standingOf, type Hit, type Scene, type Standing } from '../scene';
import { isAbovePlatoon, pictureOf, type Sign } from '../symbols';
import type { Pen } from './pen';

/** The room that a symbol takes with its name, and how near contacts are merged. */
const ROOM_PX = [40, 42];
const CLUSTER_PX = 36;
/** A contact or a report is stale after this long, and has faded as far as it does after that. */
const STALE_S = 120;
const FADED_S = 600;
/** Closer in than this, a symbol stands above the vehicles that it would hide. */
const LIFTED = 6;

interface Counter extends Omit<Hit, 'screen'> {
  sign: Sign;
  size: number;
  label: string;
  opacity: number;
  isSelected?: boolean;
  isLifted?: boolean;
  percent?: number;
  state?: string;
  heading?: number;
}

/** Where each unit's symbol was last painted, from which it glides to where the unit now is. */
export type Glides = Map<string, Point>;

/** Gives whether any symbol is still gliding. */
export function paintCounters(pen: Pen, scene: Scene, view: View, glides: Glides): boolean {
  const units = unitCounters(pen, scene, view);
  let isGliding = false;
  const before = new Map(glides);
  glides.clear();
  for (const counter of units) {
    const key = `${counter.id} ${counter.sign.isHeadquarters}`;
    const way = gap(before.get(key) ?? counter.at, counter.at) / pen.scale;
    if (way > 1.5 && way < 160) [counter.at, isGliding] = [between(before.get(key)!, counter.at, 0.3), true];
    glides.set(key, counter.at);
  }
  const all = [...units, ...contactCounters(pen, scene, view), ...rumorCounters(pen, scene, view)];
  const taken: Point[] = [];
  const placed = all
    .filter((counter) => pen.sees(counter.at))
    .map((counter) => ({ counter, screen: place(pen, counter, taken) }));
  placed.forEach(({ counter, screen }) => paintLeader(pen, counter, screen));
  placed
    .reverse()
    .forEach(({ counter, screen }) => pen.faint(counter.opacity, () => paintCounter(pen, counter, screen)));
  return isGliding;
}

function unitCounters(pen: Pen, scene: Scene, view: View): Counter[] {
  const { tops, byId } = muster(scene.forces, view);
  const selected = new Set(scene.selected);
  const opened = new Set([...selected].flatMap((id) => chain(byId.get(id)?.parent)));
  const hasBodies = new Set(view.bodies.map((body) => body.unit));
  const counter = (node: Node, isParty: boolean): Counter => {
    const { id, name, branch, echelon, side } = node.info;
    const part = isParty ? { ...node, marks: [node.own!], core: [node.own!] } : node;
    const [state, age] = [trouble(part), view.time - Math.max(...part.core.map((mark) => mark.seen))];
    const isGone = state === 'destroyed' || state === 'surrendered';
    const isHeadquarters = isParty && isAbovePlatoon(echelon);
    const notes = [
      node.own?.aggregate && 'aggregate',
      node.own?.task,
      state,
      age > STALE_S && !isGone && `no word for ${duration(age)}`,
    ];
    return {
      kind: 'unit',
      id,
      at: isParty ? node.own!.at : node.at!,
      text: [name, ...notes].filter(Boolean).join(' · '),
      sign: {
        standing: standingOf(scene.forces, side),
        branch,
        echelon,
        isHeadquarters,
        isSupposed: scene.late?.includes(id) || (age > STALE_S && !isGone),
      },
      size: isHeadquarters || isGone ? 15 : isAbovePlatoon(echelon) ? 22 : 19,
      label: isHeadquarters ? `HQ ${name}` : name,
      opacity: isGone ? 0.45 : 1,
      isSelected: chain(node).some((one) => selected.has(one.info.id)),
      isLifted: pen.scale <= LIFTED && hasBodies.has(id),
      percent: isGone ? undefined : strength(part),
      state,
    };
  };
  const walk = (node: Node): Counter[] => {
    const known = node.children.filter((child) => child.at);
    if (!node.at) return [];
    const isWhole = node.own?.aggregate || !node.children.length;
    if (!known.length) return [counter(node, isAbovePlatoon(node.info.echelon) && !isWhole)];
    const [low, high] = bounds(node.core.map((mark) => mark.at));
    const hasRoom = gap(low, high) / pen.scale > 52 * Math.sqrt(Math.min(known.length, 6)) || pen.scale < 2.5;
    // One who knows only of his own part does not see it under the name of the whole.
    if (node.own && !hasRoom && !opened.has(node)) return [counter(node, false)];
    return [...known.flatMap(walk), ...(node.own?.full ? [counter(node, true)] : [])];
  };
  return tops.flatMap(walk).sort((a, b) => b.size - a.size);
}

function mainBranch(counts: Record<string, number>, scene: Scene): Api['Branch'] | undefined {
  const known = Object.entries(counts).flatMap(([kind, count]) => {
    const equipment = scene.vocabulary?.equipment[kind];
    return equipment ? [{ branch: equipment.branch, weight: count * equipment.value }] : [];
  });
  return known.sort((a, b) => b.weight - a.weight)[0]?.branch ?? (counts.foot ? 'infantry' : undefined);
}

function contactCounters(pen: Pen, scene: Scene, view: View): Counter[] {
  const clusters: Contact[][] = [];
  const shown = view.contacts.filter((contact) => pen.sees(contact.at));
  const rank = (contact: Contact): number => (contact.affiliation === 'unknown' ? 0 : 1e6) + contact.seen;
  for (const contact of shown.sort((a, b) => rank(b) - rank(a) || a.id - b.id)) {
    if (contact.destroyed) {
      if (contact.class !== 'foot')
        pen.faint(0.7, () => pen.cross(pen.screen(contact.at), 3.2, COLORS.hostile, 1.8));
      continue;
    }
    // A stranger among known enemies is counted with them.
    const suits = ([first]: Contact[]): boolean =>
      (first.affiliation === contact.affiliation ||
        (first.affiliation === 'hostile' && contact.affiliation === 'unknown')) &&
      gap(first.at, contact.at) < Math.max(60, CLUSTER_PX * pen.scale);
    const cluster = clusters.find(suits);
    if (cluster) cluster.push(contact);
    else clusters.push([contact]);
  }
  return clusters.map((cluster) => contactCounter(pen, scene, cluster, view.time));
}

function contactCounter(pen: Pen, scene: Scene, cluster: Contact[], now: number): Counter {
  const [first, counts] = [cluster[0], {} as Record<string, number>];
  for (const { kind, class: mover } of cluster)
    counts[kind ?? mover ?? 'unknown'] = (counts[kind ?? mover ?? 'unknown'] ?? 0) + 1;
  const [age, standing] = [
    now - Math.max(...cluster.map((contact) => contact.seen)),
    first.affiliation as Standing,
  ];
  const opacity = 1 - 0.68 * Math.min(1, age / FADED_S) ** 0.6;
  if (cluster.length === 1 && first.error_m > 14 * pen.scale) {
    pen.shape({
      kind: 'area',
      points: circle(first.at, first.error_m),
      color: COLORS[standing],
      width: 1,
      dash: [3, 4],
      opacity: 0.5 * opacity,
    });
  }
  for (const contact of pen.scale <= LIFTED ? cluster : []) {
    pen.shape({
      kind: 'dot',
      points: [contact.at],
      color: COLORS[standing],
      width: contact.class === 'foot' ? 0.3 : 1.6,
      opacity,
    });
  }
  const vehicles = cluster.filter((contact) => contact.class && contact.class !== 'foot');
  const what = vehicles.length
    ? `${vehicles.length} ${new Set(vehicles.map((one) => one.kind)).size === 1 ? (vehicles[0].kind ?? 'veh') : 'veh'}`
    : counts.unknown === cluster.length
      ? '?'
      : `${cluster.length} on foot`;
  return {
    kind: 'contact',
    id: String(first.id),
    at: middle(cluster.map((contact) => contact.at)),
    text: `${standing}: ${holdings(counts)} · ${age < 10 ? 'in sight' : `seen ${duration(age)} ago`}`,
    sign: { standing, branch: mainBranch(counts, scene), isSupposed: age > STALE_S },
    size: vehicles.length ? 16 : 13,
    label: what,
    opacity,
    isLifted: pen.scale <= LIFTED,
    heading: age < 60 ? (first.heading ?? undefined) : undefined,
  };
}

/** What was said of the enemy before the battle is shown until he is seen there. */
function rumorCounters(pen: Pen, scene: Scene, view: View): Counter[] {
  const isOvertaken = (at: Point): boolean =>
    view.contacts.some((contact) => contact.affiliation === 'hostile' && gap(contact.at, at) < 1200) ||
    view.units.some((mark) => gap(mark.at, at) < 500);
  return (scene.rumors ?? [])
    .filter((rumor) => pen.sees(rumor.at) && view.time < 3600 && !isOvertaken(rumor.at))
    .map((rumor, index) => ({
      kind: 'contact',
      id: `rumor ${index}`,
      at: rumor.at,
      text: `Reported before H-hour, about here: ${holdings(rumor.holdings)}`,
      sign: { standing: 'hostile', branch: mainBranch(rumor.holdings, scene), isSupposed: true },
      size: 19,
      label: 'reported',
      opacity: 0.85 - 0.55 * Math.min(1, view.time / 1800),
    }));
}

/** The nearest place on the screen that no earlier symbol has. */
function place(pen: Pen, counter: Counter, taken: Point[]): Point {
  const [x, y] = pen.screen(counter.at);
  const wanted = [x, y - (counter.isLifted ? 36 : 0)];
  const near = taken.filter((other) => gap(other, wanted) < 130);
  const isFree = (spot: Point): boolean =>
    near.every((other) => [0, 1].some((axis) => Math.abs(other[axis] - spot[axis]) >= ROOM_PX[axis]));
  const rings = [22, 44, 66].flatMap((reach) =>
    [180, 90, 270, 135, 225, 0, 45, 315].map((degrees) => ahead(wanted, degrees, reach)),
  );
  const spot = isFree(wanted) ? wanted : (rings.find(isFree) ?? wanted);
  taken.push(spot);
  return spot;
}

function paintLeader(pen: Pen, counter: Counter, screen: Point): void {
  const [spot, color] = [pen.screen(counter.at), COLORS[counter.sign.standing]];
  pen.faint(0.7 * counter.opacity, () => {
    if (counter.heading !== undefined) {
      pen.shape({
        kind: 'arrow',
        points: [counter.at, ahead(counter.at, counter.heading, 30 * pen.scale)],
        color,
        width: 1.2,
      });
    }
    if (gap(spot, screen) < 15) return;
    pen.ink.beginPath();
    [spot, screen].forEach(([x, y]) => pen.ink.lineTo(x, y));
    pen.stroke(color, 1);
    pen.ring(spot, 2);
    pen.fill(color);
  });
}

function paintCounter(pen: Pen, counter: Counter, screen: Point): void {
  const { sign, size, label, percent, state, kind, id, at, text } = counter;
  const [[x, y], picture] = [screen.map(Math.round), pictureOf(sign, size)];
  const [halfWidth, halfHeight] =
    sign.standing === 'friendly' ? [0.75 * size, 0.5 * size] : [0.72 * size, 0.72 * size];
  if (counter.isSelected) {
    pen.ink.beginPath();
    pen.ink.roundRect(x - halfWidth - 5, y - halfHeight - 5, 2 * halfWidth + 10, 2 * halfHeight + 10, 5);
    pen.fill('#ffd60a', 0.9);
    pen.stroke('#8a6d00', 1);
  }
  pen.ink.drawImage(picture.image, x - picture.x, y - picture.y, picture.width, picture.height);
  const isHurt = percent !== undefined && percent < 99;
  if (isHurt) {
    Object.assign(pen.ink, { fillStyle: '#fff' }).fillRect(
      x - halfWidth - 1,
      y + halfHeight + 1,
      2 * halfWidth + 2,
      5,
    );
    pen.ink.fillStyle = percent >= 70 ? '#2c7d45' : percent >= 40 ? '#d98200' : '#c62828';
    pen.ink.fillRect(x - halfWidth, y + halfHeight + 2, (2 * halfWidth * percent) / 100, 3);
  }
  if (state === 'destroyed') pen.cross([x, y], halfHeight + 3, '#222', 2);
  if (state === 'fighting' || state === 'broken') {
    pen.ring([x + halfWidth + 1, y - halfHeight - 1], 5.5);
    pen.fill(state === 'broken' ? '#6a1b9a' : '#e8590c');
    pen.stroke('#fff', 1.5);
  }
  pen.text(label, [x, y + halfHeight + (isHurt ? 13 : 9)], { color: COLORS[sign.standing], size: 10.5 });
  pen.hits.push({ kind, id, at, screen: [x, y], text });
}
