// Finds room for pins beyond a panel's boxes, as layout/sky.c does.

/** @import { Flag } from './types.js' */

const STEMS = [0.5, 0.25, 0.75, 0.08, 0.92];
const SHIFTS = [0, 1, -1, 2, -2, 3, -3];

/** @type {(flag: Flag) => number[]} of the head, with its caption and its arm */
const stretchOf = ({ centre, width, caption, stem }) => [
  Math.min(centre - width / 2 + Math.min(caption, 0), stem),
  Math.max(centre + width / 2 + Math.max(caption, 0), stem),
];

export class Sky {
  /**
   * @param {number} left
   * @param {number} width
   * @param {number} gap that is kept around each pin
   */
  constructor(left, width, gap) {
    this.left = left;
    this.width = width;
    this.gap = gap;
    this.heights = new Float64Array(Math.max(Math.ceil(width), 0) + 1);
    /** @type {Flag[]} */
    this.flags = [];
  }

  /** @param {number} x */
  pixelAt(x) {
    return Math.floor(Math.min(Math.max(x - this.left, 0), this.width));
  }

  /** @type {(from: number, to: number, height: number) => void} */
  raise(from, to, height) {
    for (let x = this.pixelAt(from), last = this.pixelAt(to - 1e-6); x <= last; x++)
      this.heights[x] = Math.max(this.heights[x], height);
  }

  /** @type {(from: number, to: number) => number} */
  heightOver(from, to) {
    let height = 0;
    for (let x = this.pixelAt(from), last = this.pixelAt(to); x <= last; x++)
      height = Math.max(height, this.heights[x]);
    return height;
  }

  /** @param {Flag} flag whose line is narrowed to the longest stretch that is open to the sky */
  findOpening(flag) {
    let [end, longest, run] = [0, 0, 0];
    for (let x = this.pixelAt(flag.from); x < this.pixelAt(flag.to); x++) {
      run = this.heights[x] <= flag.foot ? run + 1 : 0;
      if (run > longest) [end, longest] = [x + 1, run];
    }
    if (longest === 0) return false;
    [flag.from, flag.to] = [Math.max(flag.from, this.left + end - longest), this.left + end];
    return true;
  }

  /** @type {(flag: Flag, other: Flag, isStrict: boolean) => number} the least bottom that is clear */
  clearOf(flag, other, isStrict) {
    const { gap } = this;
    /** @type {(a: number[], b: number[]) => boolean} */
    const isNear = (a, b) => a[0] < b[1] + gap && b[0] < a[1] + gap;
    /** @param {Flag} each */
    const stemOf = ({ stem }) => [stem + gap / 2, stem - gap / 2];
    const [own, head] = [stretchOf(flag), stretchOf(other)];
    const top = flag.bottom + flag.height + gap;
    const meetsStem = isNear(own, stemOf(other)) && top > other.foot;
    if (!other.isPlaced) return meetsStem && isStrict ? Infinity : flag.bottom;
    const above = other.bottom + other.height + gap;
    if (flag.bottom >= above)
      return isStrict && isNear(head, stemOf(flag)) ? Infinity : flag.bottom;
    return meetsStem || (isNear(own, head) && top > other.bottom) ? above : flag.bottom;
  }

  /** @type {(flag: Flag, own: Flag, isStrict: boolean) => void} raises the head until it is clear */
  settle(flag, own, isStrict) {
    const { gap, left, width } = this;
    const [from, to] = stretchOf(flag);
    flag.bottom = Math.max(flag.foot + 2 * gap, this.heightOver(from - gap, to + gap) + gap);
    if (from < left - 1e-6 || to > left + width + 1e-6) flag.bottom = Infinity;
    for (let last = -1; last < flag.bottom && isFinite(flag.bottom); ) {
      last = flag.bottom;
      for (const other of this.flags)
        if (other !== own) flag.bottom = this.clearOf(flag, other, isStrict);
    }
  }

  /** @type {(own: Flag, caption: number, isStrict: boolean) => Flag | null} the lowest position */
  findPosition(own, caption, isStrict) {
    const { from, to, width, height, isDisc } = own;
    const step = isDisc ? width / 2 + this.gap : (width / 2 - this.gap) / 3;
    let [best, least] = [/** @type {Flag | null} */ (null), Infinity];
    for (const along of to - from > height ? STEMS : [0.5])
      for (const shift of SHIFTS)
        for (const side of caption ? [caption, -caption] : [0]) {
          if (shift * side < 0) continue;
          const stem = from + along * (to - from);
          const centre = Math.max(
            Math.min(stem + shift * step, this.left + this.width - width / 2),
            this.left + width / 2,
          );
          const flag = { ...own, stem, centre, caption: side, isPlaced: true };
          this.settle(flag, own, isStrict);
          const cost =
            flag.bottom +
            Math.abs(along - 0.5) * height +
            Math.abs(shift * step) * (isDisc ? 3 : 0.01);
          if (cost < least - 1e-6) best = flag;
          least = Math.min(least, cost);
        }
    return best;
  }

  placeNext() {
    for (const isStrict of [true, false])
      for (const flag of this.flags) {
        const found = !flag.isPlaced && this.findPosition(flag, 0, isStrict);
        if (found) return Object.assign(flag, found);
      }
    return null;
  }

  /** @returns {number} the height of boxes and pins together */
  place() {
    for (const flag of this.flags) flag.stem = (flag.from + flag.to) / 2;
    while (this.placeNext()) continue;
    const placed = this.flags.filter(({ isPlaced }) => isPlaced);
    const boxes = this.heightOver(this.left, this.left + this.width);
    const topOf = () => Math.max(boxes, ...placed.map(({ bottom, height }) => bottom + height));
    const top = topOf();
    for (const flag of placed) {
      const ceiling = Math.max(top, boxes + flag.height + 2 * this.gap);
      const highest = Math.min(ceiling - flag.height, flag.bottom + flag.rise);
      const found = flag.captions.map((caption) => this.findPosition(flag, caption, true));
      Object.assign(
        flag,
        found.find((each) => each && each.bottom <= highest),
      );
    }
    return Math.ceil(topOf());
  }
}
