//! Fits our own squeezed style sheets to an owner's page.

/// `css` in units that the page cannot change: an owner's `rem` may be 10 to 20 pixels.
pub fn with_fixed_units(css: &str) -> String {
    let mut pieces = css.split("rem");
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |before, after| {
        let stem = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        match before[stem.len()..].parse::<f32>() {
            Ok(size) => format!("{stem}{}px{after}", (size * 160.0).round() / 10.0),
            Err(_) => before + "rem" + after,
        }
    })
}

/// Confines each rule to `container`, which also stands for `:host`, as a shadow tree would.
pub fn within(container: &str, css: &str) -> String {
    let mut scoped = String::new();
    for rule in split_outside(css, '}') {
        let (prelude, body) = rule.split_once('{').expect("a rule has a body");
        if prelude.starts_with("@media") {
            scoped += &format!("{prelude}{{{}}}", within(container, &body[..body.len() - 1]));
        } else if prelude.starts_with('@') {
            scoped += rule;
        } else {
            let selectors = split_outside(prelude, ',').map(|selector| match selector {
                ":host" => container.to_owned(),
                _ => format!("{container} {selector}"),
            });
            scoped += &format!("{}{{{body}", selectors.collect::<String>());
        }
    }
    scoped
}

/// Cuts after each `end` that is in no brackets.
fn split_outside(css: &str, end: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    css.split_inclusive(move |c| {
        depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        c == end && depth == 0
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_selector_is_confined() {
        assert_eq!(
            within("#c", ":host{a:b}p,:is(a,b){a:b}@media (x){i{a:b}@keyframes k{from{a:b}}}"),
            "#c{a:b}#c p,#c :is(a,b){a:b}@media (x){#c i{a:b}@keyframes k{from{a:b}}}"
        );
        assert_eq!(with_fixed_units("a{top:1.1rem;remark:1em}"), "a{top:17.6px;remark:1em}");
    }
}
