// The script of an SVG that is not a chart.
import { fixedGraph } from './core/graph.js';
import { animate } from './ui/svg_host.js';

animate(fixedGraph);
