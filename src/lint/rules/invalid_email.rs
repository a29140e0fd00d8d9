use super::{Check, ERROR, Findings, Message, Rule};
use crate::markup::email::Email;

pub static RULE: Rule = Rule {
    name: "invalid-email",
    summary: "A saved message does not carry its AMP part as mail clients need",
    explanation: "\
A message has one `text/x-amp-html` part. It stands in a `multipart/alternative`, beside a
`text/html` or `text/plain` part that other clients show. Otherwise no client shows the AMP.
The same happens if the AMP is sent as `text/html`. A forwarded message is judged by itself.",
    invalid: "\
Content-Type: text/x-amp-html

<html amp4email>",
    valid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    check: Check::Email(check),
    ..ERROR
};

fn check(email: &Email, findings: &mut Findings) {
    for &header in &email.mislabelled {
        findings.report_file(|| {
            Message::new(header, "an AMP email is sent with this type, so no client runs it")
                .help("send it as `text/x-amp-html`, and plain HTML in a part after it")
        });
    }
    for part in &email.amp_parts {
        let message = |text: &str| Message::new(part.header, text);
        if let Some(earlier) = part.earlier {
            findings.report_file(|| {
                message("the message has a second AMP part")
                    .label(earlier, "the first one")
                    .help("send only one")
            });
        } else if !part.is_alternative {
            findings.report_file(|| {
                message("the AMP part is not in a `multipart/alternative`")
                    .help("put it in one, after the text part and before the HTML part")
            });
        } else if part.fallbacks.is_empty() {
            findings.report_file(|| {
                message("the AMP part has no fallback").help("add a `text/html` part after it")
            });
        }
    }
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::Tester;
    let multipart = |subtype: &str, parts: &[&str]| {
        let parts: String = parts.iter().map(|part| format!("--{subtype}\n{part}\n")).collect();
        format!("Content-Type: multipart/{subtype}; boundary={subtype}\n\n{parts}--{subtype}--\n")
    };
    let amp = "Content-Type: text/x-amp-html\n\n<html amp4email>";
    let marked = &amp.replace("text/x-amp-html", "«text/x-amp-html»");
    let html = "Content-Type: text/html\n\n<p>Hello";
    let whole = &multipart("alternative", &[amp, html]);
    Tester::new(&RULE)
        .valid([
            multipart("alternative", &["\nplain text", amp]),
            multipart("alternative", &[amp, &multipart("related", &[html])]),
            multipart("mixed", &[whole, &format!("Content-Type: message/rfc822\n\n{whole}")]),
        ])
        .invalid([
            multipart("mixed", &[marked, html]),
            multipart("alternative", &[marked]),
            "Content-Type: «text/html»\nMIME-Version: 1.0\n\n<html amp4email><style amp4email-boilerplate>".into(),
            multipart("alternative", &[amp, marked, html]),
        ])
        .snapshot();
}
