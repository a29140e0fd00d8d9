//! Chooses a name for a shared part.

use crate::expr::{BinaryOp, Expr, Kind, Visible, is_name};

const LONGEST_NAME: usize = 24;

/// A name that describes `part` and that nothing in `whole`, or in a macro it calls, uses.
pub fn unused_name(part: &Expr, whole: &Expr, macros: Visible) -> String {
    let stem = describe(part)
        .filter(|name| is_name(name) && name.len() <= LONGEST_NAME)
        .unwrap_or_else(|| "value".into());
    let bodies = macros.reachable(whole);
    let is_taken = |name: &String| {
        let uses = |node: &Expr| match &node.kind {
            Kind::Arrow(parameters, _) => {
                parameters.iter().any(|parameter| *parameter.text == **name)
            }
            _ => node.is_variable(name),
        };
        bodies.iter().any(|body| body.nodes().any(uses))
    };
    let separator = if stem.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
    let numbered = (2..).map(|number| format!("{stem}{separator}{number}"));
    [stem.clone()]
        .into_iter()
        .chain(numbered)
        .find(|name| !is_taken(name))
        .expect("there is no last number")
}

fn describe(part: &Expr) -> Option<String> {
    Some(match &part.kind {
        Kind::Member(_, name) if &*name.text == "length" => "count".into(),
        Kind::Variable(name) | Kind::Member(_, name) => name.text.to_string(),
        Kind::Index(parts) => match &parts[1].kind {
            Kind::Number(index) => format!("{}{index}", describe(&parts[0])?),
            Kind::String(key) => key.value.to_string(),
            _ => {
                let list = describe(&parts[0])?;
                list.strip_suffix('s')
                    .filter(|one| one.len() > 2 && !one.ends_with(['s', 'e']))
                    .map_or(format!("{list}Item"), str::to_owned)
            }
        },
        Kind::Call(call) if &*call.name.text == "reduce" => "total".into(),
        Kind::Call(call) => format!("{}Result", call.name.text),
        Kind::Binary(BinaryOp::Add, _) => "sum".into(),
        Kind::Binary(BinaryOp::Subtract, _) => "difference".into(),
        Kind::Binary(BinaryOp::Multiply, _) => "product".into(),
        Kind::Binary(BinaryOp::Divide, _) => "ratio".into(),
        Kind::Binary(BinaryOp::Or, sides) => describe(&sides[0])?,
        Kind::Binary(op, _) if op.is_comparison() || op.is_logical() => "condition".into(),
        _ => return None,
    })
}
