// Draws the sizes that size_map.c wrote. Names reach the page only through textContent, title and fillText,
// so none can become markup. A node's children are worked out when it is first drawn large enough to show them.
"use strict";

// In the order of `enum use` in sizes.h.
const USES = [
  { name: "code", hue: 210, shown: true },
  { name: "read-only", hue: 140, shown: true },
  { name: "data", hue: 35, shown: true },
  { name: "zeroed", hue: 285, shown: true },
  { name: "not loaded", hue: 0, shown: false },
];
const HEADING_HEIGHT = 16;
const BORDER = 2;
const SMALLEST_AREA = 40; // Smaller boxes are drawn together as one.
const NESTING_DRAWN = 2;
const MAX_ROWS = 300;

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const pieces = data.sections.flatMap((section) =>
  section.pieces.map(([object, size, symbol]) => ({ section, object: data.objects[object], size, symbol })));

const byLibrary = (piece) => piece.object[0];
const byObject = (piece) => piece.object[1];
const bySection = (piece) => piece.section.name;
const bySymbol = (piece) => piece.symbol ?? `[${piece.section.name}, no symbol]`;
const GROUPINGS = {
  library: [byLibrary, byObject, bySymbol],
  section: [bySection, byLibrary, byObject, bySymbol],
};

let levels; // One of GROUPINGS.
let current; // The node that fills the map.
let boxes = []; // As drawn: parents before their children.

function createNode(name, parent, level) {
  const depth = parent ? parent.depth + 1 : 0;
  return { name, parent, level, depth, size: 0, sizeByUse: USES.map(() => 0), pieces: [] };
}

function addPiece(node, piece) {
  node.size += piece.size;
  node.sizeByUse[piece.section.use] += piece.size;
  node.pieces.push(piece);
}

function childrenOf(node) {
  if (node.children) return node.children;
  const level = levels[node.depth];
  const byName = new Map();
  for (const piece of level ? node.pieces : []) {
    const name = level(piece);
    if (!byName.has(name)) byName.set(name, createNode(name, node, level));
    addPiece(byName.get(name), piece);
  }
  node.children = [...byName.values()].sort((left, right) => right.size - left.size);
  return node.children;
}

const isLeaf = (node) => node.depth === levels.length;
const ancestry = (node) => (node ? [...ancestry(node.parent), node] : []);

function shortName(node) {
  const isPath = node.level === byLibrary || node.level === byObject;
  return isPath ? node.name.slice(node.name.lastIndexOf("/") + 1) : node.name;
}

function formatSize(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

function describe(node) {
  const path = ancestry(node);
  const share = ((100 * node.size) / path[0].size).toFixed(2);
  return `${node.size.toLocaleString("en")} bytes (${share}%): ${path.slice(1).map((step) => step.name).join(" › ")}`;
}

// Squarified layout: a row along the shorter side grows while that makes its boxes more nearly square.
function arrange(nodes, total, { x, y, width, height }) {
  const placed = [];
  const scale = (width * height) / total;
  for (let first = 0; first < nodes.length && nodes[first].size * scale >= SMALLEST_AREA; ) {
    const side = Math.min(width, height);
    const worstRatio = (sum, last) => {
      const thicknessSquared = ((sum * scale) / side) ** 2;
      return Math.max((nodes[first].size * scale) / thicknessSquared, thicknessSquared / (nodes[last].size * scale));
    };
    let end = first + 1;
    let sum = nodes[first].size;
    while (end < nodes.length && worstRatio(sum + nodes[end].size, end) <= worstRatio(sum, end - 1))
      sum += nodes[end++].size;
    const thickness = (sum * scale) / side;
    const isColumn = width >= height;
    for (let offset = 0; first < end; first++) {
      const node = nodes[first];
      const length = (side * node.size) / sum;
      placed.push(isColumn ? { node, x, y: y + offset, width: thickness, height: length }
                           : { node, x: x + offset, y, width: length, height: thickness });
      offset += length;
    }
    [x, width] = isColumn ? [x + thickness, width - thickness] : [x, width];
    [y, height] = isColumn ? [y, height] : [y + thickness, height - thickness];
  }
  return placed;
}

function colourOf(node, lightness) {
  const mainUse = node.sizeByUse.indexOf(Math.max(...node.sizeByUse));
  return `hsl(${USES[mainUse].hue} 55% ${lightness}%)`;
}

function drawLabel(context, box) {
  const room = box.width - 2 * BORDER - 2;
  if (room < 24 || box.height < HEADING_HEIGHT) return;
  const label = `${shortName(box.node).slice(0, room / 4)}  ${formatSize(box.node.size)}`;
  context.save();
  context.beginPath();
  context.rect(box.x, box.y, box.width - BORDER, box.height);
  context.clip();
  context.fillStyle = "#111";
  context.fillText(label, box.x + BORDER + 2, box.y + 12);
  context.restore();
}

function drawChildren(context, node, area, nesting) {
  for (const box of arrange(childrenOf(node), node.size, area)) {
    boxes.push(box);
    context.fillStyle = colourOf(box.node, 66 + 11 * nesting);
    context.fillRect(box.x, box.y, box.width, box.height);
    context.strokeStyle = nesting ? colourOf(box.node, 56 + 8 * nesting) : "#fff";
    context.strokeRect(box.x, box.y, box.width, box.height);
    drawLabel(context, box);
    const inside = { x: box.x + BORDER, y: box.y + HEADING_HEIGHT, width: box.width - 2 * BORDER,
                     height: box.height - HEADING_HEIGHT - BORDER };
    if (nesting < NESTING_DRAWN && inside.width > 30 && inside.height > 20)
      drawChildren(context, box.node, inside, nesting + 1);
  }
}

function drawMap() {
  const canvas = element("map");
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  context.fillStyle = "#e4e7eb";
  context.fillRect(0, 0, width, height);
  boxes = [];
  drawChildren(context, current, { x: 0, y: 0, width, height }, 0);
}

function create(tag, properties, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

const linkTo = (node) => create("button", { textContent: shortName(node), onclick: () => show(node) });

function createRow(node) {
  return create("tr", { title: node.name, onmouseenter: () => (element("detail").textContent = describe(node)) },
    create("td", { textContent: formatSize(node.size) }),
    create("td", {}, isLeaf(node) ? node.name : linkTo(node)));
}

function show(node) {
  current = node;
  element("path").replaceChildren(...ancestry(node).flatMap((step) => [" › ", linkTo(step)]).slice(1),
    ` — ${formatSize(node.size)} (${node.size.toLocaleString("en")} bytes)`);
  const children = childrenOf(node);
  const rest = children.slice(MAX_ROWS);
  const rows = children.slice(0, MAX_ROWS).map(createRow);
  if (rest.length)
    rows.push(create("tr", {},
      create("td", { textContent: formatSize(rest.reduce((sum, child) => sum + child.size, 0)) }),
      create("td", { textContent: `in ${rest.length} more` })));
  element("rows").replaceChildren(...rows);
  drawMap();
}

function rebuild() {
  levels = GROUPINGS[element("grouping").value];
  const wanted = element("filter").value;
  const root = createNode(data.output, null, null);
  for (const piece of pieces) {
    if (piece.size && USES[piece.section.use].shown && (!wanted || levels.some((level) => level(piece).includes(wanted))))
      addPiece(root, piece);
  }
  show(root);
}

function nodeAt({ offsetX, offsetY }) {
  return boxes.findLast(({ x, y, width, height }) =>
    offsetX >= x && offsetX < x + width && offsetY >= y && offsetY < y + height)?.node;
}

function start() {
  document.title = `Size map of ${data.output}`;
  for (const use of USES) {
    const box = create("input", { type: "checkbox", checked: use.shown });
    box.onchange = () => {
      use.shown = box.checked;
      rebuild();
    };
    element("uses").append(create("label", { style: `background: hsl(${use.hue} 55% 77%)` }, box, use.name));
  }
  element("map").onmousemove = (event) => {
    const node = nodeAt(event);
    element("detail").textContent = node ? describe(node) : "Parts too small to draw; see the table.";
  };
  element("map").onclick = (event) => {
    const step = ancestry(nodeAt(event))[current.depth + 1];
    if (step && !isLeaf(step)) show(step);
  };
  let typing;
  element("filter").oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(rebuild, 200);
  };
  element("grouping").onchange = rebuild;
  document.onkeydown = (event) => {
    if (event.key === "Escape" && current.parent) show(current.parent);
  };
  rebuild();
  new ResizeObserver(drawMap).observe(element("frame"));
}

start();
