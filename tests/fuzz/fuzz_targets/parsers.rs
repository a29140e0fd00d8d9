//! Any text, as an expression, as an action, as state, as HTML and as an email, must not panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    ampgen::evaluate(text, r#"{"a": [3, "1", null], "s": "Hello", "o": {"k": 1.5}}"#).ok();
    let value = text.replace('"', "&quot;");
    let html = format!(
        "<p [text]=\"{value}\" on=\"{value}\"><amp-state id=a><script type=application/json>{text}</script></amp-state>{text}"
    );
    let mut options = ampgen::LintOptions::default();
    options.max_operands = 8;
    ampgen::lint(&html, &options).expect("any HTML can be read");
    ampgen::fix(&html, &options).expect("any HTML can be fixed");
    ampgen::lint_email(text.as_bytes(), &options).ok();
});
