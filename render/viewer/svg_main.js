// The script of an SVG that is not a chart.
import { fixedGraph } from './graph.js';
import { animate } from './svg_host.js';

animate(fixedGraph);
