use super::unknown_function::JAVASCRIPT_GLOBALS;
use super::{Context, Findings, Rule, Severity};
use crate::expr::Name;
use crate::page::{Expression, ExpressionKind, Page};
use crate::text::wording::{Advice, did_you_mean, quoted};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::borrow::Cow;

pub static RULE: Rule = Rule {
    name: "undefined-variable",
    severity: Severity::Warning,
    summary: "An expression reads a variable that nothing sets",
    explanation: "\
A missing variable is null, so a misspelt name shows \"null\" or wipes an element's classes. A name
is known if it is the id of an `<amp-state>`, a key that any action sets, a parameter, `global`,
or `event` in an action. The rule is silent where state can come from elsewhere: in a fragment,
beside `<amp-script>`, or when an action computes its keys.",
    faulty: r#"<button on="tap:AMP.setState({count: 1})" [text]="cuont">Go</button>"#,
    mended: r#"<button on="tap:AMP.setState({count: 1})" [text]="count">Go</button>"#,
    check,
};

type Names<'a> = IndexSet<Cow<'a, str>, FxBuildHasher>;

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    let Some(state) = state_names(page) else { return };
    let parameters = parameter_names(page);
    for expression in &page.expressions {
        let Some(tree) = expression.tree() else { continue };
        let mut seen = FxHashSet::default();
        for name in tree.free_variables() {
            let text = &*name.text;
            // `undefined` is a missing variable too, which is just what its author wants.
            let is_known = state.contains(text)
                || matches!(text, "global" | "undefined")
                || (text == "event" && expression.kind != ExpressionKind::Binding)
                || parameters.get(text).is_some_and(|kinds| kinds.contains(&expression.kind));
            let is_called_global = || {
                JAVASCRIPT_GLOBALS.contains(&text)
                    && tree
                        .calls()
                        .any(|call| call.receiver.as_ref().is_some_and(|on| on.span == name.span))
            };
            if is_known || expression.is_unknown(name.span) {
                continue;
            }
            let id = hyphenated_id(name, expression, &state);
            if seen.insert(id.unwrap_or(text)) && !is_called_global() && context.is_self_contained()
            {
                findings
                    .report(expression.element(), || expression.place(advice(name, id, &state)));
            }
        }
    }
}

/// Every top-level name that the state can have. None if it can have any.
fn state_names<'a>(page: &'a Page) -> Option<Names<'a>> {
    let mut names: Names =
        page.states.iter().filter_map(|state| state.id.as_deref()).map(Cow::from).collect();
    if names.iter().any(|id| id.contains(['{', '%', '|'])) {
        return None;
    }
    for element in page.document.elements() {
        if element.is("amp-script") {
            return None;
        } else if element.is("amp-geo") {
            names.insert("ampGeo".into());
        }
    }
    for expression in
        page.expressions.iter().filter(|expression| expression.kind == ExpressionKind::Action)
    {
        if expression.tree().is_none() {
            // A broken action has its own report; do not also blame the readers of what it sets.
            let words = expression
                .code
                .written(expression.range)
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            names.extend(words.map(Cow::from));
        } else {
            names.extend(expression.keys()?.iter().map(|key| key.to_string().into()));
        }
    }
    Some(names)
}

/// Parameters, and the kind of expression that can read them without binding them itself.
/// A macro sees its caller's, and an action those of `amp-action-macro`.
fn parameter_names(page: &Page) -> FxHashMap<String, Vec<ExpressionKind>> {
    let mut names: FxHashMap<String, Vec<ExpressionKind>> = FxHashMap::default();
    let mut add = |name: &str, kind| {
        let kinds = names.entry(name.trim().to_owned()).or_default();
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    };
    if !page.definitions.is_empty() {
        let of_arrows = page
            .expressions
            .iter()
            .filter_map(Expression::tree)
            .flat_map(|tree| tree.parameters())
            .map(|name| &*name.text);
        let of_macros = page
            .definitions
            .iter()
            .flat_map(|definition| &definition.parameters)
            .map(String::as_str);
        of_arrows.chain(of_macros).for_each(|name| add(name, ExpressionKind::Macro));
    }
    for handlers in page.handlers.iter().filter(|handlers| !handlers.code.attribute.is("on")) {
        let arguments =
            page.document.element(handlers.code.element).value("arguments").unwrap_or_default();
        arguments.split(',').for_each(|name| add(name, ExpressionKind::Action));
    }
    names
}

/// The id such as `my-cart` that `name` is a piece of, if the state has one.
fn hyphenated_id<'a>(name: &Name, expression: &'a Expression, state: &Names) -> Option<&'a str> {
    const LONGEST_ID: usize = 100;
    let is_id_part = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    let (before, after) = expression.text().split_at(name.span.start);
    let start = before.len() - before.bytes().rev().take(LONGEST_ID).take_while(is_id_part).count();
    let end = before.len() + after.bytes().take(LONGEST_ID).take_while(is_id_part).count();
    Some(&expression.text()[start..end]).filter(|id| state.contains(*id))
}

fn advice(name: &Name, id: Option<&str>, state: &Names) -> Advice {
    let help = match (id, &*name.text) {
        (Some(id), _) => Some(format!("`{id}` reads as a subtraction: write `global['{id}']`")),
        (_, "event") => {
            Some("only an action has `event`: store what you need with `AMP.setState`".into())
        }
        (_, text) => did_you_mean(text, state.iter().map(|name| &**name)),
    };
    Advice::new(name.span, format!("nothing sets {}, so it is always null", quoted(&name.text)))
        .maybe_help(help)
}
