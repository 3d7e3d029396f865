// The shapes that the modules share. This file holds no code and is not part of a bundle.

/**
 * @typedef {[light: string, dark: string]} Colour
 * @typedef {{name: string, colour: Colour}} Swatch
 * @typedef {{name: string, unit: string, label: string, isCalls: boolean, samples?: number}} Metric
 * @typedef {[from: number, to: number]} Range of time, without its end
 * @typedef {{count: number, stride: number, shape: string, weights: number[]}} PackedTree
 */

/**
 * Sizes in pixels. `maxDepths` is for the call tree, the reversed one, callers and callees.
 * @typedef {object} Look
 * @property {number} width
 * @property {number} height
 * @property {number} margin
 * @property {number} graphTop
 * @property {number} graphBottom
 * @property {number} em
 * @property {number} rowHeight
 * @property {number} labelSize
 * @property {number} shareSize
 * @property {number} minWidth
 * @property {boolean} minIsPercent
 * @property {number[]} maxDepths
 * @property {boolean} foldsChains
 * @property {boolean} trimsNeedles
 * @property {boolean} rounds the figures in tooltips
 */

/**
 * See chart_data.c. Its tree has a node for each lane, with the lane's calls below it.
 * @typedef {object} PackedChart
 * @property {number} start
 * @property {number} length
 * @property {Metric} clock
 * @property {string[]} lanes
 * @property {PackedTree} tree
 * @property {number} mostLanes to draw
 * @property {boolean} growsUp
 */

/**
 * The weight before and after and then, if they were counted, the samples before and after.
 * @typedef {number[]} Change
 */

/**
 * See diff_data.c.
 * @typedef {object} PackedDiff
 * @property {number} shown the side that gives the widths: 0 is before
 * @property {boolean} isDifference the sides are only what shrank and what grew
 * @property {boolean} isNormalized shares are compared
 * @property {number[]} scales make the sides' weights comparable
 * @property {number[]} [sampleScales] the same for samples, if those stand for weights
 * @property {Counting | null} counting null if noise is not known
 * @property {number} leastRatio that counts as a change, if it is not
 * @property {Change} whole
 * @property {Change} selfChange of the first sandwich
 * @property {number[]} columns page only: the metric of each figure of a change
 * @property {Swatch[]} levels from the largest fall to the largest growth
 * @property {string} absent the word for what the shown side lacks
 * @property {Colour} hatch
 * @property {string} finding
 */

/**
 * A frame's verdict: the bars for its total and its self weight; and 1 if growth arose in its
 * function, -1 if a fall did, or 0.
 * @typedef {{bars?: Bar[], origin?: number}} Verdict
 * @typedef {PackedDiff & {verdictOf: (frame: number) => Verdict, sideNames: string[], isOfRange?: boolean}} Diff
 */

/**
 * See timeline_data.c. `gaps`, `slots` and `series` are positions in `lists`. `step` is that of the
 * grid on which samples were joined, or 0.
 * @typedef {number | number[] | {scale: number, text: string}} PackedList
 * @typedef {Record<'from' | 'to' | 'step' | 'count' | 'gaps' | 'slots', number> &
 *   {clock: Metric, series: (number[] | null)[], lists: PackedList[]} &
 *   Pick<PackedDiff, 'levels' | 'hatch'>} PackedTimeline
 */

/**
 * The colours of one metric. The last group is "other". `fills` and `slots` are per frame.
 * @typedef {{groups: Swatch[], fills: Colour[], slots: Uint8Array}} Palette
 */

/**
 * See judge/counting.h and judge/bars.h.
 * @typedef {Record<'period' | 'drift' | 'unchanged' | 'burst', number>} Constants
 * @typedef {Constants & {runs: number[], whole: Change}} Counting
 * @typedef {{hundredths: number, direction: number}} Bar
 */

/**
 * See line_data.c. `listings` has, for each metric, one for each heavy function. `paths` has what
 * stands for {file} in `link`, or '' for a file that has no link.
 * @typedef {[number: number, self: number, total: number, isHot: number, text: string,
 *   file?: string]} ListedLine
 * @typedef {{file: string, hasTotals: boolean, lines: ListedLine[]}} Listing
 * @typedef {{listings: Record<number, Listing>[], link: string, paths: Record<string, string>}}
 *   PackedSource
 */

/**
 * @typedef {{tooltip?: string, link?: string, attributes?: Record<string, string>}} Extras
 */

/**
 * What the C side writes; see data.h. An SVG has a tree of spans for each panel; a page has the
 * call tree.
 * @typedef {object} Packed
 * @property {string} digits
 * @property {{title: string, subtitle: string, caption: string, caveat: string,
 *   nameType: string, isPartial: boolean}} words
 * @property {Look} look
 * @property {{view: string, reverse: boolean, order: string, theme: string, split: boolean}} start
 * @property {{background: Colour, ink: Colour, muted: Colour, share: Colour, bar: Colour,
 *   rule: Colour, matched: Colour, unmatched: Colour, match?: Colour, outline?: Colour,
 *   ground?: Colour}} colours
 * @property {{units: number, capHeight: number, advances: string}} font
 * @property {string[]} kinds
 * @property {string[]} states
 * @property {Metric[]} metrics
 * @property {{count: number, texts: string, numbers: string, fills: Colour[],
 *   palettes: ({groups: Swatch[], numbers: string} | null)[],
 *   places: string[], inks: Record<string, Colour[]>, extras: Record<number, Extras>,
 *   lit?: number[]}} frames `inks` has the label's and the share's, for fills that need others
 * @property {PackedPins} pins
 * @property {PackedSource} source page only
 * @property {PackedChart} [chart]
 * @property {PackedDiff} [diff]
 * @property {PackedTimeline} [timeline] page only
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
 * @property {string} kind
 * @property {string} state
 * @property {string} place its file, or else its module
 * @property {number} line
 * @property {string} location both together
 * @property {number} function the frame that stands for its function
 * @property {number} merged the frame that it becomes when states merge
 * @property {Bar[]} [bars] these two are a diff's; see Verdict
 * @property {number} [origin]
 */

/**
 * A tree without weights. Each node directly precedes its descendants, which stop before `end`.
 * @typedef {{count: number, parent: Int32Array, frame: Int32Array, end: Int32Array}} Nodes
 */

/**
 * A limb is a chain of nodes that all stacks pass through whole, so they share their total weight.
 * Its self weight is that of its `last` node. `limb` has each node's, and `limbs` is their own tree.
 * Deep stacks make several times fewer limbs than nodes.
 * @typedef {{count: number, parent: Int32Array, end: Int32Array, last: Int32Array}} Limbs
 * @typedef {Nodes & {limb: Int32Array, limbs: Limbs}} Shape
 */

/**
 * A tree with one metric, by limb. `rest` is the weight of children that the file leaves out, and
 * `leftOut` the sum of that.
 * @typedef {{self: Float64Array, total: Float64Array}} Weights
 * @typedef {Shape & Weights & {rest: Float64Array, leftOut: number}} Tree
 */

/**
 * How a panel's spans come from a tree.
 * @typedef {object} Walk
 * @property {Tree} tree
 * @property {'down' | 'up' | 'leaves'} way 'leaves' goes up from every node with self weight
 * @property {(frame: number) => number} keyOf frames with one key share a span
 * @property {boolean} byWeight
 * @property {Int32Array} seats per frame: scratch space for finding a span's children
 * @property {boolean} [meetsCallers] whichever way the tree is walked
 * @property {(frame: number) => boolean} [mayFold] if chains are folded: whether a frame can go
 * @property {Float64Array[]} [figures] in a diff: each figure of a change, by limb
 * @property {Weights[]} [sides] the same for self and total weight
 * @property {(sums: number[]) => Change} [toChange] if sums over those are not yet a change
 * @property {(caller: Span, callee: Span) => boolean} [differ] in a diff: on either side
 * @property {(span: Span) => Span[]} [expand] in a chart: a span's children, which have their place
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
 * @property {number[]} [chain] the frames that are folded into its row, its own among them
 * @property {Change | null} [change] in a diff, once asked for
 * @property {number} [joined] in a chart: further short calls that it stands for
 * @property {string} [name] of a lane
 * @property {Span} [lane] of the part of a lane that a zoom shows
 * @property {string} [step] in a zoom's path, of a span that stands for all states of its function
 * @property {boolean} [isBundle] such a span is not drawn: its children are those states, in its row
 */

/**
 * @typedef {object} Panel
 * @property {'zoom' | 'callers'} key of its zoom in the address
 * @property {'calls' | 'reversed' | 'callers' | 'callees'} type
 * @property {Walk} walk
 * @property {Span} root
 * @property {boolean} growsUp
 * @property {number} maxDepth
 * @property {boolean} [isAbsent] it holds what the shown side of a diff lacks
 */

/**
 * A zoom, and the stretch of the picture that it gets.
 * @typedef {{panel: Panel, zoom: Span, left: number, width: number}} Part
 * @typedef {{panel: Panel, span: Span}} Target
 */

/**
 * One view of the data, at any zoom and width.
 * @typedef {object} Graph
 * @property {Panel[]} panels one, or the two halves of a sandwich
 * @property {Metric} metric
 * @property {number} total what percentages are of
 * @property {number} functionSelf of a sandwich
 * @property {boolean} split whether names show their state
 * @property {Palette} [palette] in place of the first metric's
 * @property {Uint8Array} [isHidden] per frame
 * @property {string} [barState] of a sandwich of one state
 * @property {import('./chart.js').Chart} [chart]
 * @property {() => Graph} [summed] of a page's chart: the same stacks, as a flame graph
 * @property {typeof import('./layout.js').Layout} [Layout] in place of the usual one
 * @property {() => Pin[]} [wholePins] the numbered pins without a zoom; in a diff, at any zoom
 * @property {Diff} [diff] the rest is for a diff too
 * @property {Graph} [beside] the stacks that the shown side lacks
 * @property {Change} [selfChange] of a sandwich
 * @property {(box: Box) => string[]} [factsOf]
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
 * @property {Colour} [fill] these four are a diff's own
 * @property {boolean} [isGrey]
 * @property {number} [opacity]
 * @property {() => string} [describe] its tooltip, if that is not the usual one
 */

/**
 * A span that is drawn. `parent` is a position among the others, and `edge` its right end.
 * `rowsOver` is how far it is past the last row of a needle.
 * @typedef {{span: Span, parent: number, isCut: boolean, x: number, edge: number,
 *   rowsOver?: number}} Item
 */

/**
 * See layout/pins.h, places.h and sky.h. `most` is the number of hot spots to show.
 * @typedef {{type: string, number: number, frame: number, text: string, matches?: number[]}} Pin
 * @typedef {{most: number, list: Pin[]}} PackedPins
 * @typedef {{pin: Pin, part: Part, item: Item, span: Span, start: number, value: number}} Place
 * @typedef {Record<'from' | 'to' | 'foot' | 'width' | 'height' | 'rise', number> &
 *   Record<'stem' | 'centre' | 'bottom' | 'caption', number> &
 *   {pin: Pin, isDisc: boolean, captions: number[], lines: string[], isCovered?: boolean,
 *   isPlaced?: boolean}} Flag
 */

/**
 * A filled rectangle, a disc or, with `dash`, a dashed line.
 * @typedef {'ink' | 'muted' | 'background' | 'bar'} Ink
 * @typedef {{x: number, y: number, width: number, height: number, ink: Ink, radius?: number,
 *   isDisc?: boolean, dash?: number, isUpright?: boolean, pin?: Pin}} Mark
 */

/**
 * `base` is the top of the row that has its name.
 * @typedef {{name: string, top: number, bottom: number, base: number}} Lane
 */

/**
 * @typedef {object} Scene
 * @property {Graph} graph
 * @property {Box[]} boxes
 * @property {Text[]} remarks
 * @property {Mark[]} cuts
 * @property {Mark[]} marks these two lie over the boxes
 * @property {(Text & {ink: Ink, isBold?: boolean, pin: Pin})[]} words
 * @property {{x: number, y: number, height: number}[]} rules
 * @property {{ticks: Text[], axes: number[], lanes: Lane[]}} [guides] of a chart
 * @property {string} hatch a path
 * @property {number} bottom
 */

/**
 * What the address holds. Values are plain text, except that names in a path stay percent-encoded.
 * @typedef {Record<string, string>} State
 */

export {};
