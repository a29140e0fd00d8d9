//! Gives a script's names a letter or two.
//!
//! Every use of a name changes alike: in all of the script if it is declared at the top, and otherwise in
//! the top-level statement that declares it. That keeps the meaning as long as no name hides a global
//! that is used too, which ESLint checks.

use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::RangeInclusive;

/// The script of these `tokens`, with its names shortened.
pub fn shorten(tokens: &[&str]) -> String {
    let statements = statements(tokens);
    let top_level: Vec<&str> = statements.iter().flat_map(|it| declared_at(it, 0)).collect();
    let outer = short_names(top_level.iter().copied(), 'A'..='Z', tokens);
    let mut script = String::new();
    for statement in statements {
        let declared = (0..statement.len()).flat_map(|index| declared_at(statement, index));
        // Each statement begins at `a` again, which gzip rewards.
        let inner =
            short_names(declared.filter(|it| !top_level.contains(it)), 'a'..='z', statement);
        for (index, &token) in statement.iter().enumerate() {
            let before = &statement[..index];
            let is_property = before.ends_with(&["."]) && !before.ends_with(&[".", "."]);
            let short = inner.get(token).or(outer.get(token)).filter(|_| !is_property);
            script.push_str(short.map_or(token, String::as_str));
        }
    }
    script
}

/// The top-level statements. One that ends with a brace stays with the next, unless that is a declaration.
fn statements<'t, 's>(tokens: &'t [&'s str]) -> Vec<&'t [&'s str]> {
    let mut depth = 0;
    let together = tokens.chunk_by(|&token, &next| {
        depth += change_of_depth(token);
        let ends = (token == ";" && next != "else") || matches!(next, "const" | "let");
        depth > 0 || !ends
    });
    together.collect()
}

fn change_of_depth(token: &str) -> i32 {
    match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The names of the `const`, the `let` or the arrow function's parameters at `index`, up to the first value.
fn declared_at<'s>(tokens: &[&'s str], index: usize) -> impl Iterator<Item = &'s str> {
    let pattern = match &tokens[index..] {
        ["const" | "let", rest @ ..] => rest,
        [")", "=", ">", ..] => {
            let mut depth = 0;
            let start = tokens[..=index].iter().rposition(|token| {
                depth += change_of_depth(token);
                depth == 0
            });
            &tokens[start.expect("brackets are balanced")..index]
        }
        _ => &[],
    };
    let names = pattern.iter().copied().take_while(|it| !matches!(*it, "=" | ";" | "of" | "in"));
    names.filter(|it| it.starts_with(char::is_alphabetic))
}

/// A new name, of one or two of `letters`, for each of `names` that can have one in `tokens`.
fn short_names<'s>(
    names: impl Iterator<Item = &'s str>,
    letters: RangeInclusive<char>,
    tokens: &[&'s str],
) -> FxHashMap<&'s str, String> {
    let mut settled = doubtful(tokens);
    let singles = || letters.clone().map(String::from);
    // A digit keeps a pair from being a keyword.
    let pairs = singles().flat_map(|first| (0..10).map(move |digit| format!("{first}{digit}")));
    let unused = singles().chain(pairs).filter(|name| !tokens.contains(&name.as_str()));
    names.filter(|name| settled.insert(name)).zip(unused).collect()
}

/// The names that may be keys of an object, or be read inside a template string.
fn doubtful<'s>(tokens: &[&'s str]) -> FxHashSet<&'s str> {
    let (mut names, mut open) = (FxHashSet::default(), Vec::new());
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => drop(open.pop()),
            _ if token.starts_with('`') => {
                names.extend(token.split(|c: char| !c.is_alphanumeric() && c != '_'));
            }
            _ if open.last() == Some(&"{")
                && matches!(tokens[index - 1], "{" | ",")
                && matches!(tokens[index + 1], ":" | "," | "}" | "=" | "(") =>
            {
                names.insert(token);
            }
            _ => {}
        }
    }
    names
}
