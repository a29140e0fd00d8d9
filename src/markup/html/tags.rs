//! What HTML's parser does differently for certain tags.

/// How the content of an element is read.
#[derive(Clone, Copy, PartialEq)]
pub enum ContentModel {
    Markup,
    /// It has no content and no end tag.
    Void,
    /// Tags in it are text. That goes for `<noscript>` too, since AMP needs scripts.
    RawText,
}

/// Every function here takes a name in lower case.
pub fn content(name: &[u8]) -> ContentModel {
    match name {
        b"area" | b"base" | b"basefont" | b"bgsound" | b"br" | b"col" | b"embed" | b"hr"
        | b"img" | b"input" | b"keygen" | b"link" | b"meta" | b"param" | b"source" | b"track"
        | b"wbr" => ContentModel::Void,
        b"script" | b"style" | b"textarea" | b"title" | b"xmp" | b"iframe" | b"noembed"
        | b"noframes" | b"noscript" => ContentModel::RawText,
        _ => ContentModel::Markup,
    }
}

/// The open elements that this start tag ends.
pub fn implied_end_tags(name: &[u8]) -> &'static [&'static str] {
    match name {
        b"body" => &["head"],
        b"li" => &["li", "p"],
        b"dt" | b"dd" => &["dt", "dd", "p"],
        b"option" => &["option"],
        b"optgroup" => &["option", "optgroup"],
        b"td" | b"th" => &["td", "th", "p"],
        b"tr" => &["tr", "td", "th", "p"],
        b"tbody" | b"tfoot" => &["thead", "tbody", "tr", "td", "th", "p"],
        b"address" | b"article" | b"aside" | b"blockquote" | b"details" | b"div" | b"dl"
        | b"fieldset" | b"figure" | b"footer" | b"form" | b"h1" | b"h2" | b"h3" | b"h4" | b"h5"
        | b"h6" | b"header" | b"hr" | b"main" | b"menu" | b"nav" | b"ol" | b"p" | b"pre"
        | b"section" | b"table" | b"ul" => &["p"],
        _ => &[],
    }
}

/// Whether this start tag ends any SVG or MathML that is still open.
pub fn leaves_foreign_content(name: &[u8]) -> bool {
    const NAMES: &str = "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 \
        head hr i img li listing menu meta nobr ol p pre ruby s small span strike strong sub sup \
        table tt u ul var";
    NAMES.split(' ').any(|known| known.as_bytes() == name)
}

/// The elements of SVG and MathML that hold HTML.
pub const INTEGRATION_POINTS: &[&str] =
    &["foreignobject", "desc", "title", "mi", "mo", "mn", "ms", "mtext"];
