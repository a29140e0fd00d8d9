//! GitHub Actions' workflow commands.

use crate::diagnostic::Diagnostic;

pub fn line(path: &str, diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, rule, line, column, end_line, end_column, .. } = diagnostic;
    let file = escape(path).replace(':', "%3A").replace(',', "%2C");
    // GitHub ignores columns on an annotation that spans lines.
    let extent = if end_line == line {
        format!("endColumn={end_column}")
    } else {
        format!("endLine={end_line}")
    };
    format!(
        "::{severity} file={file},line={line},col={column},{extent},title={rule}::{}\n",
        escape(&diagnostic.full_message())
    )
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}
