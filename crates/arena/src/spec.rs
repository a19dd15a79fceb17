//! Who plays: the `key=value` words that describe an engine.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use aleator_base::quoted;
use aleator_engine::eval::network::Network;
use aleator_engine::options;
use aleator_engine::play::TimeControl;
use aleator_protocol::{MAX_DEPTH_ASKED, Setting};
use aleator_record::player_key;
use aleator_rules::Variant;
use anyhow::{Context, Result, bail, ensure};

use super::time::{self, read_clock, read_seconds};

/// The most engines in one tournament.
pub(super) const MAX_ENGINES: usize = 100;
const MAX_NAME_LENGTH: usize = 100;
/// The most bytes in all the words of one engine, which go into a tag of each of its games.
const MAX_SPEC_LENGTH: usize = 4000;
const KEYS: &str = "name, cmd, arg, dir, proto, tc, st, depth, nodes, timemargin, timeout";
pub(super) const NO_LIMIT: &str =
    "it has no limit: give it tc=, st=, depth= or nodes=, or give one to --each";

/// How the manager talks to a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Protocol {
    /// UCI with rolls and tokens.
    #[default]
    Uci,
    /// The UCI of ordinary chess.
    Orthodox,
    /// No program: the manager picks any legal move.
    Random,
    /// No program: the manager takes the king if it can, and otherwise the most material.
    Greedy,
}

/// One engine of a tournament. It displays as the words that decide how it plays.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spec {
    pub(super) name: String,
    pub(super) protocol: Protocol,
    /// `None` is this program.
    pub(super) command: Option<String>,
    pub(super) arguments: Vec<String>,
    pub(super) directory: Option<String>,
    pub(super) time: Option<TimeControl>,
    pub(super) depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    pub(super) options: Vec<(String, String)>,
    pub(super) margin: Option<Duration>,
    pub(super) timeout: Option<Duration>,
}

impl Spec {
    /// Refuses a game that this kind of player cannot play.
    pub(super) fn check_variant(&self, variant: Variant) -> Result<()> {
        if self.protocol == Protocol::Orthodox {
            variant.check_single_move("an ordinary chess engine")?;
        }
        ensure!(
            self.protocol != Protocol::Greedy || variant.base() == Variant::ThreeDice,
            "proto=greedy can play only three-dice chess, and not {}",
            variant.title()
        );
        Ok(())
    }

    /// The network file that this program is told to play with, if it is told one.
    pub(super) fn network(&self, variant: Variant) -> Result<Option<Network>> {
        let named =
            self.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(options::EVAL_FILE));
        let file =
            named.map(|option| Setting::text(option.1.trim())).filter(|file| !file.is_empty());
        let Some(file) = file.filter(|_| self.command.is_none()) else { return Ok(None) };
        let path = Path::new(self.directory.as_deref().unwrap_or("")).join(file);
        Ok(Some(Network::load_for(&path, variant)?))
    }

    /// Reads one engine's words on top of some `defaults`.
    pub fn read(words: &[String], defaults: &[String]) -> Result<Spec> {
        Spec::default().with(defaults)?.with(words)?.checked()
    }

    /// Reads each engine's words on top of those that all share, and names the nameless.
    pub fn read_all(engines: &[Vec<String>], shared: &[String]) -> Result<Vec<Spec>> {
        ensure!(engines.len() >= 2, "a match needs two engines or more: give --engine for each");
        ensure!(engines.len() <= MAX_ENGINES, "the limit is {MAX_ENGINES} engines");
        let common = Spec::default().with(shared).context("--each")?;
        let mut specs = Vec::new();
        for (index, words) in engines.iter().enumerate() {
            let spec = common.clone().with(words).and_then(Spec::checked);
            specs.push(spec.with_context(|| format!("engine {}", index + 1))?);
        }
        for index in 0..specs.len() {
            let uses = |name: &str| {
                specs.iter().filter(|spec| player_key(&spec.name) == player_key(name)).count()
            };
            let name = &specs[index].name;
            if name.is_empty() {
                let plain = specs[index].default_name(&engines[index]);
                let numbered = (2..).map(|count| format!("{plain} #{count}"));
                let mut names = std::iter::once(plain.clone()).chain(numbered);
                specs[index].name = names.find(|name| uses(name) == 0).unwrap_or_default();
            } else {
                ensure!(uses(name) == 1, "two engines are named {}", quoted(name));
            }
        }
        Ok(specs)
    }

    fn with(mut self, words: &[String]) -> Result<Spec> {
        for word in words {
            self.set(word).with_context(|| quoted(word))?;
        }
        Ok(self)
    }

    fn set(&mut self, word: &str) -> Result<()> {
        ensure!(!word.contains(char::is_control), "it has a control character");
        let Some((key, value)) = word.split_once('=') else {
            ensure!(read_protocol(word).is_err(), "write proto={word}");
            bail!("write key=value, in quotes if it has a space, as in \"option.Skill Level=3\"")
        };
        if let Some(name) = key.strip_prefix("option.").map(str::trim) {
            ensure!(!name.is_empty(), "the option has no name");
            self.options.retain(|option| !option.0.eq_ignore_ascii_case(name));
            self.options.push((name.to_owned(), value.to_owned()));
            return Ok(());
        }
        ensure!(key == "arg" || !value.trim().is_empty(), "the value is missing");
        match key {
            "name" => self.name = read_name(value)?,
            "cmd" => self.command = Some(value.to_owned()),
            "arg" => self.arguments.push(value.to_owned()),
            "dir" => self.directory = Some(value.to_owned()),
            "proto" => self.protocol = read_protocol(value)?,
            "tc" if value == "inf" => self.time = None,
            "tc" => self.time = Some(read_clock(value)?),
            "st" => self.time = Some(TimeControl::PerMove(read_seconds(value)?)),
            "depth" => {
                self.depth = Some(read_count(value)?.try_into().ok().context("it is too large")?)
            }
            "nodes" => self.nodes = Some(read_count(value)?),
            "timeout" => self.timeout = Some(read_seconds(value)?),
            "timemargin" => {
                let millis: u32 = value.parse().ok().context("write whole milliseconds")?;
                self.margin = Some(Duration::from_millis(millis.into()));
            }
            "level" => {
                bail!("a level is an option: write \"option.Skill Level={value}\", with the quotes")
            }
            _ => bail!("unknown key: use one of {KEYS}, or option.NAME"),
        }
        Ok(())
    }

    fn checked(self) -> Result<Spec> {
        if matches!(self.protocol, Protocol::Random | Protocol::Greedy) {
            // What `--each` gave it has no effect, and so must not count as a setting.
            return Ok(Spec { name: self.name, protocol: self.protocol, ..Spec::default() });
        }
        // Another program may say that it needs none, once it is started.
        let may_be_bot = self.command.is_some() && self.protocol == Protocol::Uci;
        ensure!(self.has_limit() || may_be_bot, NO_LIMIT);
        ensure!(
            !self.options.iter().any(|option| option.0.eq_ignore_ascii_case(options::VARIANT)),
            "the game is set by --variant, not by option.UCI_Variant"
        );
        // This program would refuse every `go`, and so lose every game.
        ensure!(
            self.command.is_some() || self.depth <= Some(MAX_DEPTH_ASKED),
            "its depth is past the limit of {MAX_DEPTH_ASKED}"
        );
        ensure!(
            self.to_string().len() <= MAX_SPEC_LENGTH,
            "its settings are longer than the limit of {MAX_SPEC_LENGTH} bytes"
        );
        Ok(self)
    }

    /// The program's name, then the words that set this engine apart: `aleator depth=2`.
    fn default_name(&self, own_words: &[String]) -> String {
        let file_name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
        let mut name = match (self.protocol, &self.command) {
            (Protocol::Random, _) => return "random".to_owned(),
            (Protocol::Greedy, _) => return "greedy".to_owned(),
            (_, Some(command)) => file_name(command),
            (_, None) => "aleator".to_owned(),
        };
        for word in own_words {
            match word.split_once('=') {
                Some(("arg", value)) => name += &format!(" {}", file_name(value)),
                Some(("cmd" | "dir" | "proto" | "timemargin" | "timeout", _)) => {}
                _ => name += &format!(" {}", word.trim_start_matches("option.")),
            }
        }
        name.chars().take(MAX_NAME_LENGTH).collect::<String>().trim().to_owned()
    }

    pub(super) fn has_limit(&self) -> bool {
        self.time.is_some() || self.depth.is_some() || self.nodes.is_some()
    }

    /// How late an answer may be. A fixed time is meant to be used up, so any delay in scheduling
    /// makes it late; on a clock the engine keeps a reserve.
    pub(super) fn time_margin(&self) -> Duration {
        let is_fixed = matches!(self.time, Some(TimeControl::PerMove(_)));
        self.margin.unwrap_or(Duration::from_millis(if is_fixed { 1000 } else { 100 }))
    }

    /// How long the engine may stay silent, where no clock decides, before it counts as hung.
    pub(super) fn patience(&self) -> Duration {
        self.timeout.unwrap_or(Duration::from_secs(60))
    }
}

fn read_name(text: &str) -> Result<String> {
    ensure!(text.chars().count() <= MAX_NAME_LENGTH, "the limit is {MAX_NAME_LENGTH} characters");
    Ok(text.trim().to_owned())
}

fn read_protocol(text: &str) -> Result<Protocol> {
    Ok(match text.to_ascii_lowercase().as_str() {
        "uci" => Protocol::Uci,
        "orthodox" => Protocol::Orthodox,
        "random" => Protocol::Random,
        "greedy" => Protocol::Greedy,
        _ => bail!("use uci (with dice), orthodox (an ordinary chess engine), random or greedy"),
    })
}

fn read_count(text: &str) -> Result<u64> {
    text.parse().ok().filter(|&count| count > 0).context("write a whole number above 0")
}

/// Saved tournaments are recognised by this text, so its form must not change.
impl fmt::Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = vec![match self.protocol {
            Protocol::Uci => "proto=uci".to_owned(),
            Protocol::Orthodox => "proto=orthodox".to_owned(),
            Protocol::Random => "proto=random".to_owned(),
            Protocol::Greedy => "proto=greedy".to_owned(),
        }];
        words.extend(self.command.iter().map(|command| format!("cmd={command}")));
        words.extend(self.arguments.iter().map(|argument| format!("arg={argument}")));
        words.extend(self.directory.iter().map(|directory| format!("dir={directory}")));
        words.extend(self.time.map(time::word_for));
        words.extend(self.depth.iter().map(|depth| format!("depth={depth}")));
        words.extend(self.nodes.iter().map(|nodes| format!("nodes={nodes}")));
        words.extend(self.margin.iter().map(|time| format!("timemargin={}", time.as_millis())));
        words.extend(self.timeout.iter().map(|time| format!("timeout={}", time.as_secs_f64())));
        words.extend(self.options.iter().map(|(name, value)| format!("option.{name}={value}")));
        for word in words.iter_mut().filter(|word| word.contains(' ')) {
            *word = format!("'{word}'");
        }
        f.write_str(&words.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(engines: &[&str], shared: &str) -> Result<Vec<Spec>> {
        let words = |text: &str| shlex::split(text).unwrap();
        let engines: Vec<_> = engines.iter().map(|text| words(text)).collect();
        Spec::read_all(&engines, &words(shared))
    }

    #[test]
    fn an_engines_own_words_override_the_shared_ones() {
        let engines = ["st=20ms option.hash=8 'option.Skill Level=3'", "proto=random", "depth=2"];
        let specs = read(&engines, "tc=40/1:30+0.5 option.Hash=4").unwrap();
        let texts: Vec<_> = specs.iter().map(Spec::to_string).collect();
        assert_eq!(
            texts,
            [
                "proto=uci st=0.02 option.hash=8 'option.Skill Level=3'",
                "proto=random",
                "proto=uci tc=40/90+0.5 depth=2 option.Hash=4"
            ]
        );
    }

    #[test]
    fn the_nameless_get_distinct_names() {
        let engines =
            ["depth=2", "depth=2", "cmd=/bin/sh arg=x/bot.sh", "proto=random", "name=random"];
        let specs = read(&engines, "st=1").unwrap();
        let names: Vec<_> = specs.iter().map(|spec| spec.name.as_str()).collect();
        assert_eq!(
            names,
            ["aleator depth=2", "aleator depth=2 #2", "sh bot.sh", "random #2", "random"]
        );
    }

    #[test]
    fn a_bad_word_is_named_with_its_cause() {
        for (words, cause) in [
            ("depth", "'depth': write key=value"),
            ("deep=3", "'deep=3': unknown key"),
            ("depth=0", "above 0"),
            ("nodes=-1", "above 0"),
            ("st=0", "from 0.001"),
            ("st=NaN", "from 0.001"),
            ("st=1e99", "from 0.001"),
            ("depth=256", "limit of 255"),
            ("tc=0+0", "no time"),
            ("tc=0/10", "moves"),
            ("tc=20000:0", "the limit is 604800 seconds"),
            ("tc=10+x", "seconds"),
            ("proto=xboard", "use uci"),
            ("depth=1 'name=a\nb'", "control character"),
            ("depth=1 option.=1", "no name"),
            ("depth=1 option.uci_variant=diced", "--variant"),
            ("name=b", "engine 2: it has no limit"),
            ("name=a depth=1", "two engines are named 'a'"),
        ] {
            let error = format!("{:#}", read(&["name=a depth=1", words], "").unwrap_err());
            assert!(error.contains(cause), "{words}: {error}");
        }
    }
}
