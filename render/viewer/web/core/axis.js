// A chart's round figures, as in layout/axis.c.
import { formatCount } from './text.js';

/**
 * @param {{unit: string}} clock
 * @param {number} start
 * @param {number} length
 * @param {number} spacing the least between two ticks, as a share of the length
 * @returns {{time: number, text: string}[]}
 */
export function ticksOf({ unit }, start, length, spacing) {
  const least = length * Math.min(spacing, 0.5);
  const power = 10 ** Math.floor(Math.log10(least));
  const round = power * ([1, 2, 5].find((factor) => least <= factor * power) ?? 10);
  const step = length >= 2 ? Math.max(round, 1) : round;

  let [size, word] = [1, { nanoseconds: ' ns', bytes: ' B' }[unit] ?? ''];
  for (const larger of unit === 'nanoseconds' ? [' µs', ' ms', ' s'] : [])
    if (start + length >= size * 1000 && step >= size) [size, word] = [size * 1000, larger];

  const first = Math.ceil(start / step - 1e-9);
  const count = Math.floor((start + length) / step + 1e-9) - first + 1;
  return Array.from({ length: Math.min(count, 10000) }, (_, i) => {
    const time = Math.abs((first + i) * step);
    return { time, text: formatCount(time / size) + word };
  });
}
