//! Template tags: mustache, and the merge tags of mail services.
//!
//! A tag stands for text we cannot know. It is replaced by stand-ins of the same length, so
//! that offsets hold, until the text around it parses.

use crate::source::Span;

const DELIMITERS: &[(&str, &str)] = &[
    ("{{{", "}}}"),
    ("{{", "}}"),
    ("{%", "%}"),
    ("${", "}"),
    ("*|", "|*"),
    ("%%", "%%"),
    ("<%", "%>"),
    ("<?", "?>"),
];
const LONGEST_TAG: usize = 400;

/// What a tag may turn into, besides one number or one name. None opens a bracket or a string.
const STAND_INS: &[&str] = &[
    "", "{}", "\"\"", "+", "1+", ",", "1,", ",1", ":", "\"\":1", "\"\":1,", ",\"\":1", "a=1",
    "a:a", "a:a;", "a:", ";", "?1", "=>",
];
/// How many bytes may be parsed in search of a filling for one text.
const PARSING_BUDGET: usize = 1 << 19;
const MOST_ATTEMPTS: usize = 2000;

/// A tag, or a block such as `{{#a}}…{{/a}}` with all that is in it.
#[derive(Clone)]
pub struct Hole {
    pub span: Span,
    /// For a block, the text of each branch.
    branches: Vec<Span>,
    may_be_empty: bool,
}

#[derive(PartialEq)]
enum Role {
    Value,
    Silent,
    Open,
    Else,
    Close,
}

fn tags(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let opens =
                |pair: &[u8]| DELIMITERS.iter().any(|(open, _)| open.as_bytes()[..2] == *pair);
            at += text.as_bytes()[at..]
                .windows(2)
                .position(|pair| matches!(pair[1], b'{' | b'%' | b'|' | b'?') && opens(pair))?;
            let start = at;
            let length = tag_length(&text[at..]);
            at += length.unwrap_or(1);
            if length.is_some() {
                return Some(Span::new(start, at));
            }
        }
    })
}

fn tag_length(rest: &str) -> Option<usize> {
    let near = &rest[..rest.floor_char_boundary(LONGEST_TAG)];
    DELIMITERS.iter().find_map(|(open, close)| {
        let inside = near.strip_prefix(open)?;
        let body = &inside[..inside.find(close)?];
        // In `{{{key}}: 1}` the first brace is the object's, and in `'${' + a + '}'` none is a tag's.
        let is_plain = !body.is_empty() && !body.starts_with(['{', '%']) && !body.contains("}}");
        let spans_strings = *open != "{{" && body.starts_with(['\'', '"']);
        (is_plain && !spans_strings).then_some(open.len() + body.len() + close.len())
    })
}

fn role(tag: &str) -> Role {
    let body = tag[2..].trim_start_matches([' ', '-', '~']);
    let word = body
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .unwrap_or_default()
        .to_ascii_lowercase();
    let is_statement = tag.starts_with("{%") || (tag.starts_with('<') && !body.starts_with('='));
    match (body.chars().next(), word.as_str()) {
        (_, "else" | "elsif" | "elif" | "elseif" | "when") => Role::Else,
        (Some('#' | '^'), _)
        | (_, "if" | "ifnot" | "unless" | "for" | "case" | "range" | "with") => Role::Open,
        (Some('/'), _) | (_, "end" | "endif" | "endunless" | "endfor" | "endcase" | "endwith") => {
            Role::Close
        }
        (Some('!'), _) => Role::Silent,
        _ if is_statement => Role::Silent,
        _ => Role::Value,
    }
}

pub fn holes(text: &str) -> Vec<Hole> {
    let mut holes: Vec<Hole> = Vec::new();
    // Each open block: the index of its hole, and the tags that divide it.
    let mut blocks: Vec<(usize, Vec<Span>)> = Vec::new();
    for span in tags(text) {
        let role = role(span.of(text));
        if role == Role::Close
            && let Some((first, mut dividers)) = blocks.pop()
        {
            dividers.push(span);
            holes.truncate(first);
            let branches =
                dividers.windows(2).map(|pair| Span::new(pair[0].end, pair[1].start)).collect();
            holes.push(Hole {
                span: Span::new(dividers[0].start, span.end),
                branches,
                may_be_empty: true,
            });
            continue;
        }
        match (&role, blocks.last_mut()) {
            (Role::Open, _) => blocks.push((holes.len(), vec![span])),
            (Role::Else, Some((_, dividers))) => dividers.push(span),
            _ => {}
        }
        holes.push(Hole { span, branches: Vec::new(), may_be_empty: role != Role::Value });
    }
    holes
}

/// Whether an attribute's value may have been cut short by a quote inside a tag.
pub fn ends_inside_tag(value: &str) -> bool {
    let rest = &value[tags(value).last().map_or(0, |tag| tag.end)..];
    DELIMITERS.iter().any(|(open, _)| rest.contains(open))
}

/// `source` with everything in a tag that could end an attribute blanked.
pub fn masked(source: &str) -> String {
    let blank = |c: char| if c.is_ascii_whitespace() || "\"'>".contains(c) { '_' } else { c };
    let on_one_line = tags(source).filter(|tag| !tag.of(source).contains(['\n', '\r']));
    crate::source::splice_text(
        source,
        &on_one_line
            .map(|tag| (tag, tag.of(source).chars().map(blank).collect()))
            .collect::<Vec<_>>(),
    )
}

/// Whether a whole page takes parts of itself from other files.
pub fn has_includes(source: &str) -> bool {
    const WORDS: &[&str] = &[
        ">", "include", "partial", "template", "block", "render", "extends", "yield", "require",
        "section",
    ];
    tags(source).any(|tag| {
        let body =
            tag.of(source)[2..].trim_start_matches("php").trim_start_matches([' ', '-', '=', '~']);
        WORDS.iter().any(|word| {
            body.strip_prefix(word).is_some_and(|rest| {
                *word == ">"
                    || !rest.starts_with(|c: char| c.is_alphanumeric() || "_.}".contains(c))
            })
        })
    })
}

impl Hole {
    /// Its fillings, smallest first.
    fn fillings(&self, text: &str) -> Vec<String> {
        let length = self.span.range().len();
        let padded = |filling: &str| format!("{filling}{}", " ".repeat(length - filling.len()));
        let mut fillings = vec!["1".repeat(length), "_".repeat(length)];
        fillings.extend(
            STAND_INS
                .iter()
                .filter(|filling| filling.len() <= length)
                .map(|filling| padded(filling)),
        );
        if self.may_be_empty {
            fillings[..3].rotate_right(1);
        }
        fillings.extend(
            self.branches.iter().take(8).map(|branch| {
                padded(&with_first_fillings(branch.of(text), &holes(branch.of(text))))
            }),
        );
        fillings
    }
}

fn with_first_fillings(text: &str, holes: &[Hole]) -> String {
    let first =
        |hole: &Hole| if hole.may_be_empty { " " } else { "1" }.repeat(hole.span.range().len());
    crate::source::splice_text(
        text,
        &holes.iter().map(|hole| (hole.span, first(hole))).collect::<Vec<_>>(),
    )
}

/// Fills the holes so that `check` passes, or else so that it gets furthest. `check` fails with
/// the offset it reached. None means that the search was too large to finish.
pub fn fill(
    text: &str,
    holes: &[Hole],
    check: impl Fn(&str) -> Result<(), usize>,
) -> Option<String> {
    let mut best = with_first_fillings(text, holes);
    let mut attempts = 0..(PARSING_BUDGET / text.len().max(1)).min(MOST_ATTEMPTS);
    let mut outcome = check(&best);
    'progress: while let Err(reached) = outcome {
        // An error can only be the doing of the holes just before it: try the last, then two.
        let before = &holes[..holes.partition_point(|hole| hole.span.start <= reached)];
        let Some((last, earlier)) = before.split_last() else { break };
        let last_fillings = last.fillings(text);
        let earlier_changes = earlier.last().into_iter().flat_map(|hole| {
            hole.fillings(text).into_iter().map(|filling| Some((hole.span, filling)))
        });
        for earlier_change in [None].into_iter().chain(earlier_changes) {
            let mut furthest: Option<(usize, String)> = None;
            for filling in &last_fillings {
                attempts.next()?;
                let changes: Vec<_> =
                    earlier_change.iter().cloned().chain([(last.span, filling.clone())]).collect();
                let candidate = crate::source::splice_text(&best, &changes);
                match check(&candidate) {
                    Ok(()) => return Some(candidate),
                    Err(at)
                        if at >= last.span.end
                            && at > furthest.as_ref().map_or(reached, |found| found.0) =>
                    {
                        furthest = Some((at, candidate))
                    }
                    Err(_) => {}
                }
            }
            if let Some((at, candidate)) = furthest {
                (best, outcome) = (candidate, Err(at));
                continue 'progress;
            }
        }
        break;
    }
    Some(best)
}
