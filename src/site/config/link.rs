//! A link on the 404 page.

use super::placeholders;
use super::values::{address, phrase};
use crate::config::{ConfigResult, Value};
use crate::diagnostic::Message;

#[derive(Clone)]
pub struct Link {
    pub text: String,
    pub url: String,
}

impl Link {
    pub(super) fn read_all(list: Value, warnings: &mut Vec<Message>) -> ConfigResult<Vec<Self>> {
        list.list(|value| {
            let link = Self::read(value)?;
            let check = |text| placeholders::check(value, text, &placeholders::OF_VISIT);
            warnings.extend(check(&link.text).or_else(|| check(&link.url)));
            Ok(link)
        })
    }

    pub fn speaks_of_visit(&self) -> bool {
        placeholders::speaks_of_visit(&self.text) || placeholders::speaks_of_visit(&self.url)
    }

    /// `{ text = "Blog", url = "/blog/" }`, or `["Blog", "/blog/"]`.
    fn read(value: Value) -> ConfigResult<Self> {
        let pair = match value.list(Ok) {
            Ok(items) => items,
            Err(_) => {
                let table = value.table()?.allowing(&["text", "url"])?;
                ["text", "url"].into_iter().filter_map(|key| table.value(key)).collect()
            }
        };
        let [text, url] = pair[..] else {
            return Err(value
                .error("a link needs `text` and `url`")
                .help("write `{ text = \"Blog\", url = \"/blog/\" }`"));
        };
        Ok(Self { text: phrase(text)?, url: address(url)? })
    }
}
