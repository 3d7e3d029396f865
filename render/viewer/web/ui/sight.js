// The part of the picture that is on the screen, and scrolling to another.

/** @import { Box } from '../core/types.js' */

const CLEARANCE = 24;

export class Sight {
  /**
   * @param {SVGSVGElement} svg
   * @param {HTMLElement | null} pane that scrolls it, if the window alone does not
   * @param {() => number} covered how much of the top of the window a toolbar hides
   */
  constructor(svg, pane, covered) {
    this.svg = svg;
    this.pane = pane;
    this.covered = covered;
  }

  /** @param {number} y in the picture */
  onScreen(y) {
    const { top, width } = this.svg.getBoundingClientRect();
    return top + (y * width) / this.svg.viewBox.baseVal.width;
  }

  /** In the picture's own units. */
  bounds() {
    const { top = 0, bottom = innerHeight } = this.pane?.getBoundingClientRect() ?? {};
    const [origin, scale] = [this.onScreen(0), this.onScreen(1) - this.onScreen(0)];
    return {
      top: (Math.max(top, this.covered()) - origin) / scale,
      bottom: (Math.min(bottom, innerHeight) - origin) / scale,
    };
  }

  /** @param {number} pixels */
  scrollBy(pixels) {
    (this.pane ?? window).scrollBy(0, pixels);
  }

  /**
   * @param {Box} box
   * @param {number} place where it goes if it has to move, from 0 for the top to 1 for the bottom
   * @param {{isForced?: boolean, keepsWindow?: boolean}} [how] the first moves it in any case
   */
  reveal(box, place, { isForced, keepsWindow } = {}) {
    const { pane } = this;
    /** @type {(from: number, to: number, at: number, always?: boolean) => number} */
    const distance = (from, to, at, always) => {
      const [top, bottom] = [this.onScreen(box.y), this.onScreen(box.y + box.height)];
      if (!always && top >= from && bottom <= to) return 0;
      const share = isNaN(at) ? Number(top > from) : at;
      return top - (from + CLEARANCE + share * (to - from - 2 * CLEARANCE - (bottom - top)));
    };
    if (pane) {
      const { top, bottom } = pane.getBoundingClientRect();
      pane.scrollBy(0, distance(top, bottom, place, isForced));
    }
    // Around a pane, the window moves no further than it must.
    if (!keepsWindow) scrollBy(0, distance(this.covered(), innerHeight, pane ? NaN : place));
  }
}
