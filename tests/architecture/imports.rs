//! Reads which source files use which, from their `use` lines and full paths.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path from the crate's root, such as `["lint", "rules"]`.
type ModulePath = Vec<String>;

struct Module {
    file: String,
    /// Every path that it names, with whether that is in a `pub use`.
    paths: Vec<(Vec<String>, bool)>,
    /// The paths of its `use` lines, by the name that each brings in.
    imported: BTreeMap<String, Vec<String>>,
}

/// For each file below `src`, the other files whose items it uses. A re-export is looked through,
/// and tests are left out.
pub fn by_file(src: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let mut modules = BTreeMap::new();
    read_folder(src, &[], &mut modules);
    let used_by = |(at, module): (&ModulePath, &Module)| {
        let paths = module.paths.iter().filter(|(_, is_reexport)| !is_reexport);
        let files = paths.filter_map(|(path, _)| defining_file(&modules, at, path));
        (module.file.clone(), files.filter(|file| *file != module.file).collect())
    };
    modules.iter().map(used_by).collect()
}

fn read_folder(folder: &Path, at: &[String], modules: &mut BTreeMap<ModulePath, Module>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = [at, std::slice::from_ref(&name)].concat();
        if ["tests", "testing", "snapshots", "main"].contains(&&*name) {
        } else if path.is_dir() {
            read_folder(&path, &inner, modules);
        } else {
            let module = read_module(inner.join("/"), &std::fs::read_to_string(&path).unwrap());
            modules.insert(if name == "mod" || name == "lib" { at.into() } else { inner }, module);
        }
    }
}

fn read_module(file: String, source: &str) -> Module {
    let before_tests = ["#[cfg(test)]\nmod tests {", "#[cfg(test)]\n#[test]"]
        .iter()
        .fold(source, |source, start| source.split(start).next().unwrap());
    let lines = before_tests.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    let mut module = Module { file, paths: Vec::new(), imported: BTreeMap::new() };
    for statement in code.split([';', '\n']).filter(|line| !line.contains("use ")) {
        let words = statement.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':');
        let paths = words.filter(|word| word.contains("::"));
        module.paths.extend(paths.map(|path| (path.split("::").map(Into::into).collect(), false)));
    }
    for (at, _) in code.match_indices("use ") {
        let before = code[..at].rsplit('\n').next().unwrap().trim();
        let has_path = code[at + 4..].split(' ').next().unwrap().contains("::");
        if has_path && (before.is_empty() || before.starts_with("pub")) {
            for (name, path) in expand(&[], code[at + 4..].split(';').next().unwrap()) {
                module.imported.insert(name, path.clone());
                module.paths.push((path, !before.is_empty()));
            }
        }
    }
    module
}

/// The names and paths in a tree such as `a::{self, b::C as D}`.
fn expand(prefix: &[String], tree: &str) -> Vec<(String, Vec<String>)> {
    let joined = |path: &str| -> Vec<String> {
        let parts = path.split("::").map(str::trim).filter(|part| !["", "self"].contains(part));
        prefix.iter().cloned().chain(parts.map(Into::into)).collect()
    };
    let Some((path, list)) = tree.split_once('{') else {
        let (path, alias) = tree.split_once(" as ").map_or((tree, None), |(a, b)| (a, Some(b)));
        let path = joined(path);
        return vec![(alias.unwrap_or(path.last().unwrap()).trim().into(), path)];
    };
    let mut depth = 0;
    let items = list.rsplit_once('}').unwrap().0.split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    items.filter(|item| !item.trim().is_empty()).flat_map(|it| expand(&joined(path), it)).collect()
}

/// None for a path into another crate, and for one that names only a module.
fn defining_file(
    all: &BTreeMap<ModulePath, Module>,
    at: &[String],
    path: &[String],
) -> Option<String> {
    let (first, rest) = path.split_first()?;
    let child = [at, std::slice::from_ref(first)].concat();
    match (&**first, all[at].imported.get(first)) {
        ("crate", _) => defining_file(all, &[], rest),
        ("super", _) => defining_file(all, &at[..at.len() - 1], rest),
        // A module can have a function of its own name, which its parent then re-exports.
        (_, Some(imported))
            if all.contains_key(&child) && rest.is_empty() && imported[0] == *first =>
        {
            defining_file(all, at, imported)
        }
        _ if all.contains_key(&child) => defining_file(all, &child, rest),
        (_, Some(imported)) if imported[0] == *first => None,
        (_, Some(imported)) => defining_file(all, at, &[imported, rest].concat()),
        _ => (!at.is_empty()).then(|| all[at].file.clone()),
    }
}
