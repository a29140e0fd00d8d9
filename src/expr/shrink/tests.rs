use super::{Goal, lower_bound, shrink};
use crate::expr::build::{object, var};
use crate::expr::tests::{run, trees};
use crate::expr::{Expr, Kind, Layout, Macros, Piece, parse, reprint};
use crate::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::rc::Rc;

/// A macro's body that reads its caller's `k` and `b`, which a careless name would capture.
const TWICE: &str = "x + x + k + b";

fn macros() -> Macros {
    let mut macros = Macros::default();
    macros.define("twice", &["x".into()], Rc::new(parse(TWICE).unwrap()), 250);
    macros
}

#[track_caller]
fn check(source: &str, limit: usize, expected: &str) {
    let goal = Goal { limit, keep_root: source.starts_with('{') };
    assert_eq!(rewritten(source, goal), expected);
}

fn rewritten(source: &str, goal: Goal) -> String {
    let original = parse(source).unwrap();
    let smaller = shrink(&original, macros().all(), goal);
    assert!(lower_bound(&original, macros().all()) <= smaller.size(macros().all()), "{source}");
    let text = |piece: Piece| match piece {
        Piece::Kept(span) => span.of(source).to_owned(),
        Piece::New(text) => text,
    };
    let text: String = reprint(&smaller, &original, source).into_iter().map(text).collect();
    assert_eq!(parse(&text).as_ref(), Ok(&smaller), "{source} became {text}");
    text
}

#[track_caller]
fn stays(source: &str) {
    check(source, 1, source);
}

#[test]
fn makes_the_plain_savings() {
    check("a['b']['c-d']['null']", 1, "a.b['c-d']['null']");
    check("a * (60 * 60) + (1 - 3)", 1, "a * 3600 + -2");
    check("a + 'x' + 'y' + 1", 1, "a + 'xy1'");
    check("\"Café \" + '€'", 1, "\"Café €\"");
    check("!(a == b)", 1, "a != b");
    check("a > 1 ? true : false", 1, "a > 1");
    check("a ? true : false", 1, "!!a");
    check("!!a ? b : c", 1, "a ? b : c");
    check("!a ? b : c", 1, "a ? c : b");
    check("a.b ? c : c", 1, "c");
    check("a.b ? a.b : c", 1, "a.b || c");
}

#[test]
fn stops_as_soon_as_it_fits_and_takes_the_largest_saving_first() {
    check("a['b'] + a['c'] + a['d']", 13, "a.b + a['c'] + a['d']");
    check("a['b'] + (c.d.e ? c.d.e : 0)", 14, "a['b'] + (c.d.e || 0)");
}

#[test]
fn names_a_repeat_without_capturing_anything() {
    check(
        "g.grid[0][1] * g.grid[0][1] + g.grid[0][1]",
        25,
        "[g.grid[0][1]].map(grid0_1 => grid0_1 * grid0_1 + grid0_1)[0]",
    );
    check(
        "a.b.c.d.k + a.b.c.d.k + twice(a.b.c.d.k)",
        1,
        "[a.b.c.d.k].map(dK => dK + dK + twice(dK))[0]",
    );
    check("{n: a.b.c.d.e * a.b.c.d.e * a.b.c.d.e}", 1, "{n: [a.b.c.d.e].map(e => e * e * e)[0]}");
}

#[test]
fn names_a_part_after_what_it_holds() {
    for (part, name) in [
        ("cart.items[0].price", "price"),
        ("shop.cart.items.length", "itemCount"),
        ("shop.products[at]", "product"),
        ("shop.boxes[at]", "box"),
        ("shop.sizes['x-large']", "xLarge"),
        ("(item.price * order.quantity)", "priceTimesQuantity"),
        ("(user.account.tier == 'gold')", "tierIsGold"),
        ("(cart.total > 100)", "totalOver100"),
        ("round(cart.total)", "roundedTotal"),
        ("cart.tags.join()", "tagsJoin"),
        ("(user.name || 'Guest')", "name"),
        ("cart.items.reduce((sum, item) => sum + 1, 0)", "itemsTotal"),
        ("(a.b ? c.d : e)", "dOrE"),
    ] {
        let text = rewritten(&[part; 5].join(" - "), Goal { limit: 1, keep_root: false });
        assert!(text.contains(&format!("map({name} =>")), "{text}");
    }
}

#[test]
fn keeps_the_layout_of_what_it_does_not_change() {
    check("!ok\n  ? ( a['b'] )\n  : f( 1.50 ,\n 2 )", 1, "ok\n  ? f( 1.50 ,\n 2 )\n  : a.b");
    check(
        "{\n  n: (a.b.c.d + 1) * 2\n    + (a.b.c.d + 1) * (a.b.c.d + 1),\n  'm':\t[ 1, ],\n}",
        1,
        "{\n  n: [a.b.c.d + 1].map(dPlus1 => dPlus1 * 2\n    + dPlus1 * dPlus1)[0],\n  'm':\t[ 1, ],\n}",
    );
}

#[test]
fn a_string_may_hold_a_merge_tag() {
    stays("'@Model.Tier' == 'gold' ? a : b");
    stays("'NAME' ? a : b");
    stays("'NAME' || a");
    stays("!'NAME'");
    stays("'5' * 2");
    stays("a['SKU_CODE']");
    stays("'-name' + '-'");
    stays("-'5' + 1");
    stays("'@Model.Name' + 's'");
    stays("a + '%' + 'name%'");
}

#[test]
fn leaves_the_traps_alone() {
    stays("a + 1 + 2");
    stays("!(a < b)");
    stays("g.a.b.c.d * elsewhere(1) * g.a.b.c.d * g.a.b.c.d");
    stays("a == true");
    stays("keys(a) ? b : b");
    stays("floor(random() * a.b.c.d) + floor(random() * a.b.c.d)");
    stays("[a, b, c, d, e, f, g, h, i, j, k] == [a, b, c, d, e, f, g, h, i, j, k]");
    stays("p ? keys(a.b.c.d.e).join() : q ? keys(a.b.c.d.e).join() + 1 : 0");
    stays("{p: a.b.c.d.e, q: a.b.c.d.e, r: a.b.c.d.e}");
    stays("p.map(a => a.b.c.d.e.f.g) + q.map(a => a.b.c.d.e.f.g)");
}

fn leaves() -> impl Strategy<Value = Expr> {
    const LEAVES: &[&str] = &[
        "a", "a", "b", "k", "missing", "a.k", "a.b.k", "b[0]", "'k'", "'1'", "''", "0", "1", "2.5",
        "true", "false", "null", "random()", "global.a",
    ];
    select(LEAVES).prop_map(|source| parse(source).unwrap())
}

/// Trees that repeat a few random parts, and sometimes stand in an object as an action's do.
fn repetitive() -> impl Strategy<Value = Expr> {
    let parts = prop::collection::vec(trees(leaves()), 1..4);
    let whole = parts.prop_flat_map(|parts| trees(prop_oneof![select(parts), leaves()]));
    (whole, any::<bool>()).prop_map(|(expr, wrapped)| {
        if wrapped { object([("n", expr), ("m", var("a"))]) } else { expr }
    })
}

fn states() -> impl Strategy<Value = String> {
    const VALUES: &[&str] = &[
        "null",
        "0",
        "3",
        "-1.5",
        "true",
        "\"\"",
        "\"1\"",
        "\"k\"",
        "[]",
        "[2,\"1\",[3]]",
        "[{\"k\":1}]",
        "{\"k\":2,\"b\":{\"k\":[1]}}",
        "{\"toString\":1}",
    ];
    [(); 3].map(|()| select(VALUES)).prop_map(|[a, b, k]| format!(r#"{{"a":{a},"b":{b},"k":{k}}}"#))
}

fn shrunk(expr: &Expr, limit: usize) -> Expr {
    let goal = Goal { limit, keep_root: matches!(expr.kind, Kind::Object(_)) };
    let layout = if limit.is_multiple_of(2) { Layout::Compact } else { Layout::Spaced };
    parse(&rewritten(&expr.print(layout), goal)).unwrap()
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn no_rewrite_changes_a_result_or_grows(expr in repetitive(), limit in 1..60usize, states in prop::collection::vec(states(), 6)) {
        let (macros, smaller) = (macros(), shrunk(&expr, limit));
        prop_assert!(smaller.size(macros.all()) <= expr.size(macros.all()));
        prop_assert!(!matches!(expr.kind, Kind::Object(_)) || matches!(smaller.kind, Kind::Object(_)));
        for state in states {
            let result = |expr| run(expr, &macros, &state).ok().map(|value| value.to_json());
            prop_assert_eq!(result(&expr), result(&smaller), "{} became {} in {}", expr, smaller, state);
        }
    }
}

#[test]
#[ignore = "writes each rewrite before and after to AMPGEN_CASES, for AMP's own worker to answer"]
fn export_rewrites() {
    let (mut runner, mut lines) = (TestRunner::new(seeded(1)), Vec::new());
    while lines.len() < 10_000 {
        let (expr, state) = (repetitive(), states()).new_tree(&mut runner).unwrap().current();
        let smaller = shrunk(&expr, 1);
        if smaller != expr
            && expr.size(macros().all()) <= 250
            && !expr.to_string().contains("random")
        {
            let state: serde_json::Value = serde_json::from_str(&state).unwrap();
            let macros =
                serde_json::json!([{"id": "twice", "arguments": ["x"], "expression": TWICE}]);
            lines.extend([expr, smaller].map(|expr| {
                serde_json::json!({"expr": expr.to_string(), "macros": macros, "state": state})
                    .to_string()
            }));
        }
    }
    std::fs::write(std::env::var("AMPGEN_CASES").unwrap(), lines.join("\n")).unwrap();
}
