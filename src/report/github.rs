//! GitHub Actions' workflow commands.

use crate::lint::Diagnostic;

pub fn line(path: &str, diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, rule, line, column, end, .. } = diagnostic;
    let file = escape(path).replace(':', "%3A").replace(',', "%2C");
    // GitHub ignores columns on an annotation that spans lines.
    let extent = if end.line == *line {
        format!("endColumn={}", end.column)
    } else {
        format!("endLine={}", end.line)
    };
    format!(
        "::{severity} file={file},line={line},col={column},{extent},title={rule}::{}\n",
        escape(&super::full_message(diagnostic))
    )
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
