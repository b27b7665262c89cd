"""Thirty edits to pulldown-cmark 0.9, each on top of those before, with a run that shows it."""

from typing import NamedTuple


class Edit(NamedTuple):
    name: str
    changes: list  # A file in src/, a text in it, and its replacement. Without the text, the file is new.
    options: str
    markdown: str
    expected: str  # A part of what the program prints.


def before(file, text, addition):
    return file, text, addition + text


def html(name, old, new, markdown, expected, options=""):
    return Edit(name, [("html.rs", old, new)], options, markdown, expected)


def mode(name, body, markdown, expected, *more_changes):
    """Adds an option that does something else than render. `input` and `opts` are in scope."""
    events = 'if matches.opt_present("events") {'
    changes = [
        before("main.rs", 'opts.optflag("h"', f'opts.optflag("", "{name}", "");\n'),
        before("main.rs", events, f'if matches.opt_present("{name}") {{\n{body}\n}} else '),
    ]
    return Edit(f"add --{name}", [*changes, *more_changes], f"--{name}", markdown, expected)


TEXTS = """
use crate::{Event, Parser};
use std::cell::Cell;
pub fn words(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for event in Parser::new(text) {
        if let Event::Text(text) = event {
            words.extend(text.split_whitespace().map(String::from));
        }
    }
    words
}
"""
WORDS = "pulldown_cmark::texts::words(&input)"
EDITS = [
    html("use HTML5's line break", '"<br />\\n"', '"<br>\\n"', "a\\\nb", "a<br>"),
    Edit("reword a message", [("main.rs", "{} events", "events: {}")], "-d", "a", "events: 3"),
    mode("lines", 'println!("{}", input.lines().count());', "a\nb\n", "2"),
    html("give quotes a class", '"<blockquote>\\n"', '"<blockquote class=q>\\n"', "> a", "class=q"),
    html(
        "lower the case of languages",
        "info.split(' ').next().unwrap()",
        "&info.split(' ').next().unwrap().to_lowercase()",
        "```RUST\n```",
        "language-rust",
    ),
    mode(
        "words",
        f'println!("{{}}", {WORDS}.len());',
        "a *b c*",
        "3",
        ("texts.rs", "", TEXTS),
        before("lib.rs", "pub mod html;", "pub mod texts;\n"),
    ),
    mode("sorted", f'let mut all = {WORDS}; all.sort(); println!("{{all:?}}");', "b a", '["a", "b"]'),
    mode(
        "frequencies",
        f"""let mut counts = std::collections::BTreeMap::new();
        for word in {WORDS} {{ *counts.entry(word).or_insert(0) += 1; }}
        println!("{{counts:?}}");""",
        "a b a",
        '"a": 2',
    ),
    Edit("fold the case of words", [("texts.rs", "String::from", "str::to_lowercase")], "--sorted", "B", "b"),
    html(
        "mark external links",
        "Tag::Link(_link_type, dest, title) => {",
        """Tag::Link(_, dest, _) if dest.starts_with("ftp:") => {
            write!(&mut self.writer, "<a rel=external href={dest}>")
        }
        Tag::Link(_link_type, dest, title) => {""",
        "[a](ftp:b)",
        "rel=external",
    ),
    mode("minutes", f'println!("{{:.2}}", {WORDS}.len() as f64 / 200.0);', "a b", "0.01"),
    mode("grade", 'println!("{:.1}", (input.len() as f64).ln());', "abcdefg", "1.9"),
    html("load images lazily", '"<img src=', '"<img loading=lazy src=', "![a](b)", "loading=lazy"),
    Edit(
        "count the words that are read",
        [
            before(
                "texts.rs",
                "pub fn words",
                "thread_local!(pub static SEEN: Cell<usize> = const { Cell::new(0) });\n",
            ),
            ("texts.rs", "    words\n", "    SEEN.with(|seen| seen.set(words.len()));\n    words\n"),
            (
                "main.rs",
                f"{WORDS}.len());",
                f"{WORDS}.len() + pulldown_cmark::texts::SEEN.with(|n| n.get()));",
            ),
        ],
        "--words",
        "a b",
        "4",
    ),
    mode(
        "timed",
        'let start = std::time::Instant::now(); dry_run(&input, opts); println!("in {:?}", start.elapsed());',
        "a",
        "in ",
    ),
    mode("size", 'println!("{}", std::fs::metadata(input.trim())?.is_file());', "Cargo.toml", "true"),
    html(
        "number the cells",
        'self.write("<td")?;',
        'write!(&mut self.writer, "<td data-column={}", self.table_cell_index)?;',
        "a|b\n-|-\nc|d",
        "data-column=1",
        "-T",
    ),
    mode(
        "threaded",
        "std::thread::scope(|scope| { scope.spawn(|| dry_run(&input, opts)); });",
        "a",
        "events: 3",
    ),
    Edit(
        "add a unit test",
        [before("texts.rs", "pub fn words", '#[test]\nfn splits() { assert_eq!(words("a b").len(), 2); }\n')],
        "--sorted",
        "a",
        '["a"]',
    ),
    Edit(
        "trim the text in the parser",
        [
            (
                "parse.rs",
                "run_first_pass(text, options)",
                "run_first_pass(text.trim_end_matches('\\0'), options)",
            )
        ],
        "",
        "a\0",
        "<p>a</p>",
    ),
    mode(
        "unique",
        f'println!("{{}}", {WORDS}.into_iter().collect::<std::collections::HashSet<_>>().len());',
        "a b a",
        "2",
    ),
    Edit(
        "give the renderer a field",
        [
            before("html.rs", "    table_cell_index: usize,", "    items: u32,\n"),
            before("html.rs", "            table_cell_index: 0,", "items: 0,\n"),
            (
                "html.rs",
                'self.write("<li>")',
                'self.items += 1; write!(self.writer, "<li id={}>", self.items)',
            ),
        ],
        "",
        "- a\n- b",
        "<li id=2>",
    ),
    Edit(
        "add an entity",
        [before("entities.rs", "    ENTITIES\n", '    if bytes == b"smile" { return Some(":)"); }\n')],
        "",
        "&smile;",
        ":)",
    ),
    mode(
        "links",
        """for event in Parser::new_ext(&input, opts) {
            if let pulldown_cmark::Event::Start(pulldown_cmark::Tag::Link(_, to, _)) = event {
                println!("{to}");
            }
        }""",
        "[a](there)",
        "there",
    ),
    Edit(
        "simplify the list of events",
        [("main.rs", 'println!("{:?}: {:?}", range, event);', 'println!("{} {event:?}", range.start);')],
        "-e",
        "a",
        "0 Start",
    ),
    mode(
        "piped",
        'println!("{}", std::process::Command::new(input.trim()).status()?.success());',
        "true",
        "true",
    ),
    Edit(
        "stop using a thread",
        [
            (
                "main.rs",
                "std::thread::scope(|scope| { scope.spawn(|| dry_run(&input, opts)); });",
                "dry_run(&input, opts);",
            )
        ],
        "--threaded",
        "a",
        "events: 3",
    ),
    Edit(
        "rename a function",
        [("main.rs", "fn print_events", "fn list_events"), ("main.rs", "print_events(&", "list_events(&")],
        "-e",
        "a",
        "EOF",
    ),
    html("use <s> for what is struck out", '"<del>"', '"<s>"', "~~a~~", "<s>a", "-S"),
    Edit(
        "enable tables by default",
        [("main.rs", "Options::empty()", "Options::ENABLE_TABLES")],
        "",
        "a|b\n-|-",
        "<table>",
    ),
]
