// The view's state lives in the address, as in #zoom=main;parse&search=alloc, so Back and links work.

/** @import { State } from '../core/types.js' */

/** @param {string} key */
const isPath = (key) => key === 'zoom' || key === 'callers';

/** @param {string} text */
function decodeSafely(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @param {string} path */
export const stepsOf = (path) =>
  path ? path.split(';').map((step) => step.split(/@(?=\d+$)/).map(decodeSafely)) : [];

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
    if (!isOurs) return;
    addEventListener('popstate', () => {
      this.state = this.read();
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

  /**
   * @param {State} changes
   * @param {boolean} [isRefinement] to replace the last entry of the history, as while typing
   */
  update(changes, isRefinement = false) {
    if (Object.keys(changes).every((key) => this.state[key] === changes[key])) return;
    this.state = { ...this.state, ...changes };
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
    this.onChange();
  }
}
