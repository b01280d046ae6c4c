import type { Mood } from '../sound/moods.js';
import { darken, isLight, mix } from './color.js';

export type Tone = 'primary' | 'secondary' | 'good' | 'bad' | 'gold' | 'plain';

/** Colours are `#rrggbb`. Make your own by spreading one: `{ ...themes.candy, primary: '#ff7aa8' }`. */
export interface Theme extends Record<Tone, string> {
  /** How panels and buttons are painted. */
  finish: 'glossy' | 'gilded' | 'paper' | 'neon';
  radius: number;
  /** What is painted behind a game that has no backdrop of its own. */
  scenery: 'clouds' | 'hills' | 'lanterns' | 'sea' | 'mountains' | 'stars';
  skyTop: string;
  skyBottom: string;
  panel: string;
  card: string;
  /** Sunken places: cells, bar tracks, counters. */
  well: string;
  edge: string;
  text: string;
  softText: string;
  /** Text that stands on the backdrop, and its outline. */
  banner: string;
  bannerOutline: string;
  music: Mood;
}

/** A tone as the ground of a tile. Mixed into a dark theme's card it would turn muddy, so there it is only dimmed. */
export const tinted = (theme: Theme, tone: Tone): string =>
  isLight(theme.card) ? mix(theme.card, theme[tone], 0.42) : darken(theme[tone], 0.3);

export const themes = {
  candy: {
    finish: 'glossy',
    radius: 30,
    scenery: 'clouds',
    skyTop: '#6fd0ff',
    skyBottom: '#ffe3f1',
    panel: '#fff6ea',
    card: '#ffffff',
    well: '#fbe2cd',
    edge: '#f5a9b8',
    text: '#6b3350',
    softText: '#915f75',
    banner: '#ffffff',
    bannerOutline: '#c2417a',
    primary: '#ff6b9d',
    secondary: '#3fb4f5',
    good: '#4fc95b',
    bad: '#f5544f',
    gold: '#ffb629',
    plain: '#b3a0d6',
    music: 'cheerful',
  },
  meadow: {
    finish: 'glossy',
    radius: 20,
    scenery: 'hills',
    skyTop: '#74c7ec',
    skyBottom: '#f6f3c9',
    panel: '#f9ecc8',
    card: '#fffaea',
    well: '#e8d09c',
    edge: '#a8703c',
    text: '#54351a',
    softText: '#86643e',
    banner: '#fffbe8',
    bannerOutline: '#5e3a1a',
    primary: '#f2892c',
    secondary: '#35a7a0',
    good: '#62b535',
    bad: '#dd4f3b',
    gold: '#f5b622',
    plain: '#b08c5e',
    music: 'calm',
  },
  lantern: {
    finish: 'gilded',
    radius: 18,
    scenery: 'lanterns',
    skyTop: '#170f33',
    skyBottom: '#8a2f3a',
    panel: '#38182b',
    card: '#57263a',
    well: '#220e1c',
    edge: '#e3aa55',
    text: '#fff0d6',
    softText: '#dbb298',
    banner: '#ffe2a0',
    bannerOutline: '#4a1220',
    primary: '#e04a2f',
    secondary: '#2b8a8c',
    good: '#4ea85a',
    bad: '#e8434f',
    gold: '#ffc248',
    plain: '#74465a',
    music: 'festive',
  },
  abyss: {
    finish: 'gilded',
    radius: 8,
    scenery: 'sea',
    skyTop: '#050b18',
    skyBottom: '#1d4a5c',
    panel: '#101f2e',
    card: '#1c3447',
    well: '#08121c',
    edge: '#7d9c9f',
    text: '#e8f3f0',
    softText: '#9db8bd',
    banner: '#f6ecc9',
    bannerOutline: '#07131f',
    primary: '#e9b54d',
    secondary: '#2f7e9b',
    good: '#3fa583',
    bad: '#d9505c',
    gold: '#f2cf6b',
    plain: '#3b5467',
    music: 'moody',
  },
  ink: {
    finish: 'paper',
    radius: 12,
    scenery: 'mountains',
    skyTop: '#f3ead5',
    skyBottom: '#dfe5d3',
    panel: '#f7f0df',
    card: '#fdf9ee',
    well: '#e6dbc1',
    edge: '#5b5040',
    text: '#2c2a26',
    softText: '#71675a',
    banner: '#26241f',
    bannerOutline: '#f9f3e3',
    primary: '#b93a2b',
    secondary: '#35616e',
    good: '#4d7f52',
    bad: '#a82a2a',
    gold: '#b9842a',
    plain: '#857b6a',
    music: 'eastern',
  },
  neon: {
    finish: 'neon',
    radius: 18,
    scenery: 'stars',
    skyTop: '#060418',
    skyBottom: '#2c0f57',
    panel: '#0d1030',
    card: '#191e4d',
    well: '#06071a',
    edge: '#35d6ff',
    text: '#eaf8ff',
    softText: '#97a8dc',
    banner: '#ffffff',
    bannerOutline: '#6d1597',
    primary: '#ff3fb4',
    secondary: '#27c8ff',
    good: '#2fe6a0',
    bad: '#ff5468',
    gold: '#ffd84a',
    plain: '#6670b8',
    music: 'driving',
  },
} satisfies Record<string, Theme>;
