use super::{Check, Context, ERROR, Findings, Message, Rule};
use crate::amp::results::{self, ResultFault};
use crate::expr::eval::Value;
use crate::text::wording::quoted;
use crate::wiring::{PossibleText, possible_texts};

pub static RULE: Rule = Rule {
    name: "invalid-result",
    summary: "A binding can give a value that AMP refuses",
    explanation: "\
AMP checks each result. It refuses an address whose scheme the element does not allow, a class that
begins with `i-amphtml-`, and turning an `<input>` into a button or an image.",
    invalid: r#"<a href="/" [href]="'javascript:hold(' + n + ')'">Hold</a>"#,
    valid: r#"<a href="/" [href]="'/hold?book=' + n">Hold</a>"#,
    check: Check::Page(check),
    ..ERROR
};

fn check(context: &Context, findings: &mut Findings) {
    let page = context.page;
    for binding in page.bindings.iter().filter(|binding| binding.fault.is_none()) {
        let expression = &page.expressions[binding.expression];
        let element = page.element_of(expression);
        let (tag, property) = (element.name(), page.property(binding));
        let is_checked = results::is_checked(&tag, &property) && !page.is_stand_in(element);
        let Some(tree) = expression.tree().filter(|_| is_checked) else { continue };
        let mut texts = possible_texts(expression, &tree);
        let constants = context.constants();
        if let Ok(index) = constants.binary_search_by_key(&binding.expression, |it| it.0.expression)
            && let Ok(Value::String(text)) = &constants[index].1
        {
            texts.push(PossibleText { start: text.to_string(), is_whole: true, span: tree.span });
        }
        let mut faults = texts.iter().filter_map(|text| {
            Some((text, results::check(&tag, &property, &text.start, text.is_whole).err()?))
        });
        if let Some((text, fault)) = faults.next() {
            findings.report(element.id, || {
                let what = match fault {
                    ResultFault::Scheme(scheme) => {
                        format!("the scheme {}", quoted(&format!("{}:", scheme.to_lowercase())))
                    }
                    ResultFault::Class(class) => format!("the class {}", quoted(class)),
                    ResultFault::InputType => format!("the type {}", quoted(&text.start)),
                    ResultFault::ReservedParameter => {
                        "an address with `__amp_source_origin`".into()
                    }
                    ResultFault::Srcset => {
                        "a list that has no picture, or both widths and densities,".into()
                    }
                };
                expression.place(Message::new(
                    text.span,
                    format!("AMP refuses {what} here, and keeps the old value"),
                ))
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    crate::testing::rules::Tester::new(&RULE)
        .valid([r#"<a [href]="n ? 'tel:' + n : '/a?b=c:d'"><amp-img [src]="n + 'x:'">"#])
        .invalid([
            r#"<amp-img [src]="n ? '/a' : «'ftp'» + '://a'">"#,
            r#"<input [type]="«'button'»" [class]="«'a i-amphtml-b'»">"#,
            r#"<input [type]="n ? «'Button'» : 'text'"><amp-img [srcset]="«'ftp://a '» + n">"#,
        ])
        .snapshot();
}
