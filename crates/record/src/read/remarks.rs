//! Keeping a blog's own words: all the text around a game's moves becomes comments, variations
//! and tags.

use std::cell::Cell;
use std::ops::Range;

use super::heading::{self, NamedPlayer};
use super::parsed::{Fallback, ParsedGame, ParsedLine, ParsedVariation};
use super::pgn;
use super::words::{self, Word};
use crate::{Annotation, Tags};

pub(super) struct Remarks<'a> {
    source: &'a str,
    asides: &'a [Range<usize>],
    /// Where the text of the game in hand begins.
    start: usize,
    /// The turns in its variations so far.
    turns: Cell<usize>,
}

impl<'a> Remarks<'a> {
    pub fn new(source: &'a str, asides: &'a [Range<usize>]) -> Remarks<'a> {
        Remarks { source, asides, start: 0, turns: Cell::new(0) }
    }

    /// Gives a game the text between its `turns` and its `result`, and that which follows them, up to
    /// the players or the first turn (`sequel`) of the next game.
    pub fn attach(
        &mut self,
        game: &mut ParsedGame,
        turns: &[Range<usize>],
        result: Option<Range<usize>>,
        sequel: Option<usize>,
    ) {
        self.turns.set(0);
        let last = turns.last().into_iter().chain(&result).map(|span| span.end).max();
        let end = sequel.map_or(self.source.len(), |sequel| {
            let lines = self.whole_lines(last.unwrap_or(self.start)..sequel);
            let named = lines.filter(|line| heading::players(&self.source[line.clone()]).is_some());
            named.last().map_or(sequel, |line| line.start)
        });
        let preamble =
            std::mem::replace(&mut self.start, end)..turns.first().map_or(end, |span| span.start);
        let mut omitted = self.take_heading(preamble.clone(), &mut game.tags);
        omitted.extend(result);
        omitted.sort_by_key(|span| span.start);

        let mut parsed = std::mem::take(&mut game.moves.turns).into_iter();
        self.add_all(preamble, &omitted, &mut game.moves);
        for (index, span) in turns.iter().enumerate() {
            game.moves.turns.extend(parsed.next());
            let gap = span.end..turns.get(index + 1).map_or(end, |next| next.start);
            self.add_all(gap, &omitted, &mut game.moves);
        }
    }

    /// The lines that lie wholly within `span`, and do not start inside an aside.
    fn whole_lines(&self, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let lines =
            self.source[span.clone()].split_inclusive('\n').scan(span.start, |start, line| {
                Some(std::mem::replace(start, *start + line.len())..*start)
            });
        lines.filter(|line| {
            let aside =
                self.asides[..self.asides.partition_point(|aside| aside.start < line.start)].last();
            let starts = line.start == 0 || self.source[..line.start].ends_with('\n');
            starts
                && self.source[line.clone()].ends_with('\n')
                && aside.is_none_or(|aside| aside.end <= line.start)
        })
    }

    /// Makes tags of the players and the title, where there are none. Gives the lines so used.
    fn take_heading(&self, preamble: Range<usize>, tags: &mut Tags) -> Vec<Range<usize>> {
        let (mut used, is_untagged) = (Vec::new(), tags.is_empty());
        let lines =
            || self.whole_lines(preamble.clone()).map(|line| (&self.source[line.clone()], line));
        let pair = lines().filter_map(|(text, line)| Some((heading::players(text)?, line))).last();
        let labelled =
            |side| lines().find_map(|(text, line)| Some((heading::labelled(text, side)?, line)));
        if tags.known("White").or(tags.known("Black")).is_none() {
            if let Some(((white, first), (black, second))) =
                labelled("White").zip(labelled("Black"))
            {
                name_players([white, black], tags);
                used.extend([first, second]);
            } else if let Some((players, line)) = pair {
                name_players(players, tags);
                used.push(line);
            }
        }
        if let Some((text, line)) =
            lines().next().filter(|first| is_untagged && !used.contains(&first.1))
            && (self.source[line.end..].starts_with('\n')
                || used.iter().any(|next| next.start == line.end))
            && let Some(title) = heading::title(text)
        {
            tags.set("Event", title);
            used.push(line);
        }
        used
    }

    /// Adds the text of `gap`, less the `omitted` spans, after the last turn.
    fn add_all(&self, mut gap: Range<usize>, omitted: &[Range<usize>], moves: &mut ParsedLine) {
        for span in omitted {
            if gap.start <= span.start && span.end <= gap.end {
                self.add(gap.start..span.start, moves);
                gap.start = span.end;
            }
        }
        self.add(gap, moves);
    }

    fn add(&self, gap: Range<usize>, moves: &mut ParsedLine) {
        let first = self.asides.partition_point(|aside| aside.start < gap.start);
        let mut start = gap.start;
        // Once a sentence has begun, what stands in round brackets is part of it.
        let mut in_sentence = false;
        for aside in self.asides[first..].iter().take_while(|aside| aside.end <= gap.end) {
            let (before, text) = (&self.source[start..aside.start], &self.source[aside.clone()]);
            in_sentence = in_sentence || glyphs(before).is_none();
            if let Some(comment) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) {
                add_words(before, moves);
                moves.last_annotation().add_comment(comment);
            } else if let Some(line) =
                (!in_sentence && !moves.turns.is_empty()).then(|| self.variation(aside)).flatten()
            {
                add_words(before, moves);
                let variation =
                    ParsedVariation { moves: Ok(line), fallback: Fallback::Remark(aside.clone()) };
                if let Some(turn) = moves.turns.last_mut() {
                    turn.variations.push(variation);
                }
            } else {
                in_sentence = true;
                continue;
            }
            start = aside.end;
        }
        add_words(&self.source[start..gap.end], moves);
    }

    /// The moves of an aside that holds nothing else, and starts as a variation does.
    fn variation(&self, aside: &Range<usize>) -> Option<ParsedLine> {
        let inside = self.source[aside.clone()].strip_prefix('(')?.trim_start();
        let starts = matches!(words::next(inside).0, Word::Number(_) | Word::Signs("{" | "("));
        starts
            .then(|| pgn::read_aside(self.source, aside.clone(), &self.turns).ok())?
            .filter(|line| !line.turns.is_empty())
    }
}

fn name_players(players: [NamedPlayer; 2], tags: &mut Tags) {
    for (side, (name, rating)) in ["White", "Black"].into_iter().zip(players) {
        tags.set(side, name);
        rating.into_iter().for_each(|rating| tags.set(&format!("{side}Elo"), rating));
    }
}

/// The glyphs of a text that has only signs such as `$14` or `+-`, or nothing.
fn glyphs(text: &str) -> Option<Vec<u8>> {
    let glyph =
        |word: &str| Annotation::glyph_of(word).or_else(|| word.strip_prefix('$')?.parse().ok());
    text.split_whitespace().map(glyph).collect()
}

/// Adds a remark, less the punctuation and bold type of the moves that it stands between.
fn add_words(text: &str, moves: &mut ParsedLine) {
    if let Some((glyphs, turn)) = glyphs(text).zip(moves.turns.last_mut()) {
        return turn.annotation.glyphs.extend(glyphs);
    }
    let text = text.trim_start_matches([',', ';', '.', ':', '*', '_']).trim_end_matches(['*', '_']);
    let is_rule = |word: &str| word.chars().all(|c| matches!(c, '*' | '_'));
    let words: Vec<_> =
        text.split_whitespace().filter(|&word| !is_rule(word) && word != "e.p.").collect();
    let remark = words.join(" ");
    if !remark.chars().all(|c| " -–—=~.,;:…|•".contains(c)) {
        moves.last_annotation().add_comment(remark.trim_end_matches([',', ';']));
    }
}
