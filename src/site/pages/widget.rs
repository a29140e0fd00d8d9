//! What every page is made from.

/// A game, ready to stand in a page.
pub struct Widget {
    pub html: String,
    pub style: String,
    /// The game's script. The AMP games have none.
    pub script: Option<String>,
}

pub fn render(template: &impl askama::Template) -> String {
    template.render().expect("templates hold nothing that can fail")
}
