// Figures and labels, as base/units.c and text/fit.c make them. Parity tests hold the two together.
import { numberReader } from './data.js';

/** @import { Metric, Packed, Range } from './types.js' */

/**
 * As C's printf, which rounds an exact tie to even where toFixed rounds it up.
 * @param {number} number
 * @param {number} decimals
 */
function fixed(number, decimals) {
  const isTie = (number * 2 ** (decimals + 1)) % 2 === 1;
  if (!isTie) return number.toFixed(decimals);
  const exact = number.toFixed(decimals + 1);
  const down = exact.slice(0, decimals > 0 ? -1 : -2);
  return Number(down.at(-1)) % 2 ? number.toFixed(decimals) : down;
}

/** @param {string} text */
const withoutZeros = (text) => (text.includes('.') ? text.replace(/\.?0*$/, '') : text);

/** @param {number} count */
export function formatCount(count) {
  if (count >= 1e21 || (count > 0 && count < 1e-6)) {
    const [digits, power] = count.toExponential(3).split('e');
    return `${withoutZeros(digits)}e${power[0]}${power.slice(1).padStart(2, '0')}`;
  }
  const decimals = count > 0 && count < 0.1 ? 2 - Math.floor(Math.log10(count)) : 3;
  const plain = withoutZeros(fixed(count, decimals));
  return plain.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));
}

/** @type {(number: number, decimals: number, unit: string) => string} */
const scaled = (number, decimals, unit) =>
  `${fixed(number, decimals).replace(/\.0+$/, '')} ${unit}`;

/** @param {number} nanoseconds */
function formatTime(nanoseconds) {
  if (nanoseconds < 999.995) return scaled(nanoseconds, 2, 'ns');
  if (nanoseconds < 999.995e3) return scaled(nanoseconds / 1e3, 2, 'µs');
  if (nanoseconds < 999.995e6) return scaled(nanoseconds / 1e6, 2, 'ms');
  const seconds = nanoseconds / 1e9;
  if (nanoseconds < 59.995e9) return scaled(seconds, 2, 's');
  if (seconds >= 1e15) return `${formatCount(Math.floor(seconds / 3600))}h`;
  const whole = Math.floor(Math.max(seconds, 60));
  const hours = whole < 3600 ? '' : `${Math.floor(whole / 3600)}h`;
  return `${hours}${Math.floor(whole / 60) % 60}m${whole % 60}s`;
}

/** @param {number} bytes */
function formatBytes(bytes) {
  let number = bytes;
  for (const unit of ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB', 'EiB']) {
    if (number < 1023.95) return scaled(number, 1, unit);
    number /= 1024;
  }
  return `${formatCount(bytes)} B`;
}

/** @type {(value: number, metric: Metric) => string} */
export function formatValue(value, { unit }) {
  if (unit === 'nanoseconds') return formatTime(value);
  return unit === 'bytes' ? formatBytes(value) : formatCount(value);
}

/** @type {(value: number, metric: Metric) => string} */
export function describeValue(value, metric) {
  const label = value === 1 && metric.label === 'samples' ? 'sample' : metric.label;
  return `${formatValue(value, metric)} ${label}`.trimEnd();
}

/** @type {(part: number, whole: number, decimals: number) => string} */
export function formatShare(part, whole, decimals) {
  const percent = isFinite(100 * part) ? (100 * part) / whole : 100 * (part / whole);
  return `${fixed(whole ? percent : 0, decimals)}%`;
}

/** @type {(time: number, length: number, clock: Metric) => string} precise to 1% of `length` */
export function formatInstant(time, length, { unit }) {
  let [size, word] = [1, unit === 'nanoseconds' ? ' ns' : ''];
  for (const larger of word && time ? [' µs', ' ms', ' s'] : [])
    if (time >= size * 1000) [size, word] = [size * 1000, larger];
  const decimals = Math.min(Math.max(Math.ceil(Math.log10(size / length)) + 2, 0), 9);
  return time ? withoutZeros(fixed(time / size, decimals)) + word : '0';
}

/** @type {(range: Range, clock: Metric) => string} */
export const describeRange = ([from, to], clock) =>
  `from ${formatInstant(from, to - from, clock)} to ${formatInstant(to, to - from, clock)}`;

const FEWEST_CHARACTERS = 4;
const LONGEST_CUT = 4096;

export class Ruler {
  /**
   * @param {Packed} packed
   * @param {(text: string, size: number, bold: boolean) => number} measureShaped for text that the
   *   bundled font does not cover
   */
  constructor({ font, digits }, measureShaped) {
    const next = numberReader(font.advances, digits);
    /** @type {[number[], number[]]} */
    this.advances = [[], []];
    for (let code = next(); code; code = next())
      for (const weight of this.advances) weight[code] = next() / font.units;
    this.capHeight = font.capHeight;
    this.measureShaped = measureShaped;
  }

  /**
   * @param {string} text
   * @param {number} size
   * @param {boolean} [bold]
   */
  width(text, size, bold = false) {
    const advances = this.advances[Number(bold)];
    let width = 0;
    for (let i = 0; i < text.length; i++) width += size * advances[text.charCodeAt(i)];
    return isNaN(width) ? this.measureShaped(text, size, bold) : width;
  }

  /**
   * The first form that fits; else the last, cut at a grapheme; else ''.
   * @param {string[]} forms
   * @param {number} room
   * @param {number} size
   * @param {boolean} [bold]
   */
  fit(forms, room, size, bold = false) {
    const whole = forms.find((form) => this.width(form, size, bold) <= room);
    if (whole !== undefined) return whole;

    const text = forms[forms.length - 1].slice(0, LONGEST_CUT);
    const graphemes = /^[ -~]*$/.test(text) ? [...text] : splitGraphemes(text);
    let best = '';
    for (let [low, high] = [FEWEST_CHARACTERS, graphemes.length]; low < high; ) {
      const kept = (low + high) >> 1;
      const attempt = `${graphemes.slice(0, kept).join('')}…`;
      if (this.width(attempt, size, bold) <= room) [best, low] = [attempt, kept + 1];
      else high = kept;
    }
    return best;
  }

  /** @type {(text: string, room: number, size: number, bold?: boolean) => string[]} broken at spaces */
  wrap(text, room, size, bold) {
    const lines = [''];
    for (const word of text.split(' ')) {
      const last = lines.length - 1;
      const longer = lines[last] ? `${lines[last]} ${word}` : word;
      if (lines[last] && this.width(longer, size, bold) > room) lines.push(word);
      else lines[last] = longer;
    }
    return lines.map((line) => this.fit([line], room, size, bold)).filter(Boolean);
  }
}

/** @param {string} text */
function splitGraphemes(text) {
  return Array.from(new Intl.Segmenter('en').segment(text), (part) => part.segment);
}
