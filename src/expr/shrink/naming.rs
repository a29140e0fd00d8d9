//! Names a shared part after what it holds, as `priceTimesQuantity` or `itemCount`.

use crate::expr::{BinaryOp, Call, Expr, Kind, UnaryOp, is_name};

const LONGEST_NAME: usize = 28;
/// An operation with more nodes than this is named after its first variable alone.
const MAX_NODES_NAMED: usize = 40;

/// A name that describes `part`, and is not taken.
pub fn unused_name(part: &Expr, is_taken: impl Fn(&str) -> bool) -> String {
    let short = words(part);
    let owner = || match &part.kind {
        Kind::Member(object, _) => words(object),
        _ => Vec::new(),
    };
    let plain =
        camel_case(&short).or_else(|| camel_case(&subject(part))).unwrap_or_else(|| "value".into());
    let qualified = std::iter::once_with(|| camel_case(&[owner(), short].concat())).flatten();
    let separator = if plain.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    let numbered = (2..).map(|number| format!("{plain}{separator}{number}"));
    let mut names = [plain.clone()].into_iter().chain(qualified).chain(numbered);
    names.find(|name| !is_taken(name)).expect("there is no last number")
}

/// The words joined in camel case. None if that is not a name, or is too long to read.
fn camel_case(words: &[String]) -> Option<String> {
    let mut name = String::new();
    for word in
        words.iter().flat_map(|word| word.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'))
    {
        let Some((first, rest)) = word.split_at_checked(1) else { continue };
        let is_digit = |c: char| c.is_ascii_digit();
        if name.ends_with(is_digit) && word.starts_with(is_digit) {
            name.push('_');
        }
        name += &if name.is_empty() { first.into() } else { first.to_uppercase() };
        name += rest;
    }
    Some(name).filter(|name| is_name(name) && name.len() <= LONGEST_NAME)
}

/// The words for the first variable or member in `part`.
fn subject(part: &Expr) -> Vec<String> {
    let is_path =
        |node: &&Expr| matches!(node.kind, Kind::Variable(_) | Kind::Member(..) | Kind::Index(_));
    let path = part.nodes().find(is_path).map(words).unwrap_or_default();
    [path, vec!["value".into()]].concat()
}

fn words(part: &Expr) -> Vec<String> {
    let word = |text: &str| vec![text.to_owned()];
    match &part.kind {
        Kind::Number(number) => word(&number.to_string()),
        Kind::String(literal) => word(&literal.value.to_string()),
        Kind::Null => word("null"),
        Kind::Bool(value) => word(&value.to_string()),
        Kind::Member(list, name) if &*name.text == "length" => {
            [singular(words(list)), word("count")].concat()
        }
        Kind::Variable(name) | Kind::Member(_, name) => word(&name.text),
        Kind::Index(parts) => match &parts[1].kind {
            Kind::String(_) => words(&parts[1]),
            Kind::Number(_) => [singular(words(&parts[0])), words(&parts[1])].concat(),
            _ => {
                let list = words(&parts[0]);
                let item = singular(list.clone());
                if item == list { [list, word("item")].concat() } else { item }
            }
        },
        Kind::Unary(UnaryOp::Not, operand) => [word("not"), words(operand)].concat(),
        Kind::Unary(UnaryOp::Minus, operand) => [word("minus"), words(operand)].concat(),
        Kind::Unary(UnaryOp::Plus, operand) => words(operand),
        // The right side is only a default.
        Kind::Binary(BinaryOp::Or, sides) if sides[1].is_literal() => words(&sides[0]),
        Kind::Binary(..) if part.nodes().nth(MAX_NODES_NAMED).is_some() => subject(part),
        Kind::Binary(op, sides) => {
            [words(&sides[0]), word(operator_word(*op)), words(&sides[1])].concat()
        }
        Kind::Conditional(parts) => [words(&parts[1]), word("or"), words(&parts[2])].concat(),
        Kind::Call(call) => call_words(call),
        Kind::Array(_) => word("items"),
        Kind::Object(_) | Kind::Arrow(..) => word("value"),
    }
}

fn call_words(call: &Call) -> Vec<String> {
    let name = &*call.name.text;
    match &call.receiver {
        // These give the same kind of items.
        Some(list) if matches!(name, "filter" | "map" | "slice" | "sort" | "concat") => words(list),
        Some(receiver) => {
            [words(receiver), vec![if name == "reduce" { "total" } else { name }.into()]].concat()
        }
        None => {
            let prefix = if name == "round" { "rounded" } else { name };
            let argument = call.arguments.iter().find(|argument| !argument.is_literal());
            [vec![prefix.into()], argument.map_or(vec!["result".into()], words)].concat()
        }
    }
}

fn operator_word(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Or => "or",
        BinaryOp::And => "and",
        BinaryOp::Equal => "is",
        BinaryOp::NotEqual => "isNot",
        BinaryOp::Less => "under",
        BinaryOp::LessOrEqual => "atMost",
        BinaryOp::Greater => "over",
        BinaryOp::GreaterOrEqual => "atLeast",
        BinaryOp::Add => "plus",
        BinaryOp::Subtract => "minus",
        BinaryOp::Multiply => "times",
        BinaryOp::Divide => "per",
        BinaryOp::Remainder => "mod",
    }
}

/// The words with the last in the singular, where it looks like an English plural.
fn singular(mut words: Vec<String>) -> Vec<String> {
    const ENDINGS: &[(&str, &str)] = &[
        ("ss", "ss"),
        ("us", "us"),
        ("sses", "ss"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("ies", "y"),
        ("s", ""),
    ];
    if let Some(last) = words.last_mut().filter(|last| last.len() > 3)
        && let Some(one) = ENDINGS
            .iter()
            .find_map(|(many, one)| Some(format!("{}{one}", last.strip_suffix(many)?)))
    {
        *last = one;
    }
    words
}
