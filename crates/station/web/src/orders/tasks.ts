// The tasks as people look for them, and the manner of a task.

import type { Api, Vocabulary, WrittenTask } from '../api/types';
import type { Field } from '../ui/Fields.svelte';

/** The tasks under each heading. Those of a user's own catalog come under "Other". */
const GROUPS: Record<string, string[]> = {
  Movement: [
    'move',
    'road-march',
    'traveling-overwatch',
    'bounding-overwatch',
    'follow',
    'smoke-run',
    'withdraw',
    'retire',
    'mount',
    'dismount',
  ],
  Offense: [
    'attack',
    'assault',
    'mounted-assault',
    'attack-by-fire',
    'support-by-fire',
    'reconnoiter',
    'secure',
  ],
  Defense: [
    'defend',
    'occupy',
    'stand-fast',
    'hold',
    'screen',
    'delay',
    'ambush',
    'dig-in',
    'camouflage',
    'lie-low',
    'pop-smoke',
  ],
  Towns: [
    'occupy-buildings',
    'stand-fast-indoors',
    'clear-buildings',
    'clear-street',
    'street-move',
    'cross',
    'slip-away',
  ],
  'Guns and air': [
    'shell',
    'smoke-screen',
    'illuminate',
    'precision-fire',
    'air-strike',
    'air-watch',
    'intercept',
    'lift',
  ],
  Engineers: [
    'breach',
    'lay-bridge',
    'drop-bridge',
    'lay-mines',
    'lay-wire',
    'dig-ditch',
    'crater',
    'fortify',
  ],
  Services: ['stand-by', 'resupply', 'repair', 'evacuate', 'decontaminate', 'silence'],
};

/** These are done where the unit stands, wherever the user has pointed. */
const IN_PLACE = ['hold', 'dig-in', 'camouflage', 'mount', 'dismount', 'silence', 'lie-low', 'follow'];

export function grouped(vocabulary: Vocabulary): [string, Api['TaskInfo'][]][] {
  const named = (names: string[]): Api['TaskInfo'][] =>
    names.flatMap((name) => vocabulary.tasks.filter((task) => task.name === name));
  const others = vocabulary.tasks.filter((task) => !Object.values(GROUPS).flat().includes(task.name));
  const groups = Object.entries(GROUPS).map(([heading, names]): [string, Api['TaskInfo'][]] => [
    heading,
    named(names),
  ]);
  return [...groups, ['Other', others] as [string, Api['TaskInfo'][]]].filter(([, tasks]) => tasks.length);
}

/** The key of a task that the place which the user has pointed at goes under. */
export function placeKey({ name, needs }: Api['TaskInfo']): 'to' | 'toward' | undefined {
  if (needs.includes('to')) return 'to';
  if (needs.includes('toward') || name === 'pop-smoke') return 'toward';
  return IN_PLACE.includes(name) ? undefined : 'to';
}

export type Manner = Pick<WrittenTask, 'formation' | 'weapons' | 'on_contact' | 'on_fire' | 'speed_kmh'>;

export function mannerFields(vocabulary: Vocabulary): Field[] {
  return [
    { key: 'formation', label: 'Formation', options: vocabulary.formations, usual: 'Its own' },
    { key: 'weapons', label: 'Weapons', options: ['hold', 'tight', 'free'], usual: 'Its own' },
    { key: 'on_contact', label: 'On contact', options: vocabulary.on_contact, usual: 'Its own' },
    { key: 'on_fire', label: 'Under fire', options: vocabulary.on_fire, usual: 'Its own' },
  ];
}
