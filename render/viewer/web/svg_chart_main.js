// The script of an SVG that is a chart. It is a bundle of its own, so that the others stay small.
import { Chart } from './core/chart.js';
import { listenToGestures } from './ui/gestures.js';
import { keepGuidesInSight } from './ui/guides.js';
import { animate } from './ui/svg_host.js';

animate(
  (packed) => new Chart(packed).graph(packed, packed.start.split),
  [listenToGestures, keepGuidesInSight],
);
