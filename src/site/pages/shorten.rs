//! Gives a script's top-level names a letter or two.
//!
//! Such a name hides any global of the browser's in all of the script, so changing every use of it
//! keeps the meaning, whatever shadows it further in.

use rustc_hash::{FxHashMap, FxHashSet};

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
            _ if open.last() == Some(&"{") && matches!(tokens[index - 1], "{" | ",") => {
                names.insert(token);
            }
            _ => {}
        }
    }
    names
}

/// The script of these `tokens`, with the `declared` names shortened.
pub fn shorten<'s>(tokens: &[&'s str], declared: impl Iterator<Item = &'s str>) -> String {
    let doubtful = doubtful(tokens);
    let letters = || ('A'..='Z').map(String::from);
    let pairs = letters().flat_map(|first| letters().map(move |second| first.clone() + &second));
    let unused = letters().chain(pairs).filter(|name| !tokens.contains(&name.as_str()));
    let short: FxHashMap<_, _> =
        declared.filter(|name| !doubtful.contains(name)).zip(unused).collect();
    let renamed = tokens.iter().enumerate().map(|(index, &token)| {
        let before = &tokens[..index];
        let is_property = before.ends_with(&["."]) && !before.ends_with(&[".", "."]);
        short.get(token).filter(|_| !is_property).map_or(token, String::as_str)
    });
    renamed.collect()
}
