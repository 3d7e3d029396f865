// The view's state lives in the address, as in #zoom=main;parse&search=alloc, so Back and links work.
import { decodeSafely } from '../core/zoom.js';

/** @import { State } from '../core/types.js' */

// Browsers refuse to change the address many times a second.
const SETTLING_MILLISECONDS = 250;

/** @param {string} key */
const isPath = (key) => key === 'zoom' || key === 'callers' || key === 'chosen';

export class Address {
  /**
   * @param {State} defaults every key that there is
   * @param {boolean} isOurs false in an SVG that is inlined in somebody's page
   * @param {() => void} onChange
   */
  constructor(defaults, isOurs, onChange) {
    // flamegraph.pl's way to link to a search. In it, "+" is a quantifier and not a space.
    const asked = isOurs ? /[?&]s=([^&]*)/.exec(location.search) : null;
    /** @type {State} */
    this.defaults = asked ? { ...defaults, search: decodeSafely(asked[1]) } : defaults;
    this.isOurs = isOurs;
    this.onChange = onChange;
    this.state = this.read();
    /** Whether a gesture has changed the state, but not yet the address. */
    this.isGliding = false;
    this.timer = 0;
    if (!isOurs) return;
    addEventListener('popstate', () => {
      [this.state, this.isGliding] = [this.read(), false];
      onChange();
    });
  }

  read() {
    const state = { ...this.defaults };
    for (const pair of this.isOurs ? location.hash.slice(1).split('&') : []) {
      const [key, ...rest] = pair.split('=');
      if (Object.hasOwn(state, key))
        state[key] = isPath(key) ? rest.join('=') : decodeSafely(rest.join('='));
    }
    return state;
  }

  /** @param {boolean} isRefinement */
  write(isRefinement) {
    const hash = Object.entries(this.state)
      .filter(([key, value]) => value !== this.defaults[key])
      .map(([key, value]) => `${key}=${isPath(key) ? value : encodeURIComponent(value)}`)
      .join('&');
    const url = location.href.split('#')[0] + (hash && `#${hash}`);
    try {
      if (this.isOurs) history[isRefinement ? 'replaceState' : 'pushState'](null, '', url);
    } catch {
      // A sandboxed frame may have no history; the view still changes.
    }
  }

  /** @param {State} changes */
  take(changes) {
    if (Object.keys(changes).every((key) => this.state[key] === changes[key])) return false;
    this.state = { ...this.state, ...changes };
    return true;
  }

  /**
   * @param {State} changes
   * @param {boolean} [isRefinement] to replace the last entry of the history, as while typing
   */
  update(changes, isRefinement = false) {
    this.settle();
    if (!this.take(changes)) return;
    this.write(isRefinement);
    this.onChange();
  }

  /**
   * For the many steps of a gesture, which together make one entry of the history.
   * @param {State} changes
   * @param {boolean} [isHeld] it ends with settle(), and not with a pause
   */
  glide(changes, isHeld = false) {
    clearTimeout(this.timer);
    if (!isHeld) this.timer = setTimeout(() => this.settle(), SETTLING_MILLISECONDS);
    if (!this.take(changes)) return;
    this.isGliding = true;
    this.onChange();
  }

  settle() {
    if (this.isGliding) this.write(false);
    this.isGliding = false;
  }
}
