//! Feeds libFuzzer's input to the reader that `ALEATOR_READER` names. `fuzz/run` starts it.

#![no_main]

use std::sync::LazyLock;

use aleator_readers as fuzz;

static READER: LazyLock<fn(&[u8]) -> bool> =
    LazyLock::new(|| match std::env::var("ALEATOR_READER").unwrap_or_default().as_str() {
        "fen" => fuzz::fen,
        "games" => fuzz::games,
        "problems" => fuzz::problems,
        "tokens" => fuzz::tokens,
        "records" => fuzz::records,
        "uci" => fuzz::uci,
        "xboard" => fuzz::xboard,
        "web" => fuzz::web,
        "network" => fuzz::network,
        "table" => fuzz::table,
        "rollout" => fuzz::rollout,
        "playtest" => fuzz::playtest,
        other => panic!("ALEATOR_READER is {other:?}, which names no reader"),
    });

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    READER(bytes);
});
