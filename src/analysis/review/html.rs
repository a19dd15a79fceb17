//! A review as a web page that needs no other file and no script.

use super::{MoveMark, Review, ReviewedTurn, points};
use crate::board::{Color, Move, Square};

/// What follows the last game of a page.
pub(crate) const HTML_END: &str = "</body>\n</html>\n";
/// The size of the graph, in its own units.
const WIDTH: f64 = 800.0;
const HEIGHT: f64 = 220.0;

/// What comes before the first game of a page.
pub(crate) fn html_start() -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>Game review</title>\n\
         <style>\n{}</style>\n</head>\n<body>\n",
        include_str!("page.css")
    )
}

impl Review<'_> {
    /// The page's part for this game, whose `number` tells its links from those of the others.
    pub fn to_html(&self, number: usize) -> String {
        let mut html = format!(
            "<section>\n<h1>{}</h1>\n<p class=\"quiet\">{}</p>\n<p class=\"verdict\">{}</p>\n{}\
             <p class=\"quiet\">A game is 100 points. {}</p>\n",
            escape(&self.title()),
            self.subtitle(),
            escape(&self.verdict()),
            self.graph(number),
            self.account(),
        );
        for warning in &self.record.warnings {
            html += &format!("<p class=\"quiet\">Warning: {}.</p>\n", escape(warning));
        }
        html + &self.players_table()
            + &self.costliest(number)
            + &self.turns_table(number)
            + "</section>\n"
    }

    /// White's expected score as a light area under a dark one, with a dot for each mark.
    fn graph(&self, number: usize) -> String {
        let step = WIDTH / self.turns.len().max(1) as f64;
        let place = |turns: usize, expect: f64| (turns as f64 * step, (1.0 - expect) * HEIGHT);
        let mut outline = format!("0,{HEIGHT} 0,{:.1}", place(0, self.start).1);
        let mut columns = String::new();
        let labelled = 5 * (1 + self.turns.len() as u32 / 100);
        for (index, judged) in self.turns.iter().enumerate() {
            let (x, y) = place(index + 1, judged.white_expect);
            outline += &format!(" {x:.1},{y:.1}");
            columns += &format!(
                "<a href=\"#g{number}t{index}\" tabindex=\"-1\"><title>{} {} ({}): White {}% {}</title>\
                 <rect x=\"{:.1}\" width=\"{step:.1}\" height=\"{HEIGHT}\"/>",
                judged.turn.label(),
                judged.marked_san(),
                judged.rolls(),
                points(judged.white_expect),
                judged.remarks(),
                x - step / 2.0,
            );
            let slip =
                judged.move_mark().filter(|&slip| slip >= MoveMark::Mistake).map(MoveMark::name);
            if let Some(class) = slip.or(judged.luck_mark().map(|_| "roll")) {
                columns +=
                    &format!("<circle class=\"{class}\" cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4.5\"/>");
            }
            columns += "</a>\n";
            let move_number = judged.turn.before.board.move_number;
            if judged.turn.side() == Color::White && move_number.is_multiple_of(labelled) {
                columns +=
                    &format!("<text x=\"{x:.1}\" y=\"{}\">{move_number}</text>\n", HEIGHT - 5.0);
            }
        }
        let (last, middle) = (place(0, self.end).1, HEIGHT / 2.0);
        format!(
            "<figure>\n<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" \
             aria-label=\"White's expected score, turn by turn\">\n\
             <polygon points=\"{outline} {WIDTH},{last:.1} {WIDTH},{HEIGHT}\"/>\n\
             <line x2=\"{WIDTH}\" y1=\"{middle}\" y2=\"{middle}\"/>\n{columns}</svg>\n\
             <figcaption class=\"quiet\">White's expected score, by move number. \
             <b class=\"blunder\">●</b> blunder <b class=\"mistake\">●</b> mistake \
             <b class=\"roll\">●</b> a roll far from the average</figcaption>\n</figure>\n"
        )
    }

    fn players_table(&self) -> String {
        let [white, black] = Color::ALL.map(|color| escape(&self.player(color)));
        let mut html = format!("<table class=\"players\">\n<tr><td><th>{white}<th>{black}\n");
        for (heading, [white, black]) in self.comparison() {
            html += &format!("<tr><th>{heading}<td>{white}<td>{black}\n");
        }
        html + "</table>\n"
    }

    /// The positions of the worst errors, in the order of the game.
    fn costliest(&self, number: usize) -> String {
        let mut worst: Vec<_> = self.turns.iter().enumerate().collect();
        worst.retain(|entry| entry.1.move_mark().is_some());
        worst.sort_by(|a, b| b.1.loss.total_cmp(&a.1.loss));
        worst.truncate(6);
        worst.sort_by_key(|entry| entry.0);
        let figure = |&(index, judged): &(usize, &ReviewedTurn)| {
            let rolled =
                judged.turn.rolls.last().map_or(String::new(), |roll| format!("with {roll}"));
            format!(
                "<figure>\n{}<figcaption><a href=\"#g{number}t{index}\">{} {}</a> \
                 <span class=\"quiet\">{rolled}</span><br><b class=\"best\">{}</b> was {} points better\
                 </figcaption>\n</figure>\n",
                board(judged),
                judged.turn.label(),
                judged.marked_san(),
                judged.better(),
                points(judged.loss),
            )
        };
        match worst.iter().map(figure).collect::<String>() {
            figures if figures.is_empty() => figures,
            figures => {
                format!("<h2>The costliest moves</h2>\n<div class=\"boards\">\n{figures}</div>\n")
            }
        }
    }

    fn turns_table(&self, number: usize) -> String {
        let mut html = "<h2>Turn by turn</h2>\n<table class=\"turns\">\n\
            <tr><th>Move<th>Roll<th>Played<th>Best<th>Cost<th>Luck<th>White<th>Marks\n"
            .to_owned();
        for (index, judged) in self.turns.iter().enumerate() {
            let [label, rolls, played, best, loss, luck, expect] = judged.cells();
            let class = judged.move_mark().map_or("", MoveMark::name);
            html += &format!(
                "<tr id=\"g{number}t{index}\"><td>{label}<td>{rolls}<td class=\"{class}\">{played}\
                 <td>{best}<td>{loss}<td>{luck}<td>{expect}<td>{}\n",
                judged.remarks()
            );
        }
        html + "</table>\n"
    }
}

/// The position before a turn, from the mover's side, with the move played and the best marked.
fn board(judged: &ReviewedTurn) -> String {
    let position = &judged.turn.before;
    let seen = |index: u8| position.turn().pick(index, 7 - index);
    let mut html = format!("<div class=\"board\" role=\"img\" aria-label=\"{position}\">");
    for (rank, file) in (0..64).map(|index| (seen(7 - index / 8), seen(index % 8))) {
        let square = Square::at(file, rank);
        let moves = [(judged.best, " best"), (judged.turn.mv, " played")];
        let touches = |mv: Move| mv.to() == square || mv.from() == Some(square);
        let mark =
            moves.iter().find(|entry| entry.0.is_some_and(touches)).map_or("", |entry| entry.1);
        let shade = if (rank + file) % 2 == 0 { "dark" } else { "light" };
        html += &match position.piece_at(square) {
            Some((color, piece)) => {
                let (side, sign) =
                    (color.pick("w", "b"), ["♟", "♞", "♝", "♜", "♛", "♚"][piece.index()]);
                format!("<i class=\"{shade}{mark} {side}\">{sign}\u{fe0e}</i>")
            }
            None => format!("<i class=\"{shade}{mark}\"></i>"),
        };
    }
    html + "</div>\n"
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
