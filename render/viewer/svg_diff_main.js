// The script of an SVG that is a diff. It is a bundle of its own, so that the others stay small.
import { fixedDiffGraph } from './diff.js';
import { animate } from './svg_host.js';

animate(fixedDiffGraph);
