
const PLOT = {width: 620, height: 440, left: 62, right: 36, top: 18, bottom: 50};
const COLOURS = ['#2f7ed8', '#d55e00', '#009e73', '#b2569b', '#a88400', '#7a6ff0', '#0e9aa7', '#8a8f98'];
const UNDECIDED = {na: 'n/a', refused: 'refused', wrong: 'the wrong answer for either label'};

/** Each group's rows, one for every environment, in the same order. */
const groups = [];
for (let i = 0; i < data.rows.length; i += data.environments) {
  groups.push(data.rows.slice(i, i + data.environments));
}

const figure = el('div', {id: 'plot'});
const choice = el('select', {id: 'group', change: draw},
  groups.map(([row]) => el('option', {}, groupName(row))));

function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children.flat());
  return node;
}

function groupName(row) {
  return row.by === null ? row.group : `${row.by}: ${row.group}`;
}

function environmentName(row) {
  return row.comparator === null ? row.environment : `${row.environment} (${row.comparator})`;
}

function canPlot(row) {
  return row.false_refusal !== null && row.spurious_acceptance !== null;
}

function rate(row, name) {
  return row[name] === null ? [] : [percent(row[name]), el('span', {class: 'muted'},
    ` (${(100 * row[`${name}_low`]).toFixed(1)}–${(100 * row[`${name}_high`]).toFixed(1)})`)];
}

/** Returns round percentages from 0 to just past every interval of a rate. */
function ticks(rows, name) {
  const most = 100 * Math.max(0.05, ...rows.map((row) => row[`${name}_high`]));
  const step = [1, 2, 5, 10, 20].find((size) => most / size <= 7);
  return Array.from({length: Math.ceil(most / step) + 1}, (unused, i) => i * step);
}

function plot(rows) {
  const shown = rows.filter(canPlot);
  const across = ticks(shown, 'false_refusal');
  const up = ticks(shown, 'spurious_acceptance');
  const floor = PLOT.height - PLOT.bottom;
  const end = PLOT.width - PLOT.right;
  const x = (share) => PLOT.left + 100 * share / across.at(-1) * (end - PLOT.left);
  const y = (share) => floor - 100 * share / up.at(-1) * (floor - PLOT.top);
  const line = (x1, y1, x2, y2, more) => svg('line', {x1, y1, x2, y2, stroke: 'currentColor', ...more});
  const text = (at, words) => svg('text', {fill: 'currentColor', 'font-size': 13, ...at}, words);
  const middle = {'text-anchor': 'middle'};

  // Environments with the same rates share a label, or one would hide the others.
  const labels = new Map();
  const points = shown.map((row) => {
    const index = rows.indexOf(row);
    const [cx, cy] = [x(row.false_refusal), y(row.spurious_acceptance)];
    const near = [...labels.keys()].find(([lx, ly]) => Math.abs(lx - cx) < 12 && Math.abs(ly - cy) < 12);
    labels.set(near ?? [cx, cy], [...labels.get(near) ?? [], index + 1]);
    const bar = {'stroke-width': 2, opacity: 0.55};
    return svg('g', {class: 'environment', color: COLOURS[index % COLOURS.length]},
      svg('title', {}, visible(`${environmentName(row)}: ${percent(row.false_refusal)} false refusal, ` +
        `${percent(row.spurious_acceptance)} spurious acceptance`)),
      line(x(row.false_refusal_low), cy, x(row.false_refusal_high), cy, bar),
      line(cx, y(row.spurious_acceptance_low), cx, y(row.spurious_acceptance_high), bar),
      svg('circle', {cx, cy, r: 5.5, fill: 'currentColor'}));
  });
  const image = svg('svg', {viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: 'img',
    'aria-label': 'Spurious acceptance against false refusal. The table below has the numbers.'},
  across.flatMap((tick) => [line(x(tick / 100), PLOT.top, x(tick / 100), floor, {opacity: 0.14}),
    text({x: x(tick / 100), y: floor + 20, ...middle}, `${tick}%`)]),
  up.flatMap((tick) => [line(PLOT.left, y(tick / 100), end, y(tick / 100), {opacity: 0.14}),
    text({x: PLOT.left - 10, y: y(tick / 100) + 4, 'text-anchor': 'end'}, `${tick}%`)]),
  text({x: (PLOT.left + end) / 2, y: PLOT.height - 6, ...middle}, 'False refusal: right SQL refused'),
  text({transform: `translate(13 ${(PLOT.top + floor) / 2}) rotate(-90)`, ...middle},
    'Spurious acceptance: wrong SQL accepted'),
  points,
  [...labels].map(([[cx, cy], numbers]) => text({x: cx + 8, y: cy - 7, 'font-weight': 700}, numbers.join(', '))));
  image.style.maxWidth = '44rem';
  return image;
}

function legend(rows) {
  return el('ol', {id: 'legend'}, rows.map((row, index) => {
    const dot = el('span', {'aria-hidden': 'true'}, '● ');
    dot.style.color = COLOURS[index % COLOURS.length];
    return el('li', {}, dot, environmentName(row),
      row.na > 0 && el('span', {class: 'warn'}, ` · ${count(row.na)} n/a`),
      !canPlot(row) && el('span', {class: 'muted'}, ' · not plotted: a rate has no denominator'));
  }));
}

function draw() {
  const rows = groups[choice.selectedIndex] ?? [];
  figure.replaceChildren(el('div', {class: 'columns'}, plot(rows), legend(rows)));
}

function table() {
  const numbers = (tag, cells) => cells.map((cell) => el(tag, {class: 'number'}, cell));
  return el('div', {class: 'scroll', tabindex: 0}, el('table', {id: 'counts'},
    el('thead', {}, el('tr', {}, el('th', {}, 'Group'), el('th', {}, 'Environment'),
      numbers('th', ['TP', 'FP', 'FN', 'TN', 'n/a', 'Undecided', 'Precision', 'False refusal', 'Spurious acceptance']))),
    el('tbody', {}, data.rows.map((row) => el('tr', {},
      el('td', {}, groupName(row)), el('td', {}, environmentName(row)),
      numbers('td', [...[row.tp, row.fp, row.fn, row.tn, row.na, row.undecided].map(count),
        rate(row, 'precision'), rate(row, 'false_refusal'), rate(row, 'spurious_acceptance')]))))));
}

document.title = 'samerows confusion';
document.body.append(
  el('header', {}, el('h1', {}, 'samerows confusion'),
    el('p', {class: 'muted'}, `${count(data.pairs)} labelled pairs. Positive means accepted. ` +
      `Undecided counts as ${UNDECIDED[data.undecided]}. Bars and brackets are 95% Wilson intervals.`)),
  el('main', {},
    el('section', {}, el('h2', {}, 'The two ways to fail; the lower left is best'),
      groups.length > 1 && el('div', {class: 'filters'}, el('label', {}, 'Group', choice)), figure),
    el('section', {}, el('h2', {}, 'Counts'), table())));
draw();
