//! The little that can be known about a condition without running it, in any language.

/// Words that many conditions share without being about the same thing.
const OPERATORS: &str = "and or not is in eq ne lt le gt ge contains defined blank empty nil null \
                         none true false isset len";
/// Names by which a loop's body usually asks which pass it is in.
const COUNTERS: &str =
    "i j k n idx index index0 key count counter iteration first last loop forloop";

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    First,
    Last,
}

#[derive(Clone)]
pub struct Condition {
    /// What is asked, in a form that is equal for a condition and its opposite.
    pub question: String,
    pub is_negated: bool,
}

impl Condition {
    pub fn new(text: &str) -> Self {
        let mut text = without_parentheses(text.trim_end_matches([':', '{', ' ']));
        let mut is_negated = false;
        let is_compound = ["&&", "||", " and ", " or "].iter().any(|joiner| text.contains(joiner));
        while !is_compound && let Some(rest) = text.strip_prefix('!').or(text.strip_prefix("not "))
        {
            (text, is_negated) = (without_parentheses(rest), !is_negated);
        }
        let mut question = text.split_whitespace().collect::<Vec<_>>().join(" ").replace("->", ".");
        for (negative, positive) in [("!=", "=="), ("?has_next", "?is_last")] {
            if !is_compound && question.contains(negative) {
                (question, is_negated) = (question.replace(negative, positive), !is_negated);
            }
        }
        Self { question, is_negated }
    }

    pub fn negated(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }

    /// The condition that the collection which a loop's header goes through has items.
    pub fn of_loop(header: &str) -> Self {
        let header = without_parentheses(header);
        let start = [" in ", " of ", ":="].iter().find_map(|word| header.split_once(word));
        let rest = start.map_or(header, |(_, rest)| rest);
        let end = [" as ", ".each", ".forEach", ".map"].iter().find_map(|word| rest.find(word));
        Self::new(&rest[..end.unwrap_or(rest.len())])
    }

    pub fn is_never_true(&self) -> bool {
        self.question.eq_ignore_ascii_case(if self.is_negated { "true" } else { "false" })
    }

    pub fn is_comparison(&self) -> bool {
        !self.is_negated
            && (self.question.contains('=') || self.question.split(' ').any(|word| word == "eq"))
    }

    /// For a loop: whether it goes through a range or a list that is written out.
    pub fn is_constant(&self) -> bool {
        let mut words = self.question.split(|c: char| !c.is_alphanumeric() && c != '_');
        self.question.starts_with(['[', '\'', '"'])
            || self.question.starts_with("array(")
            || words.any(|word| word.parse::<u32>().is_ok())
    }

    /// The pass of the innermost loop that it asks for, as `loop.last` does.
    pub fn pass(&self) -> Option<Pass> {
        let text = self.question.trim_end_matches(" == true").to_ascii_lowercase();
        let (owner, pass) = match text.strip_suffix("first") {
            Some(owner) => (owner, Pass::First),
            None => (text.strip_suffix("last")?, Pass::Last),
        };
        let is_loop = owner.ends_with("loop.") || owner.ends_with('@') || owner.ends_with("?is_");
        (is_loop && !owner.contains(' ') && !owner.contains("parent")).then_some(pass)
    }

    pub fn may_count_passes(&self) -> bool {
        let mut words = self.names().flat_map(|name| name.split(['.', '_']));
        words.any(|word| COUNTERS.split(' ').any(|counter| counter.eq_ignore_ascii_case(word)))
    }

    /// Whether both ask about one value, so that the answer to one may settle the other.
    pub fn is_related(&self, other: &Self) -> bool {
        let leads_to = |outer: &str, inner: &str| {
            inner.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.names().any(|a| other.names().any(|b| leads_to(a, b) || leads_to(b, a)))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        const MOST: usize = 16;
        let outside_strings = self.question.split(['\'', '"']).step_by(2);
        let words = outside_strings
            .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.'));
        let is_name = |word: &&str| {
            word.contains(char::is_alphabetic) && !OPERATORS.split(' ').any(|known| known == *word)
        };
        words.filter(is_name).take(MOST)
    }
}

fn without_parentheses(text: &str) -> &str {
    let text = text.trim();
    let inside = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    // In `(a) && (b)`, the outer two do not pair up.
    let pairs = |inside: &&str| inside.find(')') >= inside.find('(');
    inside.filter(pairs).map_or(text, str::trim)
}
