//! The manual's examples and links. `docs/developing.md` says how an example is written.

use std::env::var_os;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{command, feed};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// A line that stands for any number of lines left out.
const GAP: &str = "…";

fn pages() -> Vec<PathBuf> {
    let root = Path::new(ROOT);
    let entries = [root.to_owned(), root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

/// The words of a line, without any number that is a time.
fn words(line: &str) -> Vec<&str> {
    let all: Vec<&str> = line.split_whitespace().collect();
    let is_time = |at: usize| all.get(at + 1).is_some_and(|unit| ["s", "ms"].contains(unit));
    (0..all.len()).filter(|&at| !is_time(at)).map(|at| all[at]).collect()
}

/// In how many words two runs of lines differ.
fn distance(shown: &[&str], printed: &[&str]) -> usize {
    let differing = |(one, other): (&&str, &&str)| {
        let (one, other) = (words(one), words(other));
        (0..one.len().max(other.len())).filter(|&at| one.get(at) != other.get(at)).count()
    };
    shown.iter().zip(printed).map(differing).sum()
}

/// What the manual ought to show of an output: for each passage between gaps, the lines most like it.
fn excerpt<'a>(shown: &[&str], printed: &[&'a str]) -> Vec<&'a str> {
    let passages: Vec<&[&str]> = shown.split(|&line| line == GAP).collect();
    let [first, middle @ .., last] = passages.as_slice() else {
        return printed.to_vec();
    };
    let (head, rest) = printed.split_at(first.len().min(printed.len()));
    let (mut rest, tail) = rest.split_at(rest.len().saturating_sub(last.len()));
    let mut lines = head.to_vec();
    for passage in middle {
        let length = passage.len().min(rest.len());
        let starts = 0..=rest.len() - length;
        let start = starts.min_by_key(|&start| distance(passage, &rest[start..])).unwrap();
        lines.push(GAP);
        lines.extend_from_slice(&rest[start..start + length]);
        rest = &rest[start + length..];
    }
    lines.push(GAP);
    lines.extend_from_slice(tail);
    lines
}

/// Runs the program in a folder that is also its home, so that it finds no tables or networks.
fn output(arguments: &str, folder: &Path) -> String {
    for sample in arguments.split(' ').filter(|word| word.starts_with("tests/data/")) {
        let copy = folder.join(sample);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(Path::new(ROOT).join(sample), copy).unwrap();
    }
    let mut program = command(arguments);
    program.current_dir(folder).env("HOME", folder).env("XDG_CACHE_HOME", folder);
    let run = feed(program, b"");
    assert_eq!(run.code, Some(0), "aleator {arguments}\n{}", run.err);
    run.out
}

/// A block of commands, each followed by what it prints today.
fn refreshed(block: &str, folder: &Path) -> String {
    let mut fresh = String::new();
    let block = format!("\n{block}");
    for example in block.split("\n$ ").skip(1) {
        let lines: Vec<&str> = example.lines().collect();
        let (&typed, shown) = lines.split_first().unwrap();
        let printed = match typed.split_once(' ') {
            Some(("aleator", arguments)) => output(arguments, folder),
            Some(("cat", file)) => {
                fs::write(folder.join(file), shown.join("\n")).unwrap();
                shown.join("\n")
            }
            _ => panic!("an example can run only aleator and cat, and not: {typed}"),
        };
        let printed: Vec<&str> = printed.trim_end().lines().map(str::trim_end).collect();
        let due = excerpt(shown, &printed);
        let is_current = due.len() == shown.len() && distance(shown, &due) == 0;
        fresh.push_str("$ ");
        for line in [typed].iter().chain(if is_current { shown } else { due.as_slice() }) {
            fresh.push_str(line);
            fresh.push('\n');
        }
    }
    fresh
}

#[test]
fn each_example_prints_what_the_manual_shows() {
    let with_slow = var_os("ALEATOR_SLOW_EXAMPLES").is_some();
    let rewrite = var_os("ALEATOR_WRITE_MANUAL").is_some();
    let (mut blocks, mut outdated) = (0, Vec::new());
    for page in pages() {
        let folder = tempfile::tempdir().unwrap();
        let text = read(&page);
        let mut parts: Vec<String> = text.split("```").map(String::from).collect();
        for part in parts.iter_mut().skip(1).step_by(2) {
            let (kind, block) = part.split_once('\n').unwrap();
            match kind {
                "console" => {}
                "console slow" if with_slow => {}
                "console slow" | "console unchecked" => continue,
                _ => {
                    assert!(!block.contains("$ aleator"), "not marked as an example:\n{block}");
                    continue;
                }
            }
            blocks += 1;
            let fresh = refreshed(block, folder.path());
            if fresh != block {
                outdated.push(format!("{} shows\n{block}and should show\n{fresh}", page.display()));
                *part = format!("{kind}\n{fresh}");
            }
        }
        let fresh = parts.join("```");
        if rewrite && fresh != text {
            fs::write(&page, fresh).unwrap();
        }
    }
    assert!(blocks > 10, "only {blocks} examples were found");
    assert!(rewrite || outdated.is_empty(), "{}", outdated.join("\n"));
}

#[test]
fn an_excerpt_keeps_its_gaps_and_ignores_only_times() {
    let printed = ["board", "Move Score", "e4 54%", "d4 53%", "Depth 3, 0.2 s"];
    let shown = [GAP, "Move Score", "e4 51%", GAP, "Depth 2, 0.1 s"];
    assert_eq!(excerpt(&shown, &printed), [GAP, "Move Score", "e4 54%", GAP, "Depth 3, 0.2 s"]);
    assert_eq!(excerpt(&["board"], &printed), printed);
    assert_eq!(distance(&["Depth 3, 9.9 s"], &printed[4..]), 0);
    assert_eq!(distance(&["Depth 2, 0.2 s"], &printed[4..]), 1);
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

/// The name by which a link reaches a heading, as GitHub makes it.
fn anchor(heading: &str) -> String {
    let name = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    name.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = prose(&page);
        let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_section = |line: &str| line.starts_with('#') && anchor(line) == section;
            links += 1;
            if !(file.exists() && (section.is_empty() || prose(&file).lines().any(is_section))) {
                broken.push(format!("{}: {target}", page.display()));
            }
        }
    }
    assert!(links > 50, "only {links} links were found");
    assert!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
}
