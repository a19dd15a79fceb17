//! The transcripts in `protocol.md`.

use crate::*;

pub const TEXT: &str = include_str!("../../protocol.md");

/// Whether `text` fits `pattern`, in which `…` stands for anything, further lines included.
fn fits(pattern: &str, text: &str) -> bool {
    let Some((head, rest)) = pattern.split_once('…') else { return pattern == text };
    let Some(text) = text.strip_prefix(head) else { return false };
    (0..=text.len()).filter_map(|start| text.get(start..)).any(|tail| fits(rest, tail))
}

#[test]
fn every_transcript_is_what_the_engine_says() {
    let manual = TEXT.replace('\r', "");
    let blocks = manual.split("```transcript\n").skip(1);
    let transcripts: Vec<_> = blocks.map(|block| block.split_once("\n```").unwrap().0).collect();
    assert!(transcripts.len() >= 8);
    for transcript in transcripts {
        let (commands, replies): (Vec<_>, Vec<_>) =
            transcript.lines().partition(|line| line.starts_with("> "));
        let commands: Vec<_> = commands.iter().map(|line| &line[2..]).collect();
        let said = run(&commands.join("; ")).join("\n");
        assert!(fits(&replies.join("\n"), &said), "{transcript}\n\nbut it said:\n{said}");
    }
}

#[test]
fn a_pattern_can_fail() {
    assert!(fits("a … d\n…", "a b\nc d\ne"));
    assert!(!fits("a … d", "a b c") && !fits("a", "a\nb") && !fits("…a\nb", "b\na"));
}
