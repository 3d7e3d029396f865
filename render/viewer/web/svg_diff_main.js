// The script of an SVG that is a diff. It is a bundle of its own, so that the others stay small.
import { fixedDiffGraph } from './core/diff.js';
import { animate } from './ui/svg_host.js';

animate(fixedDiffGraph);
