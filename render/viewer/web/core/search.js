// Which frames a search finds, and how much weight. It counts stacks, not boxes.
import { childrenOf } from './spans.js';
import { formatShare } from './text.js';
import { matchTree } from './tree.js';

/** @import { Frame, Graph, Panel, Span, State, Tree } from './types.js' */

const MOST_MATCHES = 1000;
/** @type {Record<string, string[]>} */
const HIGHLIGHTS = {
  optimized: ['optimized', 'inlined'],
  unoptimized: ['interpreted', 'baseline'],
};

/** @param {string} text */
export const escapePattern = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/**
 * What is not yet a regular expression, such as "operator(" while it is typed, is plain text.
 * @param {State} state
 */
export function compileSearch({ search, ignorecase }) {
  const flags = ignorecase ? 'i' : '';
  try {
    return { pattern: new RegExp(search, flags), isLiteral: false };
  } catch {
    return { pattern: new RegExp(escapePattern(search), flags), isLiteral: true };
  }
}

export class Search {
  /**
   * @param {Frame[]} frames
   * @param {Graph} graph
   * @param {State} state
   */
  constructor(frames, graph, state) {
    const { pattern, isLiteral } = compileSearch(state);
    const states = Object.hasOwn(HIGHLIGHTS, state.highlight) ? HIGHLIGHTS[state.highlight] : null;
    this.graph = graph;
    this.isLiteral = isLiteral;
    this.flags = new Uint8Array(frames.length);
    for (let id = 1; id < frames.length; id++)
      this.flags[id] = Number(
        pattern.test(frames[id].name) && (!states || states.includes(frames[id].state)),
      );
    /** @type {Map<Tree, ReturnType<typeof matchTree>>} */
    this.trees = new Map();
    /** @type {{panel: Panel, span: Span}[] | null} */
    this.matches = null;
    this.position = -1;
  }

  /**
   * The weight of the span's stacks that hold a match anywhere.
   * @param {Panel} panel
   * @param {Span} span
   */
  weightIn({ walk: { tree, way } }, span) {
    const found = this.trees.get(tree) ?? matchTree(tree, this.flags);
    this.trees.set(tree, found);
    const byLeaf = way === 'leaves' && span.parent;
    return span.origins.reduce(
      (sum, node) => sum + (byLeaf ? found.inside[node] * tree.self[node] : found.below[node]),
      0,
    );
  }

  /**
   * "10% of the view, 77.5% of the whole"
   * @param {Span[]} zooms
   */
  describe(zooms) {
    const { panels, total } = this.graph;
    /** @type {(panel: Panel, span: Span, whole?: number) => string} */
    const share = (panel, span, whole = span.value) => {
      const weight = this.weightIn(panel, span);
      const text = formatShare(weight, whole, 1).replace('.0%', '%');
      return text === '0%' && weight > 0 ? '<0.1%' : text;
    };
    const [first, second] = panels.map((panel, i) => share(panel, zooms[i]));
    if (!second && !zooms[0].parent) return first;
    if (second && first !== second) return `${first} of the callers, ${second} of the callees`;
    return `${first} of the view, ${share(panels[0], panels[0].root, total)} of the whole`;
  }

  /** The outermost matching spans from left to right, drawn or not. */
  listMatches() {
    const matches = [];
    for (const panel of this.graph.panels) {
      const pending = [panel.root];
      for (let span = pending.pop(); span && matches.length < MOST_MATCHES; span = pending.pop()) {
        if (span.parent && (span.chain ?? [span.frame]).some((id) => this.flags[id]))
          matches.push({ panel, span });
        else if (this.weightIn(panel, span) > 0)
          for (const child of [...childrenOf(panel.walk, span)].reverse()) pending.push(child);
      }
    }
    return matches;
  }

  /**
   * Moves to the next match or the previous, going round at the ends.
   * @param {1 | -1} step
   */
  step(step) {
    const matches = (this.matches ??= this.listMatches());
    if (matches.length === 0) return null;
    this.position =
      (Math.max(this.position, step < 0 ? 0 : -1) + step + matches.length) % matches.length;
    const count = matches.length < MOST_MATCHES ? matches.length : `the first ${MOST_MATCHES}`;
    return { ...matches[this.position], place: `${this.position + 1} of ${count}` };
  }
}
