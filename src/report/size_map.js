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
const LINE_HEIGHT = 13;
const MAX_LABEL_LINES = 4;
const BORDER = 2;
const SMALLEST_AREA = 40; // Smaller boxes are drawn together as one.
const NESTING_DRAWN = 4;
const MAX_ROWS = 300;

const element = (id) => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const pieces = data.sections.flatMap((section) =>
  section.pieces.map(([object, size, symbol]) => ({ section, object: data.objects[object], size, symbol })));

// A piece is found by a row of steps, such as its library, its object and its symbol.
const step = (kind, name) => ({ kind, name });
const byLibrary = (piece) => step("path", piece.object[0]);
const byObject = (piece) => step("path", piece.object[1]);
const bySection = (piece) => step("group", piece.section.name);
const bySymbol = (piece) =>
  piece.symbol === undefined ? step("group", `[${piece.section.name}, no symbol]`) : step("symbol", piece.symbol);

// Labels that start with .L are the compiler's own, and say nothing of the source.
const hasSourceName = (piece) => piece.symbol !== undefined && !piece.symbol.startsWith(".L");
const scopesOfPiece = (piece) => (piece.scopes ??= hasSourceName(piece) ? scopesOf(piece.symbol) : []);
const joinScopes = (scopes) => scopes.map((scope) => scope.name).join("::");

function stepsByNamespace(piece) {
  const scopes = scopesOfPiece(piece);
  if (!scopes.length) return [step("group", "[unnamed]"), bySection(piece), byLibrary(piece), bySymbol(piece)];
  const global = scopes.length === 1 ? [step("group", "[global]")] : [];
  return [...global, ...scopes.map((scope) => step("scope", scope.name)), bySymbol(piece)];
}

// All instances of a template are together, under the outermost template in their name.
function stepsByTemplate(piece) {
  const scopes = scopesOfPiece(piece);
  const end = scopes.findIndex((scope) => scope.isTemplate) + 1;
  if (!end) return [step("group", "[no template]"), ...stepsByNamespace(piece)];
  const member = end < scopes.length ? [step("scope", joinScopes(scopes.slice(end)))] : [];
  return [step("template", `${joinScopes(scopes.slice(0, end))}<>`), ...member, bySymbol(piece)];
}

// Initialized data is counted both where it runs and where it is loaded.
const inEachRegion = (piece) =>
  piece.section.regions.length ? piece.section.regions.map((region) => ({ ...piece, region })) : [piece];
const byRegion = (piece) => step("group", data.regions[piece.region]?.name ?? "[no region]");

const GROUPINGS = {
  region: (piece) => [byRegion(piece), ...GROUPINGS.section(piece)],
  library: (piece) => [byLibrary(piece), byObject(piece), bySymbol(piece)],
  section: (piece) => [bySection(piece), byLibrary(piece), byObject(piece), bySymbol(piece)],
  namespace: stepsByNamespace,
  template: stepsByTemplate,
};

let current; // The node that fills the map.
let boxes = []; // As drawn: parents before their children.

function createNode({ kind, name }, parent, nodePieces) {
  const node = { kind, name, parent, depth: parent ? parent.depth + 1 : 0, pieces: nodePieces, size: 0,
                 sizeByUse: USES.map(() => 0) };
  for (const piece of nodePieces) {
    node.size += piece.size;
    node.sizeByUse[piece.section.use] += piece.size;
  }
  return node;
}

// A scope that holds just one symbol is shown as that symbol.
function createChild(parent, group) {
  const own = group[0].steps[parent.depth];
  const isLone = own.kind === "scope" && group.every((piece) => piece.symbol === group[0].symbol);
  return createNode(isLone ? bySymbol(group[0]) : own, parent, group);
}

const isLeaf = (node) => node.kind === "symbol" || node.depth === node.pieces[0]?.steps.length;
const ancestry = (node) => (node ? [...ancestry(node.parent), node] : []);

function childrenOf(node) {
  if (node.children) return node.children;
  const keyOf = ({ steps }) => `${steps[node.depth].kind} ${steps[node.depth].name}`;
  const groups = isLeaf(node) ? [] : [...groupBy(node.pieces, keyOf).values()];
  node.children = groups.map((group) => createChild(node, group)).sort((left, right) => right.size - left.size);
  return node.children;
}

const isSourceName = (node) => node.kind === "symbol" || node.kind === "template";

// From the longest to the shortest.
function labelsOfNode(node) {
  if (node.kind === "path") return [node.name.slice(node.name.lastIndexOf("/") + 1)];
  if (!isSourceName(node)) return [node.name];
  node.parent.labels ??= labelsOf(node.parent.children.filter(isSourceName).map((child) => child.name));
  return node.parent.labels.get(node.name);
}

const shortName = (node) => labelsOfNode(node).at(node.kind === "symbol" ? -1 : 0);

function formatSize(bytes) {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${(bytes / 1024).toFixed(1)} KiB` : `${(bytes / 1024 ** 2).toFixed(1)} MiB`;
}

function describe(node) {
  const path = ancestry(node);
  const share = ((100 * node.size) / path[0].size).toFixed(2);
  return `${node.size.toLocaleString("en")} bytes (${share}%): ${path.slice(1).map(({ name }) => name).join(" › ")}`;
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

// Breaks between words where it can, and ends with "…" if the lines do not suffice.
function wrap(text, fits, maxLines) {
  const lines = [];
  while (text && lines.length < maxLines) {
    const ending = lines.length === maxLines - 1 ? "…" : "";
    if (fits(text)) return [...lines, text];
    let length = 1;
    while (fits(text.slice(0, length + 1) + ending)) length++;
    const atWord = /^.*(?:[^\w:…]|::|_|[a-z](?=[A-Z]))(?=.)/.exec(text.slice(0, length + 1))?.[0].length;
    if (!ending && atWord > length / 2) length = atWord;
    lines.push(text.slice(0, length) + ending);
    text = text.slice(length).trimStart();
  }
  return lines;
}

// A box that holds others has one line for its label, and any other box has its whole height.
function drawLabel(context, box, holdsBoxes) {
  const room = box.width - 2 * BORDER - 4;
  if (room < 30 || box.height < HEADING_HEIGHT) return;
  const fits = (text) => text.length < room / 2 && context.measureText(text).width <= room;
  const maxLines = holdsBoxes ? 1 : Math.min(MAX_LABEL_LINES, Math.floor((box.height - 3) / LINE_HEIGHT));
  const labels = labelsOfNode(box.node);
  const lines = wrap(labels.find(fits) ?? labels.at(-1), fits, maxLines);
  const size = formatSize(box.node.size);
  if (!holdsBoxes && (lines.length + 1) * LINE_HEIGHT + 3 <= box.height && fits(size)) lines.push(size);
  else if (fits(`${lines.at(-1)}  ${size}`)) lines.push(`${lines.pop()}  ${size}`);
  context.fillStyle = "#111";
  lines.forEach((line, index) => context.fillText(line, box.x + BORDER + 2, box.y + 12 + index * LINE_HEIGHT));
}

function drawChildren(context, node, area, nesting) {
  for (const box of arrange(childrenOf(node), node.size, area)) {
    boxes.push(box);
    context.fillStyle = colourOf(box.node, 66 + 7 * nesting);
    context.fillRect(box.x, box.y, box.width, box.height);
    context.strokeStyle = nesting ? colourOf(box.node, 52 + 6 * nesting) : "#fff";
    context.strokeRect(box.x, box.y, box.width, box.height);
    const inside = { x: box.x + BORDER, y: box.y + HEADING_HEIGHT, width: box.width - 2 * BORDER,
                     height: box.height - HEADING_HEIGHT - BORDER };
    const holdsBoxes = !isLeaf(box.node) && nesting < NESTING_DRAWN && inside.width > 60 && inside.height > 30;
    drawLabel(context, box, holdsBoxes);
    if (holdsBoxes) drawChildren(context, box.node, inside, nesting + 1);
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
    create("td", {}, isLeaf(node) ? shortName(node) : linkTo(node)));
}

function show(node) {
  current = node;
  element("path").replaceChildren(...ancestry(node).flatMap((place) => [" › ", linkTo(place)]).slice(1),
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
  const stepsOf = GROUPINGS[element("grouping").value];
  const wanted = element("filter").value;
  const counted = stepsOf === GROUPINGS.region ? pieces.flatMap(inEachRegion) : pieces;
  const shown = counted.filter((piece) => piece.size && USES[piece.section.use].shown);
  for (const piece of shown) piece.steps = stepsOf(piece);
  const matching = shown.filter((piece) => piece.steps.some(({ name }) => name.includes(wanted)));
  show(createNode(step("group", data.output), null, matching));
}

function nodeAt({ offsetX, offsetY }) {
  return boxes.findLast(({ x, y, width, height }) =>
    offsetX >= x && offsetX < x + width && offsetY >= y && offsetY < y + height)?.node;
}

function showRegions() {
  element("grouping").prepend(create("option", { value: "region", textContent: "region" }));
  element("grouping").value = "region";
  element("regions").append(...data.regions.map(({ name, used, length }) =>
    create("label", { title: `${used.toLocaleString("en")} of ${length.toLocaleString("en")} bytes` },
      create("meter", { max: length, value: used }), ` ${name}: ${formatSize(used)} of ${formatSize(length)}`)));
}

function start() {
  if (data.regions.length) showRegions();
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
    const child = ancestry(nodeAt(event))[current.depth + 1];
    if (child && !isLeaf(child)) show(child);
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
