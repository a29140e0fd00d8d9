//! Strips comments and layout from our own styles, scripts and tiny pages.
//!
//! A real minifier adds minutes to the build. This one asks that scripts end their statements
//! with semicolons, write each import on one line, and hide no name that they use.

use super::shorten::shorten;

pub fn css(source: &str) -> String {
    let is_mark = |c: char| "{};,".contains(c);
    squeeze(source, false, |before, after| !is_mark(before) && before != ':' && !is_mark(after))
        .replace(";}", "}")
        .replace(":0.", ":.")
        .replace(" 0.", " .")
}

/// Joins modules, given in the order they import each other, into one script.
pub fn modules(sources: &[&str]) -> String {
    let lines = sources
        .iter()
        .flat_map(|source| source.lines())
        .filter(|line| !line.starts_with("import "));
    let joined: Vec<&str> =
        lines.map(|line| line.strip_prefix("export ").unwrap_or(line)).collect();
    let whole = script(&joined.join("\n"));
    debug_assert!(whole.is_ascii(), "a page's other characters become entities, even in a script");
    // The block keeps its names out of the global scope.
    format!("'use strict';{{{}}}", shorten(&tokens(&whole)))
}

pub fn script(source: &str) -> String {
    squeeze(source, true, |before, after| {
        (is_word(before) && is_word(after)) || (before == after && "+-".contains(before))
    })
}

/// A tiny page's markup without its comments, and with its lines run together.
pub fn markup(source: &str) -> String {
    let uncommented: String = source
        .split("<!--")
        .map(|piece| piece.split_once("-->").map_or(piece, |(_, rest)| rest))
        .collect();
    uncommented.lines().map(str::trim).collect()
}

fn squeeze(source: &str, is_script: bool, needs_space: impl Fn(char, char) -> bool) -> String {
    let comments: &[_] = if is_script { &[("/*", "*/"), ("//", "\n")] } else { &[("/*", "*/")] };
    let mut out = String::with_capacity(source.len());
    let mut rest = source;
    let mut has_gap = false;
    while let Some(first) = rest.chars().next() {
        if let Some((_, end)) = comments.iter().find(|(start, _)| rest.starts_with(start)) {
            (rest, has_gap) = (rest.split_once(end).map_or("", |(_, after)| after), true);
            continue;
        }
        let length = token_length(rest, is_script.then_some(&out));
        if !first.is_whitespace() {
            if has_gap && out.ends_with(|before| needs_space(before, first)) {
                out.push(' ');
            }
            out.push_str(&rest[..length]);
        }
        (rest, has_gap) = (&rest[length..], first.is_whitespace());
    }
    out
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}

/// A squeezed script's words, strings, regular expressions and other characters.
fn tokens(script: &str) -> Vec<&str> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while at < script.len() {
        let length = token_length(&script[at..], Some(&script[..at]));
        tokens.push(&script[at..at + length]);
        at += length;
    }
    tokens
}

/// The length of the token that `rest` begins with. `before` is the squeezed text so far, if that is a script.
fn token_length(rest: &str, before: Option<&str>) -> usize {
    // Where a value is due, a slash cannot divide.
    let is_value_due =
        |it: &str| it.ends_with(|c| "(,=:[!&|?>".contains(c)) || it.ends_with("return");
    match rest.chars().next().unwrap_or_default() {
        quote @ ('\'' | '"' | '`') => {
            rest[1..].find(quote).expect("strings are closed, and escape no quote") + 2
        }
        '/' if before.is_some_and(is_value_due) => pattern_length(rest),
        first if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
        first => first.len_utf8(),
    }
}

/// The length of the regular expression that `source` begins with, and of its flags.
fn pattern_length(source: &str) -> usize {
    let (mut is_in_class, mut is_escaped) = (false, false);
    for (at, byte) in source.bytes().enumerate().skip(1) {
        match byte {
            _ if is_escaped => {}
            b'[' | b']' => is_in_class = byte == b'[',
            b'/' if !is_in_class => {
                return source.len() - source[at + 1..].trim_start_matches(is_word).len();
            }
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    panic!("a regular expression is never closed")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortens_top_level_names_unless_one_may_be_a_key() {
        let source = "const size = 1;\nexport let key = [...size, a.size, 'size', /size/];\nconst text = { key };\nf(`${text}`, A);";
        assert_eq!(
            modules(&[source]),
            "'use strict';{const B=1;let key=[...B,a.size,'size',/size/];const text={key};f(`${text}`,A);}"
        );
    }

    #[test]
    fn shortens_the_names_within_each_statement() {
        let source = "f((one, [i, ...rest], last = g(h)) => /x/i.test(one.i, i, rest, last, h, a));\n\
                      for (const item of list) { let { key } = item, more; use(key, item); }\n\
                      const top = 1;\nfor (const it of top) if (it) f(it); else g(it);";
        assert_eq!(
            modules(&[source]),
            "'use strict';{f((b,[c,...d],e=g(h))=>/x/i.test(b.i,c,d,e,h,a));\
             for(const a of list){let{key}=a,more;use(key,a);}\
             const A=1;for(const a of A)if(a)f(a);else g(a);}"
        );
    }

    #[test]
    fn keeps_what_has_meaning() {
        assert_eq!(
            script("const a = b - -c; // it's\nlet /* x */ d = '// a  b';"),
            "const a=b- -c;let d='// a  b';"
        );
        assert_eq!(script(r"a = /[/'] \// .test(b / 2 / c);"), r"a=/[/'] \//.test(b/2/c);");
        assert_eq!(
            css("/* it's */ .a :b, c {\n  top: calc(1px + 2px);\n}"),
            ".a :b,c{top:calc(1px + 2px)}"
        );
    }
}
