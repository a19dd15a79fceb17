//! The text protocol, through real pipes.

mod awkward;
mod clients;
mod commands;
mod data;
mod manual;
mod pipe;
mod rollout;
mod soak;
mod specification;
mod threedice;
mod timing;

use pipe::Pipe;

const DICED: &str = "setoption name UCI_Variant value diced";
const SIX_SPELLS: &str = "setoption name UCI_Variant value sixspells";
const ERROR: &str = "info string error: ";
const NO_MOVE: &str = "bestmove (none)";

/// Everything said in reply to commands parted by `; ` and then the end of input.
fn run(commands: &str) -> Vec<String> {
    let mut pipe = Pipe::open();
    pipe.send(commands);
    pipe.finish()
}

/// Like [`run`], less the `info` lines of searches.
fn answers(commands: &str) -> Vec<String> {
    run(commands).into_iter().filter(|line| !line.starts_with("info depth")).collect()
}

/// The word after `name`.
fn field<'a>(line: &'a str, name: &str) -> Option<&'a str> {
    line.split(' ').skip_while(|&word| word != name).nth(1)
}

#[track_caller]
fn assert_error(line: &str, cause: &str) {
    assert!(line.starts_with(ERROR) && line.contains(cause), "no error about {cause:?}: {line}");
}

/// The lines end with `legal` and then a `bestmove` that is among them.
#[track_caller]
fn assert_legal_choice(lines: &[String]) {
    let [.., legal, best] = lines else { panic!("{lines:?}") };
    let best = best.strip_prefix("bestmove ").unwrap_or_else(|| panic!("{lines:?}"));
    assert!(legal.starts_with("legal ") && legal.split(' ').any(|mv| mv == best), "{lines:?}");
}
