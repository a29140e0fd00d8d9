use super::undefined_key::{hyphen_message, hyphenated_key, hyphenated_word};
use super::unknown_function::JAVASCRIPT_GLOBALS;
use super::{Check, Context, Findings, Message, Rule, WARNING};
use crate::diagnostic::Help;
use crate::expr::is_name;
use crate::expr::{JsString, Name};
use crate::page::{Expression, ExpressionKind, Page, PageKind, State};
use crate::spec::documents::{GEO_COMPONENT, GEO_VARIABLE, GLOBAL_VARIABLE, SCRIPT_COMPONENT};
use crate::text::InExpression;
use crate::text::wording::quoted;
use crate::wiring::Definition;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::cell::LazyCell;

pub static RULE: Rule = Rule {
    name: "undefined-variable",
    summary: "An expression reads a variable that nothing sets",
    explanation: "\
A missing variable is null, so a misspelt name shows \"null\" or wipes an element's classes. A name
is known if it is the id of an `<amp-state>`, a key that any action sets, a parameter, `global`,
or `event` in an action. The rule is silent where state can come from elsewhere: in a fragment
without `--whole-site`, beside `<amp-script>`, or when an action computes its keys.",
    invalid: r#"<button on="tap:AMP.setState({count: 1})" [text]="cuont">Go</button>"#,
    valid: r#"<button on="tap:AMP.setState({count: 1})" [text]="count">Go</button>"#,
    check: Check::Page(check),
    ..WARNING
};

/// A suggestion is sought among this many of the page's variables.
const MAX_COMPARED: usize = 300;

type Names = IndexSet<JsString, FxBuildHasher>;

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    if page.expressions.is_empty() || (page.kind != PageKind::Whole && context.site.is_none()) {
        return;
    }
    let Some(state) = state_names(page) else { return };
    let parameters = parameter_names(page);
    // `undefined-key` reports these.
    let reported_keys = LazyCell::new(|| {
        FxHashSet::from_iter(
            context.shape_notes().iter().filter_map(|note| hyphenated_key(note, page)),
        )
    });
    for expression in &page.expressions {
        let Some(tree) = expression.tree() else { continue };
        let mut seen = FxHashSet::default();
        let receivers = LazyCell::new(|| {
            tree.calls()
                .filter_map(|call| Some(call.receiver.as_ref()?.span))
                .collect::<FxHashSet<_>>()
        });
        for name in tree.free_variables() {
            let text = &*name.text;
            // `undefined` is a missing variable too, which is just what its author wants.
            let is_known = state.contains(&name.key)
                || matches!(text, GLOBAL_VARIABLE | "undefined")
                || (text == "event" && expression.kind != ExpressionKind::Binding)
                || (expression.kind == ExpressionKind::Macro && parameters.contains(text));
            // `unknown-function` reports `Math.round(…)`.
            let is_called_global =
                || JAVASCRIPT_GLOBALS.contains(&text) && receivers.contains(&name.span);
            if is_known || expression.is_templated_at(name.span) {
                continue;
            }
            let word = hyphenated_word(name.span.start(), expression);
            let key = word.filter(|(_, follows_dot)| *follows_dot).map(|(word, _)| word);
            let id = word
                .map(|(word, _)| word)
                .filter(|id| key.is_none() && state.contains(&JsString::from(*id)));
            if seen.insert(id.unwrap_or(text))
                && !is_called_global()
                && !key.is_some_and(|key| reported_keys.contains(key))
                && !context.may_define(Definition::Variable, text)
            {
                findings.report(expression.element(), || {
                    expression.place(match id {
                        Some(id) => hyphen_message(name.span, id, false),
                        None => message(name, key, &state, context),
                    })
                });
            }
        }
    }
}

/// Every top-level name that the state can have. None if it can have any.
fn state_names(page: &Page) -> Option<Names> {
    let mut names = Names::with_capacity_and_hasher(16, FxBuildHasher);
    names.extend(page.states.iter().filter_map(|state| state.id.as_deref()).map(JsString::from));
    let has_unknown_id = |state: &State| state.has_unknown_id;
    if page.states.iter().any(has_unknown_id) {
        return None;
    }
    for element in page.document.elements() {
        if element.is(SCRIPT_COMPONENT) {
            return None;
        } else if element.is(GEO_COMPONENT) {
            names.insert(GEO_VARIABLE.into());
        }
    }
    for expression in
        page.expressions.iter().filter(|expression| expression.kind == ExpressionKind::Action)
    {
        if expression.size().is_none() {
            // A broken action has its own report; do not also blame the readers of what it sets.
            let words = expression
                .code
                .written(expression.range)
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            names.extend(words.map(JsString::from));
        } else {
            names.extend(expression.keys()?);
        }
    }
    Some(names)
}

/// A macro's body sees its own parameters and its caller's. Those of an action macro reach no expression.
fn parameter_names(page: &Page) -> FxHashSet<String> {
    let trees = page
        .expressions
        .iter()
        .filter(|_| !page.definitions.is_empty())
        .filter_map(Expression::tree);
    let of_arrows = trees
        .flat_map(|tree| tree.parameters().map(|name| name.text.to_string()).collect::<Vec<_>>());
    of_arrows.chain(page.definitions.iter().flat_map(|found| found.parameters.clone())).collect()
}

fn message(
    name: &Name,
    key: Option<&str>,
    state: &Names,
    context: &Context,
) -> Message<InExpression> {
    let text = &*name.text;
    let own = Vec::from_iter(state.iter().take(MAX_COMPARED).map(ToString::to_string));
    let mut names: Vec<&str> = own.iter().map(String::as_str).collect();
    for name in context.site.iter().flat_map(|site| site.variables_near(text)) {
        names.push(name);
    }
    let help = match (Help::did_you_mean(text, names).map(|it| it.replacing_only(is_name)), key) {
        _ if text == "event" => {
            Some("only an action has `event`: store what you need with `AMP.setState`".into())
        }
        (None, Some(key)) => return hyphen_message(name.span, key, true),
        (help, _) => help,
    };
    Message::new(name.span, format!("nothing sets {}, so it is always null", quoted(&name.text)))
        .maybe_help(help)
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, define, on, text};
    Tester::new(&RULE)
        .valid([
            text("global.a + undefined + [1].map(x => x)"),
            on("change:AMP.setState({'v': event.value})") + &text("v"),
            format!("<template>{}</template>{}", on("tap:AMP.pushState({v: {{id}}})"), text("v")),
            format!("<amp-state id=v src=/v.json></amp-state>{}", text("v.a")),
            define("f", "item") + &text("[1].map(item => f())"),
        ])
        .valid(
            [
                "<amp-script>",
                &on("tap:AMP.setState({[n]: 1})"),
                &on("tap:AMP.setState({v{{id}}: 1})"),
                "{% include 'x' %}",
            ]
            .map(|setter| setter.to_owned() + &text("anything")),
        )
        .invalid([
            text("«event».value"),
            text("[1].map(x => x) + «x» + x"),
            format!("<amp-state id=my-cart src=/></amp-state>\n{}", text("«my»-cart.a")),
        ])
        .invalid(["<amp-action-macro id=m arguments=to execute='AMP.setState({v: «to»})'>"])
        .invalid(["<amp-state id=s src=/></amp-state>".to_owned() + &text("s.is-«open»")])
        .snapshot();
}
