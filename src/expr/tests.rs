//! The language against answers recorded from AMP's runtime, and against itself.

use super::build::{array, arrow, call, var};
use super::eval::{EvalError, EvalResult, Evaluator, Object, Value};
use super::*;
use crate::spec::limits::MAX_OPERANDS;
use crate::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::value::RawValue;
use std::rc::Rc;

#[derive(serde::Deserialize)]
struct Case {
    expr: String,
    #[serde(default)]
    macros: Vec<MacroCase>,
    state: Option<Box<RawValue>>,
    operands: Option<usize>,
    error: Option<String>,
    value: Option<Box<RawValue>>,
}

#[derive(serde::Deserialize)]
struct MacroCase {
    id: String,
    arguments: Vec<String>,
    expression: String,
}

pub fn run(expr: &Expr, macros: &Macros, state: &str) -> EvalResult {
    Evaluator::run(expr, &Object::state_from_json(state).unwrap(), macros.all())
}

fn disagreement(case: &Case) -> Option<String> {
    let mut macros = Macros::default();
    for definition in &case.macros {
        if let Ok(body) = parse(&definition.expression) {
            macros.define(&definition.id, &definition.arguments, Rc::new(body), MAX_OPERANDS);
        }
    }
    let parsed = parse(&case.expr);
    let size = parsed.as_ref().ok().map(|expr| expr.size(macros.all()));
    if size != case.operands {
        return Some(format!("size {size:?}, not {:?}", case.operands));
    }
    let (expr, state) = (parsed.ok()?, case.state.as_ref().filter(|_| size <= Some(MAX_OPERANDS))?);
    let found = run(&expr, &macros, state.get()).map(|value| value.to_json());
    let recorded = case.value.as_ref().map_or("null", |value| value.get());
    let expected = case.error.is_none().then(|| Value::from_json(recorded).unwrap().to_json());
    (found.as_ref().ok() != expected.as_ref()).then(|| format!("{found:?}, not {expected:?}"))
}

fn check_file(path: &str) {
    let lines = std::fs::read_to_string(path).unwrap();
    let cases: Vec<Case> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let wrong: Vec<String> = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}", case.expr, disagreement(case)?)))
        .collect();
    assert!(cases.len() > 100);
    assert!(
        wrong.is_empty(),
        "{} of {} differ:\n{}",
        wrong.len(),
        cases.len(),
        wrong[..wrong.len().min(30)].join("\n")
    );
}

#[test]
fn agrees_with_the_runtime_on_each_rule() {
    check_file("tests/cases/amp-bind/rules.jsonl");
}

#[test]
fn agrees_with_the_runtime_on_sizes() {
    check_file("tests/cases/amp-bind/sizes.jsonl");
}

#[test]
fn agrees_with_the_runtime_on_values() {
    check_file("tests/cases/amp-bind/values.jsonl");
}

#[test]
fn agrees_with_the_runtime_on_edge_cases() {
    check_file("tests/cases/amp-bind/edges.jsonl");
}

#[test]
#[ignore = "checks a file of fresh answers named by AMPGEN_CASES"]
fn agrees_with_the_runtime_on_further_cases() {
    check_file(&std::env::var("AMPGEN_CASES").unwrap());
}

#[test]
fn the_evaluator_has_every_builtin_and_gives_its_type() {
    use crate::spec::builtins::{BUILTINS, Receiver, Returns};
    for builtin in BUILTINS {
        let source = match (builtin.receiver, builtin.name) {
            (Receiver::None, name) => format!("{name}([1])"),
            (Receiver::Array, name) => format!("[1].{name}(x => x)"),
            (Receiver::String, name) => format!("'a'.{name}(1)"),
            (Receiver::Number, name) => format!("(1).{name}(2)"),
        };
        let value = run(&parse(&source).unwrap(), &Macros::default(), "{}").unwrap();
        let expected = match builtin.returns {
            Returns::Number | Returns::Anything => "a number",
            Returns::String => "a string",
            Returns::Boolean => "a boolean",
            Returns::Array => "an array",
        };
        assert_eq!(value.kind(), expected, "{source}");
    }
}

#[test]
fn runaway_growth_is_refused() {
    let refusal = |body: &str| {
        let source = format!("'{}'.split('').reduce(s => {body}, 'ab')", "x".repeat(300));
        run(&parse(&source).unwrap(), &Macros::default(), "{}").unwrap_err()
    };
    assert_eq!(refusal("s + s"), EvalError::TooLarge);
    assert_eq!(refusal("[s, s]"), EvalError::TooLarge);
    assert_eq!(refusal("[s]"), EvalError::TooDeep);
    let loops = format!("{}0{}", "a.some(x => ".repeat(9), ")".repeat(9));
    let state = r#"{"a": [1,2,3,4,5,6,7,8,9,10]}"#;
    let refusal = run(&parse(&loops).unwrap(), &Macros::default(), state).unwrap_err();
    assert_eq!(refusal, EvalError::TooSlow { limit: 50_000_000 });
}

#[test]
fn the_deepest_accepted_trees_fit_a_default_stack() {
    let sources = [
        format!("a{}", "+a".repeat(syntax_error::MAX_HEIGHT - 1)),
        format!("'a'{}", ".slice()".repeat(syntax_error::MAX_HEIGHT - 1)),
        format!(
            "{}a{}",
            "[1].some(x=>".repeat(syntax_error::MAX_NESTING),
            ")".repeat(syntax_error::MAX_NESTING)
        ),
    ];
    for source in sources {
        let (expr, macros) = (parse(&source).unwrap(), Macros::default());
        assert_eq!(expr.print(Layout::Compact), source);
        assert_eq!(expr.cost(macros.all()).size, expr.size(macros.all()));
        assert!(run(&expr, &macros, "{}").is_ok());
    }
}

/// Any tree over `leaf`.
pub fn trees(leaf: impl Strategy<Value = Expr> + 'static) -> impl Strategy<Value = Expr> {
    use BinaryOp::*;
    const OPERATORS: &[BinaryOp] = &[
        Or,
        And,
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Add,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
    ];
    leaf.prop_recursive(5, 48, 3, |inner| {
        let some = prop::collection::vec(inner.clone(), 0..3);
        let names = select(&["a", "b", "length", "k"][..]);
        prop_oneof![
            3 => (select(&[UnaryOp::Not, UnaryOp::Not, UnaryOp::Minus, UnaryOp::Plus][..]), inner.clone()).prop_map(|(op, a)| a.unary(op)),
            8 => (select(OPERATORS), inner.clone(), inner.clone()).prop_map(|(op, a, b)| a.binary(op, b)),
            4 => (inner.clone(), inner.clone(), inner.clone()).prop_map(|(a, b, c)| a.choose(b, c)),
            1 => (inner.clone(), names.clone()).prop_map(|(a, name)| a.member(name)),
            1 => (inner.clone(), inner.clone()).prop_map(|(a, b)| a.at(b)),
            1 => some.clone().prop_map(array),
            1 => prop::collection::vec([inner.clone(), inner.clone()], 0..3).prop_map(|entries| Kind::Object(entries).into()),
            1 => (select(&["max", "keys", "twice"][..]), some.clone()).prop_map(|(name, arguments)| call(name, arguments)),
            1 => (inner.clone(), select(&["concat", "indexOf", "join"][..]), some).prop_map(|(a, name, arguments)| a.method(name, arguments)),
            2 => (inner.clone(), select(&["map", "filter", "reduce"][..]), prop::collection::vec(names, 0..3), inner)
                .prop_map(|(a, name, parameters, body)| a.method(name, [arrow(&parameters, body)])),
        ]
    })
}

fn leaves() -> impl Strategy<Value = Expr> {
    prop_oneof![
        Just(Kind::Null.into()),
        any::<bool>().prop_map(|value| Kind::Bool(value).into()),
        (prop::num::f64::POSITIVE | prop::num::f64::ZERO)
            .prop_map(|value| Kind::Number(value.abs()).into()),
        any::<String>().prop_map(Expr::from),
        "[a-c_][a-z0-9]{0,3}".prop_map(|name| var(&name)),
    ]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn printing_then_parsing_is_the_identity(expr in trees(leaves())) {
        for layout in [Layout::Compact, Layout::Spaced] {
            prop_assert_eq!(&parse(&expr.print(layout)).unwrap(), &expr);
        }
    }

    #[test]
    fn any_text_parses_or_is_explained(source in r#"([a1 .,:?()\[\]{}'"\\=<>!&|+*/é‘$-]|=>|null|&amp;){0,14}"#) {
        match parse(&source) {
            Ok(expr) => prop_assert!(expr.size(Macros::default().all()) > 0),
            Err(error) => prop_assert!(source.get(error.message(&source).span.range()).is_some()),
        }
    }
}
