// The script of an SVG that is a chart. It is a bundle of its own, so that the others stay small.
import { Chart } from './core/chart.js';
import { listenToDrags } from './ui/drag.js';
import { animate } from './ui/svg_host.js';

const chartExplorer = animate((packed) => new Chart(packed).graph(packed, packed.start.split));
if (chartExplorer) listenToDrags(chartExplorer);
