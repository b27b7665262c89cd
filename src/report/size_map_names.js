// Takes demangled C++ and Rust names apart, so that the size map can group them and label them briefly.
"use strict";

const SPECIAL = /^(?:([\w ]+?(?: #\d+)?) for|([\w -]+ thunk) to) /; // "vtable for ", "virtual thunk to "
const OPERATOR = /operator(?:\(\)|\[\]|"" ?\w+|<=>|->\*?|<<=?|>>=?|[<>]=?|[-+*/%^&|~!=,]+| (?:new|delete)(?:\[\])?) ?/y;
const CONVERSION = /operator [^(]*/y;
const QUALIFIERS = /(?: (?:const|volatile|restrict|&&?|\[clone [^\]]*\]))+(?=::|$)/y;
const WORD = /\(anonymous namespace\)|[^\s:<([{]+|:(?!:)/y;
const CLOSERS = { "<": ">", "(": ")", "[": "]", "{": "}" };

function matchAt(pattern, text, position) {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}

// Within parentheses, "<" and ">" may be comparisons, so they are not paired there.
function skipBrackets(text, position) {
  const expected = [];
  do {
    const letter = text[position];
    if (letter === expected.at(-1) && text[position - 1] !== "-") expected.pop();
    else if (letter in CLOSERS && !(letter === "<" && expected.at(-1) === ")")) expected.push(CLOSERS[letter]);
    position += (letter === "o" && matchAt(OPERATOR, text, position)?.length) || 1;
  } while (expected.length && position < text.length);
  return position;
}

// Rust writes a method as <Type as Trait>::name. It belongs to the type, unless that has no path, as `u8`.
function scopesOfImplementation(text) {
  let end = 0;
  while (end < text.length && !text.startsWith(" as ", end))
    end = text[end] in CLOSERS ? skipBrackets(text, end) : end + 1;
  const type = text.slice(0, end).replace(/^(?:&|\*const |\*mut |mut |dyn )+/, "");
  if (/^\w+::/.test(type)) return splitScopes(type);
  if (end < text.length && text[end + 4] !== "<") return splitScopes(text.slice(end + 4));
  return [{ name: type, isTemplate: false }];
}

// "int ns::Box<char>::get(int) const" gives ns, Box (a template) and get.
function splitScopes(text) {
  const newScope = () => ({ name: "", isTemplate: false });
  let scopes = [newScope()];
  for (let position = 0; position < text.length; ) {
    const scope = scopes.at(-1);
    const word = (!scope.name && (matchAt(OPERATOR, text, position) ?? matchAt(CONVERSION, text, position)))
                 || matchAt(WORD, text, position);
    let end = position + 1;
    if (word) {
      scope.name += word.trimEnd();
      end = position + word.length;
    } else if (text.startsWith("::", position)) {
      if (!/^::<(?!impl )/.test(text.slice(position, position + 8))) scopes.push(newScope());
      end = position + 2;
    } else if (text[position] in CLOSERS) {
      end = skipBrackets(text, position);
      if (position === 0 && text[0] === "<") scopes = scopesOfImplementation(text.slice(1, end - 1));
      else if (!scope.name) scope.name = text.slice(position, end);
      else if (text[position] === "<") scope.isTemplate = true;
    } else {
      const qualifiers = matchAt(QUALIFIERS, text, position);
      if (qualifiers) end = position + qualifiers.length;
      else scopes = [newScope()]; // What came before the space was the return type.
    }
    position = end;
  }
  return scopes;
}

// Returns the scopes of a symbol, from the outermost to its own name. A vtable is a member of its class.
function scopesOf(symbol) {
  const special = SPECIAL.exec(symbol);
  const scopes = splitScopes(symbol.slice(special?.[0].length ?? 0).replace(/-in-.*/, ""));
  if (scopes.some((scope) => !scope.name)) return [{ name: symbol, isTemplate: false }];
  return special ? [...scopes, { name: `[${special[1] ?? special[2]}]`, isTemplate: false }] : scopes;
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// Of names that are otherwise alike, returns each one's text from the word at which it parts from all others.
function differencesOf(names) {
  const wordsOf = (name) => name.match(/(?:\w+::)*\w+|\W/g);
  const sorted = [...names].sort();
  const words = sorted.map(wordsOf);
  const sharedWith = (own, other = []) => {
    const index = own.findIndex((word, place) => word !== other[place]);
    return index < 0 ? own.length : index;
  };
  return new Map(sorted.map((name, index) => {
    const shared = Math.max(sharedWith(words[index], words[index - 1]), sharedWith(words[index], words[index + 1]));
    const rest = words[index].slice(shared).join("").replace(/\w+::/g, "").replace(/^[ ,]+/, "");
    return [name, rest.replace(/^\[clone (.*)\]$/, "$1")];
  }));
}

// Maps each of the symbols that are drawn side by side to its labels, from the longest to the shortest. Even the
// shortest tells it from the others. Of a::Box<int>::get(), a::Box<char>::get(), a::Box<int>::put() and a::Bag::put(),
// the shortest labels are "get …int>::get()", "get …char>::get()", "Box::put" and "Bag::put".
function labelsOf(symbols) {
  const items = symbols.map((symbol) => ({ symbol, path: scopesOf(symbol).map((scope) => scope.name) }));
  const alike = groupBy(items, (item) => item.path.join("::"));
  const endsOf = (path) => path.map((_, first) => path.slice(first).join("::"));
  const sharers = groupBy([...alike.values()].flatMap(([item]) => endsOf(item.path)), (end) => end);
  const labels = new Map();
  for (const group of alike.values()) {
    const ends = endsOf(group[0].path).filter((end, first) => first === 0 || sharers.get(end).length === 1)
                                      .filter((end, first) => first === 0 || !/^(?:[[{]|operator)/.test(end));
    const differences = group.length > 1 ? differencesOf(group.map((item) => item.symbol)) : new Map();
    for (const { symbol } of group) {
      const difference = differences.get(symbol);
      labels.set(symbol, [symbol, ...ends.map((end) => (difference ? `${end} …${difference}` : end))]);
    }
  }
  return labels;
}
