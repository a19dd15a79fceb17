//! The tags of a record: `[White "Tim Spanton"]`.

use aleator_base::is_unseen;
use aleator_rules::Reason;

use super::termination;

/// The most tags of one game, besides those that the writers add.
pub const MAX_TAGS: usize = 500;
/// The tags that every PGN game has, in their order, and what each is when it is not known.
pub(super) const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];
/// The others that a writer or a review may add.
const ADDED: [&str; 6] = ["Variant", "Rules", "SetUp", "FEN", "Termination", "Annotator"];

/// A record's tags: names and values, in order. A name matches in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The rules of a game that is not built in, as [`Variant::to_line`](aleator_rules::Variant::to_line)
    /// writes them. A `Rules` tag with other text is someone else's.
    pub(crate) fn house_rules(&self) -> Option<&str> {
        self.get("Rules").filter(|rules| rules.starts_with('{'))
    }

    /// The value of a tag.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|tag| tag.0.eq_ignore_ascii_case(name)).map(|tag| tag.1)
    }

    /// Adds or replaces a tag. What PGN cannot hold is changed at once, so that a tag reads back
    /// as it stands here: a line break in the value becomes a space, a stray sign in the name `_`.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        let name = name.replace(|c| !is_name_char(c), "_");
        let value = value.to_string().replace(is_unseen, "").replace(char::is_control, " ");
        match self.0.iter_mut().find(|tag| tag.0.eq_ignore_ascii_case(&name)) {
            Some(tag) => tag.1 = value,
            None if name.is_empty() => {}
            None => self.0.push((name, value)),
        }
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Like [`Tags::get`], but not if the value is PGN's way of saying that it is unknown.
    pub fn known(&self, name: &str) -> Option<&str> {
        self.get(name).filter(|value| !value.chars().all(|c| matches!(c, '?' | '.' | ' ')))
    }

    /// The date as it is written, with any time of day, for [`Date`](crate::Date) to read.
    #[doc(hidden)]
    pub fn date(&self) -> Option<String> {
        let first = |names: &[&str]| names.iter().find_map(|name| self.known(name));
        let day = first(&["Date", "UTCDate", "GameStartTime", "EventDate"])?;
        // A time in UTC may belong to another day than the local date.
        let is_utc = self.known("UTCDate") == Some(day);
        let time = first(if is_utc { &["UTCTime"] } else { &["Time", "StartTime"] });
        Some(time.map_or(day.to_owned(), |time| format!("{day} {time}")))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes a tag, if it is there.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|tag| !tag.0.eq_ignore_ascii_case(name));
    }

    /// Whether there are more than [`MAX_TAGS`].
    #[doc(hidden)]
    pub fn are_too_many(&self) -> bool {
        let added = ROSTER.iter().map(|tag| tag.0).chain(ADDED);
        self.0.len() > MAX_TAGS
            && self.0.len() - added.filter_map(|name| self.get(name)).count() > MAX_TAGS
    }

    /// What `Termination` says, in our words or in those of other programs.
    pub(super) fn termination(&self) -> Option<Reason> {
        termination::in_tag(self.get("Termination")?)
    }
}

pub(super) fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '+' | '#' | '=' | ':')
}
