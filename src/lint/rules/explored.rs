//! The rules for what only `explore` can find, by running the page.

use super::{ERROR, Rule, WARNING};

pub use super::expression_syntax::RULE as EXPRESSION_SYNTAX;
pub use super::expression_throws::RULE as EXPRESSION_THROWS;
pub use super::invalid_class::RULE as INVALID_CLASS;
pub use super::invalid_result::RULE as INVALID_RESULT;

pub static FAILED_ACTION: Rule = Rule {
    name: "failed-action",
    summary: "An action fails when it is run",
    explanation: "\
It has no target, or its target or its event cannot run it. `lint` finds those that always fail, as
`unknown-target`, `invalid-action`, `low-trust` or `email-restriction`.",
    invalid: r#"<button on="tap:help.toggleVisibility">Help</button>"#,
    valid: r#"<button on="tap:help.toggleVisibility">Help</button><p id="help">Ring us.</p>"#,
    ..ERROR
};

pub static FAILED_COMPONENT: Rule = Rule {
    name: "failed-component",
    summary: "A component logs an error",
    explanation: "\
A carousel does for a slide that it lacks, and a list for data without its array or for a template that
does not parse.",
    invalid: r#"<amp-carousel type="slides" width="9" height="9" [slide]="n"><p>A</p><p>B</p></amp-carousel>
<button on="tap:AMP.setState({n: 2})">Last</button>"#,
    valid: r#"<amp-carousel type="slides" width="9" height="9" [slide]="n"><p>A</p><p>B</p></amp-carousel>
<button on="tap:AMP.setState({n: 1})">Last</button>"#,
    ..ERROR
};

pub static SUSPECT_TEXT: Rule = Rule {
    name: "suspect-text",
    summary: "Visible text shows `null`, `NaN` or `undefined`",
    explanation: "\
A binding has read something that is not set yet, or has done arithmetic on text. Any change of state
runs every binding, so each needs a value from the start.",
    invalid: r#"<p [text]="'Hello, ' + name"></p><button on="tap:AMP.setState({open: true})">Open</button>"#,
    valid: r#"<p [text]="'Hello, ' + (name || 'you')"></p><button on="tap:AMP.setState({open: true})">Open</button>"#,
    ..WARNING
};

pub static UNUSABLE_CONTROL: Rule = Rule {
    name: "unusable-control",
    summary: "A control is hidden or disabled in every state",
    explanation: "\
No series of taps and entries lets a visitor use it. It is not reported if something that was not tried
might free it.",
    invalid: r#"<button disabled on="tap:AMP.setState({n: 1})">Add</button>"#,
    valid: r#"<button on="tap:AMP.setState({n: 1})">Add</button>"#,
    ..WARNING
};
