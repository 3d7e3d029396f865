// Which frames a search finds, and how much weight. It counts stacks, not boxes.
import { changeFrom, changeOf, childrenOf, pathTo } from './spans.js';
import { formatShare } from './text.js';
import { flagCallers, flagSubtrees, sumAt, sumFlagged } from './tree.js';
import { panelsOf, twinOf } from './zoom.js';

/** @import { Frame, Graph, Panel, Span, State, Target, Weights } from './types.js' */
/**
 * `flags` is per frame. `isByLeaf` is for a state, whose share is what ran in it: that of the stacks
 * that end in a match.
 * @typedef {{flags: Uint8Array, isLiteral: boolean, isByLeaf: boolean}} Query
 */

const MOST_MATCHES = 1000;
/** @type {Record<string, string[]>} */
const HIGHLIGHTS = {
  optimized: ['optimized', 'inlined'],
  unoptimized: ['interpreted', 'baseline'],
};

/** @param {string} text */
export const escapePattern = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/**
 * A name that is pasted whole is plain text, and so is what is not yet a regular expression, such
 * as "operator(". Anything else matches both ways, so that a part of "Outer$Inner" is found too.
 * @type {(frames: Frame[], text: string, ignoresCase: boolean) => {pattern: RegExp, isLiteral: boolean}}
 */
export function compileSearch(frames, text, ignoresCase) {
  const flags = ignoresCase ? 'i' : '';
  const pasted = text.trim();
  if (frames.some(({ name }) => name === pasted))
    return {
      pattern: new RegExp(escapePattern(pasted), flags),
      isLiteral: /[$()*+?[\\\]^{|}]/.test(text),
    };
  try {
    const { source } = new RegExp(text);
    return { pattern: new RegExp(`${source}|${escapePattern(text)}`, flags), isLiteral: false };
  } catch {
    return { pattern: new RegExp(escapePattern(text), flags), isLiteral: true };
  }
}

/** @type {(weight: number, whole: number) => string} */
function shareOf(weight, whole) {
  const text = formatShare(weight, whole, 1).replace('.0%', '%');
  return text === '0%' && weight > 0 ? '<0.1%' : text;
}

/** @type {(frames: Frame[], state: State) => Query | null} */
export function queryOf(frames, { search, ignorecase, highlight }) {
  if (!search && !highlight) return null;
  const { pattern, isLiteral } = compileSearch(frames, search, ignorecase !== '');
  const states = Object.hasOwn(HIGHLIGHTS, highlight) ? HIGHLIGHTS[highlight] : null;
  const flags = new Uint8Array(frames.length);
  for (let id = 1; id < frames.length; id++)
    flags[id] = Number(
      (!states || states.includes(frames[id].state)) && pattern.test(frames[id].name),
    );
  return { flags, isLiteral, isByLeaf: states !== null };
}

export class Search {
  /**
   * @param {Frame[]} frames
   * @param {Graph} graph with what is absent from it, if it is a diff
   * @param {Query} query
   */
  constructor(frames, graph, { flags, isLiteral, isByLeaf }) {
    this.frames = frames;
    this.graph = graph;
    this.flags = flags;
    this.isLiteral = isLiteral;
    this.isByLeaf = isByLeaf;
    /** @type {Uint8Array | null} */
    this.inside = null;
    /** @type {Target[] | null} */
    this.matches = null;
  }

  /** @param {Span} span */
  isMatch({ chain, frame }) {
    return (chain ?? [frame]).some((id) => this.flags[id]);
  }

  /**
   * The weight of the span's stacks that hold a match; in a sandwich, in the span's own half.
   * @type {(panel: Panel, span: Span, weights: Weights) => number}
   */
  weightIn({ walk: { tree, way } }, span, { self, total }) {
    const [{ flags, isByLeaf }, { frame, limb }] = [this, tree];
    /** @param {(node: number) => number} weigh */
    const sum = (weigh) => span.origins.reduce((all, node) => all + weigh(node), 0);
    if (way === 'leaves' && span.parent && isByLeaf)
      return sum((node) => flags[frame[node]] * self[limb[node]]);
    if (isByLeaf) return sum((node) => sumFlagged(tree, node, flags, self, false));
    if (way === 'up' || (way === 'leaves' && span.parent)) {
      const inside = (this.inside ??= flagSubtrees(tree, flags));
      return sum((node) => inside[node] * (way === 'up' ? total : self)[limb[node]]);
    }
    if (pathTo(span).some((at) => this.isMatch(at))) return sumAt(tree, total, span.origins);
    return sum((node) => sumFlagged(tree, node, flags, total, true));
  }

  /**
   * An SVG has the stacks that its shown side lacks in a tree of their own.
   * @type {(graph: Graph, panel: Panel, span: Span, side: number) => number}
   */
  absentWeight({ beside, diff }, panel, span, side) {
    const other = beside?.panels.find(({ key }) => key === panel.key);
    const sides = other?.walk.sides;
    if (!diff || !other || !sides || other.walk.tree.frame === panel.walk.tree.frame) return 0;
    const twin = twinOf(this.frames, other, span);
    const { self, total } = sides[side];
    const vanished = total.map((weight, at) => (sides[diff.shown].total[at] ? 0 : weight));
    return twin ? this.weightIn(other, twin, { self, total: vanished }) : 0;
  }

  /** @type {(graph: Graph, panel: Panel, span: Span, whole?: number) => string} */
  describeSpan(graph, panel, span, whole = span.value) {
    const { tree, sides } = panel.walk;
    if (!graph.diff || !sides) return shareOf(this.weightIn(panel, span, tree), whole);
    const matched = changeFrom(
      panel.walk,
      [0, 1].map(
        (side) =>
          this.weightIn(panel, span, sides[side]) + this.absentWeight(graph, panel, span, side),
      ),
    );
    const all = changeOf(panel.walk, span);
    return graph.diff.sideNames
      .map((name, side) => `${shareOf(matched[side], all[side])} of ${name}`)
      .join(', ');
  }

  /**
   * "10% of the view, 77.5% of the whole"
   * @type {(shown: Graph, zooms: Span[]) => string}
   */
  describe(shown, zooms) {
    const graph = shown.summed?.() ?? shown;
    const { panels, diff } = graph;
    const [first] = panels;
    const zoom = shown.chart ? first.root : zooms[0];
    if (panels.length === 1 && !zoom.parent) return this.describeSpan(graph, first, zoom);
    if (panels.length === 1 && diff) return `${this.describeSpan(graph, first, zoom)}, in the view`;
    if (panels.length === 1)
      return `${this.describeSpan(graph, first, zoom)} of the view, ${this.describeSpan(graph, first, first.root, graph.total)} of the whole`;

    const halves = panels.flatMap((panel, i) => {
      const own = panelsOf(graph).filter(({ key }) => key === panel.key);
      if (!own.some(({ walk, root }) => childrenOf(walk, root).length)) return [];
      return `${this.describeSpan(graph, panel, zooms[i])}${diff ? ' in' : ' of'} the ${panel.type}`;
    });
    return halves.join(diff ? '; ' : ', ') || this.describeSpan(graph, panels[1], zooms[1]);
  }

  /** @type {(panel: Panel) => Target[]} the outermost from left to right, drawn or not */
  matchesIn(panel) {
    const { walk, root, isAbsent } = panel;
    const { chart, diff } = this.graph;
    const leads = (walk.way === 'down' ? flagCallers : flagSubtrees)(walk.tree, this.flags);
    /** @param {Span} span a caller that is on the shown side too */
    const isContext = (span) =>
      isAbsent && diff && walk.figures && sumAt(walk.tree, walk.figures[diff.shown], span.origins);
    const matches = [];
    const pending = [...(chart?.shownLanes ?? childrenOf(walk, root))].reverse();
    for (let span = pending.pop(); span && matches.length < MOST_MATCHES; span = pending.pop()) {
      if (chart && span.parent && !chart.holds(span)) continue;
      if (span.parent && this.isMatch(span)) {
        if (!isContext(span)) matches.push({ panel, span });
      } else if (span.nodes.some((node) => leads[node]))
        for (const child of [...childrenOf(walk, span)].reverse()) pending.push(child);
    }
    return matches;
  }

  list() {
    return (this.matches ??= panelsOf(this.graph).flatMap((panel) => this.matchesIn(panel)));
  }

  /** @type {(target: Target | null) => number} or -1 */
  positionOf(target) {
    return target ? this.list().findIndex(({ span }) => span === target.span) : -1;
  }

  /** @type {(from: Target | null, step: 1 | -1) => Target | undefined} going round at the ends */
  step(from, step) {
    const matches = this.list();
    return matches.at((Math.max(this.positionOf(from), step < 0 ? 0 : -1) + step) % matches.length);
  }

  /** @type {(target: Target | null) => string} "1 of 3" */
  placeOf(target) {
    const position = this.positionOf(target);
    if (position < 0) return '';
    const { length } = this.list();
    return `${position + 1} of ${length < MOST_MATCHES ? '' : 'the first '}${length}`;
  }
}
