use super::{Check, Findings, Message, Rule, WARNING};
use crate::markup::email::{AmpPart, Email};
use crate::spec::limits::MAX_LINE_BYTES;
use crate::text::Span;
use crate::text::wording::{counted, grouped};

pub static RULE: Rule = Rule {
    name: "fragile-email",
    summary: "A saved message may reach some readers blank or broken",
    explanation: "\
Some clients show only a message's last part, so the AMP goes before the HTML. Replies, forwards and
clients without AMP show the fallback, so that needs content of its own. A relay may break or refuse a
line of more than 998 bytes.",
    invalid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/html

<p>Hello</p>
--b
Content-Type: text/x-amp-html

<html amp4email>…
--b--",
    valid: "\
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/x-amp-html

<html amp4email>…
--b
Content-Type: text/html

<p>Hello</p>
--b--",
    check: Check::Email(check),
    ..WARNING
};

fn check(email: &Email, findings: &mut Findings) {
    let messages = email.amp_parts.iter().flat_map(about_fallback);
    for message in messages.chain(long_lines(email.bytes()).filter(|_| !email.amp_parts.is_empty()))
    {
        findings.report_file(|| message);
    }
}

fn about_fallback(part: &AmpPart) -> impl Iterator<Item = Message> {
    let html = part.fallbacks.iter().rfind(|it| it.is_html);
    let order = html.filter(|it| it.is_before).map(|html| {
        Message::new(
            part.header,
            "the AMP part comes after the HTML, and some clients show only the last part",
        )
        .label(html.header, "the HTML part")
        .help("put the text first, then the AMP, then the HTML")
    });
    // A client that can show HTML prefers it to text.
    let content = html.or(part.fallbacks.last()).and_then(|shown| {
        let text = match shown {
            _ if shown.is_empty => {
                "the fallback is empty, so replies, forwards and other clients show nothing"
            }
            _ if shown.is_amp => "the fallback is AMP too, which a client does not run there",
            _ => return None,
        };
        Some(Message::new(shown.header, text).help("give it the email's content as plain HTML"))
    });
    order.into_iter().chain(content)
}

/// One message for all the lines that are too long, at the first.
pub fn long_lines(text: &[u8]) -> Option<Message> {
    let mut lines =
        text.split(|byte| b"\r\n".contains(byte)).filter(|line| line.len() > MAX_LINE_BYTES);
    let first = lines.next()?;
    let start = first.as_ptr().addr() - text.as_ptr().addr();
    let others = match lines.count() {
        0 => String::new(),
        count => format!("; so may {}", counted(count, "later line")),
    };
    let text =
        format!("this line has {} bytes, so a relay may break it{others}", grouped(first.len()));
    Some(Message::new(Span::sized(start, usize::from(first[0].is_ascii())), text).help(format!(
        "keep lines within {MAX_LINE_BYTES} bytes, or send the part as quoted-printable or base64"
    )))
}

#[cfg(test)]
#[test]
fn cases() {
    use crate::testing::rules::{Tester, email, message};
    let amp = ("text/x-amp-html", "<html amp4email>");
    let line = |bytes: usize| "a".repeat(bytes);
    Tester::new(&RULE)
        .valid([
            message(&[("text/plain", ""), amp, ("text/html", &line(998))]),
            message(&[("text/html", &line(999))]),
        ])
        .invalid([
            message(&[("text/html", "a"), ("«text/x-amp-html»", amp.1)]),
            message(&[("text/plain", "a"), amp, ("«text/html»", " ")]),
            message(&[amp, ("«text/html»", &email("", ""))]),
            message(&[amp, ("text/html", &format!("«{}»{}\n{}", line(1), line(998), line(999)))]),
        ])
        .snapshot();
}
