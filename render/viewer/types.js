// The shapes that the modules share. This file holds no code and is not part of a bundle.

/**
 * @typedef {[light: string, dark: string]} Colour
 * @typedef {{name: string, unit: string, label: string, isCalls: boolean}} Metric
 * @typedef {{count: number, shape: string, weights: number[]}} PackedTree
 */

/**
 * Sizes in pixels. `maxDepths` is for the call tree, the reversed one, callers and callees.
 * @typedef {object} Look
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {number} wordsRight where the header's or footer's longest line ends
 * @property {number} graphTop
 * @property {number} graphBottom
 * @property {number} em
 * @property {number} rowHeight
 * @property {number} labelSize
 * @property {number} shareSize
 * @property {number} minWidth
 * @property {boolean} minIsPercent
 * @property {number[]} maxDepths
 */

/**
 * What the C side writes; see data.h. An SVG has a tree of spans for each panel; a page has the
 * call tree.
 * @typedef {object} Packed
 * @property {string} digits
 * @property {{title: string, subtitle: string, caption: string, caveat: string,
 *   isPartial: boolean}} words
 * @property {Look} look
 * @property {{view: string, reverse: boolean, order: string, theme: string, split: boolean}} start
 * @property {{background: Colour, ink: Colour, muted: Colour, share: Colour, bar: Colour,
 *   matched: Colour, unmatched: Colour, groups: {name: string, colour: Colour}[]}} colours
 * @property {{units: number, capHeight: number, advances: string}} font
 * @property {string[]} kinds
 * @property {string[]} states
 * @property {Metric[]} metrics
 * @property {{count: number, texts: string, numbers: string, fills: Colour[],
 *   places: string[]}} frames
 * @property {PackedTree[]} trees
 * @property {number} total SVG only
 * @property {number} functionSelf SVG only
 * @property {number} function page only: the frame of the first sandwich, or 0
 * @property {number} leftOut page only: the number of nodes
 * @property {number[][]} [costs] page only, if any are left out: self and total for each frame
 * @property {number[][]} [splitCosts] the same with states apart, if that differs
 */

/**
 * Frames are known by their position, which is also their order by name. The root's is 0.
 * @typedef {object} Frame
 * @property {string} name
 * @property {string[]} forms for labels, longest first; the last is shown without a state
 * @property {Colour} fill
 * @property {number} group its position in `colours.groups`
 * @property {string} kind
 * @property {string} state
 * @property {string} location
 * @property {number} function the frame that stands for its function
 * @property {number} merged the frame that it becomes when states merge
 */

/**
 * A tree with one metric. Each node directly precedes its descendants, which stop before `end`.
 * @typedef {object} Tree
 * @property {number} count
 * @property {Int32Array} parent
 * @property {Int32Array} frame
 * @property {Int32Array} end
 * @property {Float64Array} self
 * @property {Float64Array} rest the weight of children that the file leaves out
 * @property {Float64Array} total
 */

/**
 * How a panel's spans come from a tree.
 * @typedef {object} Walk
 * @property {Tree} tree
 * @property {'down' | 'up' | 'leaves'} way 'leaves' goes up from every node with self weight
 * @property {(frame: number) => number} keyOf frames with one key share a span
 * @property {boolean} byWeight
 */

/**
 * @typedef {object} Span
 * @property {number} frame
 * @property {number} start
 * @property {number} value
 * @property {number} depth
 * @property {Span | null} parent
 * @property {number[]} nodes where its strands are
 * @property {number[]} origins where they began, which gives their weight
 * @property {Span[] | null} children null until asked for
 */

/**
 * @typedef {object} Panel
 * @property {'zoom' | 'callers'} key of its zoom in the address
 * @property {'calls' | 'reversed' | 'callers' | 'callees'} type
 * @property {Walk} walk
 * @property {Span} root
 * @property {boolean} growsUp
 * @property {number} maxDepth
 */

/**
 * One view of the data, at any zoom and width.
 * @typedef {object} Graph
 * @property {Panel[]} panels one, or the two halves of a sandwich
 * @property {Metric} metric
 * @property {number} total what percentages are of
 * @property {number} functionSelf of a sandwich
 * @property {boolean} split whether names show their state
 */

/**
 * @typedef {{text: string, x: number, y: number, size: number}} Text
 * @typedef {object} Box
 * @property {Span} span
 * @property {Panel} panel
 * @property {'frame' | 'parent' | 'bar'} role a parent lies outside the zoom
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Text | null} label
 * @property {Text | null} share its x is its right end
 */

/**
 * @typedef {object} Scene
 * @property {Graph} graph
 * @property {Box[]} boxes
 * @property {Text[]} remarks
 * @property {{x: number, y: number, width: number}[]} cuts
 * @property {number} bottom
 */

/**
 * What the address holds. Values are plain text, except that a zoom's names stay percent-encoded.
 * @typedef {Record<string, string>} State
 */

export {};
