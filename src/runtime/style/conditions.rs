//! `@media` and `@supports`, in a desktop browser with a light theme and a mouse.

use super::properties::is_display;
use crate::runtime::dom::Truth;
use cssparser::{ParseError, Parser, ParserInput, Token};

pub const DEFAULT_WIDTH: u32 = 800;
const HEIGHT: f32 = 2000.0;
const PIXELS_PER_EM: f32 = 16.0;
/// Brackets are entered no deeper than this.
const MAX_DEPTH: usize = 8;

/// The features whose value is a word.
const WORDS: &[(&str, &str)] = &[
    ("hover", "hover"),
    ("any-hover", "hover"),
    ("pointer", "fine"),
    ("any-pointer", "fine"),
    ("prefers-color-scheme", "light"),
    ("prefers-contrast", "no-preference"),
    ("prefers-reduced-motion", "no-preference"),
    ("forced-colors", "none"),
    ("display-mode", "browser"),
    ("scripting", "enabled"),
];

/// A token of a condition.
#[derive(PartialEq)]
enum Part {
    /// A name in lower case, or a mark such as `<=`.
    Word(String),
    /// A number, a ratio, a length in pixels or a resolution in dots a pixel.
    Number(f32),
    Group(Vec<Part>),
    Unknown,
}

impl Part {
    fn word(&self) -> &str {
        if let Self::Word(word) = self { word } else { "" }
    }
}

/// Whether the rules inside a rule that begins so are in force. Selectors are no conditions.
pub fn holds(prelude: &str, width: u32) -> Truth {
    let name_end = prelude.find(|c: char| c != '@' && c != '-' && !c.is_alphabetic());
    let (name, condition) = prelude.split_at(name_end.unwrap_or(prelude.len()));
    match &*name.to_ascii_lowercase() {
        "@media" => media_holds(condition, width),
        "@supports" => combined(&parts_of(condition), &is_supported),
        "@container" | "@layer" | "@scope" => Truth::Maybe,
        _ => (!prelude.starts_with('@')).into(),
    }
}

/// Whether any query of a list holds in a window of this width.
pub fn media_holds(queries: &str, width: u32) -> Truth {
    let feature = |parts: &[Part]| has_feature(parts, width as f32);
    let query = |parts: &[Part]| {
        let (is_negated, parts) = match parts {
            [first, rest @ ..]
                if matches!(rest, [Part::Word(_), ..])
                    && ["not", "only"].contains(&first.word()) =>
            {
                (first.word() == "not", rest)
            }
            _ => (false, parts),
        };
        let is_screen = |kind: &Part| Truth::from(["all", "screen"].contains(&kind.word()));
        let truth = match parts {
            [kind @ Part::Word(_)] => is_screen(kind),
            [kind @ Part::Word(_), and, rest @ ..] if and.word() == "and" => {
                is_screen(kind).min(combined(rest, &feature))
            }
            _ => combined(parts, &feature),
        };
        if is_negated { !truth } else { truth }
    };
    match &parts_of(queries)[..] {
        [] => Truth::Yes,
        parts => parts.split(|part| part.word() == ",").map(query).max().unwrap_or(Truth::No),
    }
}

/// Judges tests in brackets that are joined by `not`, `and` and `or`. A browser takes a malformed one for false.
fn combined(parts: &[Part], test: &dyn Fn(&[Part]) -> Truth) -> Truth {
    match parts {
        [Part::Group(inside)] => match &inside[..] {
            [Part::Group(_), ..] => combined(inside, test),
            [not, _] if not.word() == "not" => combined(inside, test),
            _ => test(inside),
        },
        [Part::Unknown] => Truth::Maybe,
        [not, operand] if not.word() == "not" => !combined(std::slice::from_ref(operand), test),
        [_, joiner, _, ..] if ["and", "or"].contains(&joiner.word()) => {
            let operands = parts.split(|part| part == joiner).map(|operand| match operand {
                [_] => combined(operand, test),
                _ => Truth::No,
            });
            if joiner.word() == "and" { operands.min() } else { operands.max() }
                .unwrap_or(Truth::No)
        }
        _ => Truth::No,
    }
}

fn is_supported(declaration: &[Part]) -> Truth {
    match Vec::from_iter(declaration.iter().map(Part::word))[..] {
        ["display", ":", value] => (value == "none" || is_display(value)).into(),
        ["position", ":", "sticky" | "fixed"] => Truth::Yes,
        [property, ..] if is_of_other_browser(property) || property == "-webkit-touch-callout" => {
            Truth::No
        }
        _ => Truth::Maybe,
    }
}

fn is_of_other_browser(name: &str) -> bool {
    ["-ms-", "-moz-", "-o-"].iter().any(|prefix| name.contains(prefix))
}

fn has_feature(parts: &[Part], width: f32) -> Truth {
    let number = |part: &Part| match part {
        Part::Number(number) => Some(*number),
        _ => match part.word().replace("device-", "").replace("-webkit-", "").as_str() {
            "width" => Some(width),
            "height" => Some(HEIGHT),
            "aspect-ratio" => Some(width / HEIGHT),
            "resolution" | "pixel-ratio" => Some(1.0),
            "color" => Some(8.0),
            "monochrome" => Some(0.0),
            _ => None,
        },
    };
    let word = |name: &str| match name {
        "orientation" => Some(if width > HEIGHT { "landscape" } else { "portrait" }),
        _ => WORDS.iter().find(|(known, _)| *known == name).map(|(_, value)| *value),
    };
    let compare = |left: &Part, mark: &str, right: &Part| {
        let order = number(left)?.partial_cmp(&number(right)?)?;
        Some(mark.contains(if order.is_lt() {
            '<'
        } else if order.is_gt() {
            '>'
        } else {
            '='
        }))
    };
    let truth = match parts {
        [name, ..] if is_of_other_browser(name.word()) => Some(false),
        [name] => word(name.word())
            .map(|value| !["none", "no-preference"].contains(&value))
            .or_else(|| Some(number(name)? != 0.0)),
        [name, colon, Part::Word(value)] if colon.word() == ":" => {
            word(name.word()).map(|own| own == value)
        }
        [name, colon, value] if colon.word() == ":" => {
            let name = name.word();
            let mark = if name.contains("min-") {
                ">="
            } else if name.contains("max-") {
                "<="
            } else {
                "="
            };
            compare(&Part::Word(name.replace("min-", "").replace("max-", "")), mark, value)
        }
        [left, mark, right] => compare(left, mark.word(), right),
        [low, first, name, second, high] => compare(low, first.word(), name)
            .zip(compare(name, second.word(), high))
            .map(|(a, b)| a && b),
        _ => None,
    };
    truth.map_or(Truth::Maybe, Truth::from)
}

fn parts_of(text: &str) -> Vec<Part> {
    read_parts(&mut Parser::new(&mut ParserInput::new(text)), 0)
}

fn read_parts(css: &mut Parser, depth: usize) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Ok(token) = css.next().cloned() {
        let part = match token {
            Token::Ident(name) => Part::Word(name.to_ascii_lowercase()),
            Token::Colon => Part::Word(":".into()),
            Token::Comma => Part::Word(",".into()),
            Token::Delim(mark) => Part::Word(mark.into()),
            Token::Number { value, .. } => Part::Number(value),
            Token::Dimension { value, unit, .. } => match &*unit.to_ascii_lowercase() {
                "px" | "dppx" | "x" => Part::Number(value),
                "em" | "rem" => Part::Number(value * PIXELS_PER_EM),
                "dpi" => Part::Number(value / 96.0),
                _ => Part::Unknown,
            },
            Token::ParenthesisBlock if depth < MAX_DEPTH => {
                let read =
                    |inner: &mut Parser| Ok::<_, ParseError<()>>(read_parts(inner, depth + 1));
                css.parse_nested_block(read).map_or(Part::Unknown, Part::Group)
            }
            // To a browser, `and(` is a function, which spoils its query.
            Token::Function(name) if name.eq_ignore_ascii_case("and") => Part::Word("and(".into()),
            _ => Part::Unknown,
        };
        match (&mut parts[..], &part) {
            ([.., Part::Word(mark)], _) if part.word() == "=" && ["<", ">"].contains(&&**mark) => {
                mark.push('=')
            }
            ([.., Part::Number(above), slash], Part::Number(below)) if slash.word() == "/" => {
                *above /= below;
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts
}
