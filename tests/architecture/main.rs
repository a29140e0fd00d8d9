//! Holds the source to the layers that `docs/code.md` describes.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The sets of files that may use each other, each by how its files' names begin.
const MUTUALLY_RECURSIVE: &[&[&str]] = &[
    // The evaluator calls built-in functions, which call back the arrow functions that they are given.
    &["expr/eval/"],
    // One rule checks names against the list of rules, which has that rule too.
    &["lint/rules/mod", "lint/rules/unknown_rule"],
    // A string or a JSX element can hold code, which can hold another string.
    &[
        "markup/template/code/jsx",
        "markup/template/code/lexer",
        "markup/template/code/mod",
        "markup/template/code/strings",
    ],
    // The event loop runs components, which fire events and change bindings.
    &["runtime/bindings", "runtime/components/", "runtime/simulator"],
];

fn project(path: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn a_module_imports_only_from_the_rows_above_it_in_the_code_map() {
    let map = std::fs::read_to_string(project("docs/code.md")).unwrap();
    let rows = map.lines().filter_map(|line| line.strip_prefix("| `")?.split(['/', '`']).next());
    let layers: Vec<&str> = rows.collect();
    let layer = |file: &str| {
        let module = file.split('/').next().unwrap();
        layers
            .iter()
            .position(|row| *row == module)
            .unwrap_or_else(|| panic!("no row for {module}"))
    };
    for (file, used) in imports::by_file(&project("src")).iter().filter(|(file, _)| *file != "lib")
    {
        for other in used {
            assert!(layer(other) <= layer(file), "{file} imports {other}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports::by_file(&project("src"));
    assert!(
        imports["lint/rules/operand_limit"].contains("expr/shrink/mod"),
        "imports are not read"
    );
    let reach: BTreeMap<&str, BTreeSet<&str>> =
        imports.keys().map(|file| (&**file, reached_from(file, &imports))).collect();
    let circle_of = |file: &&str| -> Vec<&str> {
        reach[file].iter().copied().filter(|other| reach[other].contains(file)).collect()
    };
    let is_allowed = |circle: &Vec<&str>| {
        let is_in = |set: &[&str], file: &str| set.iter().any(|start| file.starts_with(start));
        circle.is_empty()
            || MUTUALLY_RECURSIVE.iter().any(|set| circle.iter().all(|it| is_in(set, it)))
    };
    let circles: BTreeSet<_> = reach.keys().map(circle_of).filter(|it| !is_allowed(it)).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}

fn reached_from<'a>(
    file: &str,
    imports: &'a BTreeMap<String, BTreeSet<String>>,
) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut pending = Vec::from_iter(&imports[file]);
    while let Some(next) = pending.pop() {
        if reached.insert(&**next) {
            pending.extend(&imports[next]);
        }
    }
    reached
}
