//! A game at the terminal: what is shown, and what the player's commands do.

use std::io::Write;
use std::time::SystemTime;

use aleator_analysis::CostlyMove;
use aleator_analysis::review::Review;
use aleator_base::printable;
use aleator_engine::play::{Event, LiveGame, Need, PlayerKind, narration};
use aleator_engine::{Engine, Limits, Line, MAX_SKILL};
use aleator_record::{Record, Tags, pgn_date};
use aleator_rules::{Color, Game, Move, Position, Roll};
use anyhow::{Context, anyhow, bail, ensure};

use super::saving::Saves;
use crate::cli::common::{Screen, spinner};

const HELP: &str = "\
Nf3, g1f3   Make a move; N@c7 puts a piece back
e4 Bc4 Qh5  Make several moves of one turn, where each die pays for one
moves       List the moves that the roll allows
hint        Show the engine's best three
tutor       Turn the warnings about costly turns on or off
keep        Play the turn that the tutor has warned of
undo        Take back your last move; the same rolls come again
board       Draw the board again; flip turns it round
fen, pgn    Print the position, or the game
review      Show the cost of each move and the luck of each roll
save FILE   Write the game as PGN, to go on with or to review
draw        Offer a draw, which another person takes with: accept
resign      Give up; of two people, either may: resign black
new         Begin another game; new black changes your side
quit        Leave
";

/// How an engine's name begins. Its level follows.
const ENGINE_NAME: &str = "Aleator level ";

/// The side and the level that the engine had in a saved game, if it played against a person.
pub(super) fn saved_engine(tags: &Tags) -> Option<(Color, u8)> {
    let level = |side: Color| {
        let level = tags.known(&side.to_string())?.strip_prefix(ENGINE_NAME)?.parse().ok();
        level.filter(|level| (1..=MAX_SKILL).contains(level))
    };
    match Color::ALL.map(level) {
        [Some(level), None] => Some((Color::White, level)),
        [None, Some(level)] => Some((Color::Black, level)),
        _ => None,
    }
}

/// The engine, and how long it thinks.
pub(super) struct Thinker {
    pub engine: Engine,
    pub limits: Limits,
    pub review_limits: Limits,
}

pub(super) struct TerminalGame {
    live: LiveGame,
    tags: Tags,
    thinker: Thinker,
    screen: Screen,
    bottom: Color,
    /// Whether the board has changed since it was drawn.
    stale: bool,
    tutor: bool,
    /// The turn that the tutor has warned of, and where it leads. Typed again, it is played.
    warned: Option<(Vec<Move>, Position)>,
    /// Whether one person has offered another a draw in this turn.
    draw_offered: bool,
    saves: Saves,
}

impl TerminalGame {
    /// `names` are those of the people, White's first. Without one a person keeps the name in
    /// `tags`, or else gets `usual_name` if alone.
    pub fn new(
        live: LiveGame,
        mut tags: Tags,
        names: &[String],
        usual_name: Option<String>,
        thinker: Thinker,
        tutor: bool,
    ) -> TerminalGame {
        let alone = Color::ALL.iter().any(|&side| live.player(side) != PlayerKind::Person);
        let mut names = names.iter().cloned();
        for side in Color::ALL {
            let tag = side.to_string();
            let name = match live.player(side) {
                PlayerKind::Engine(level) => Some(format!("{ENGINE_NAME}{level}")),
                PlayerKind::Person => {
                    let kept = tags.known(&tag).filter(|name| !name.starts_with(ENGINE_NAME));
                    let usual = usual_name.clone().filter(|_| alone);
                    names.next().or(kept.map(str::to_owned)).or(usual)
                }
            };
            tags.set(&tag, name.as_deref().unwrap_or("?"));
        }
        if tags.known("Date").is_none() {
            tags.set("Date", pgn_date(SystemTime::now()));
        }
        TerminalGame {
            bottom: if alone { live.speaker() } else { Color::White },
            live,
            tags,
            thinker,
            screen: Screen::detect(),
            stale: true,
            tutor,
            warned: None,
            draw_offered: false,
            saves: Saves::default(),
        }
    }

    fn game(&self) -> &Game {
        self.live.game()
    }

    fn record(&self) -> Record {
        let mut record = Record::new(self.game().clone());
        record.tags.clone_from(&self.tags);
        record
    }

    /// Plays the engine's moves and the rolls that allow none, until the player is needed.
    pub fn advance(&mut self, out: &mut impl Write) -> anyhow::Result<Need> {
        while let Some(event) = self.live.advance(&mut self.thinker.engine, &self.thinker.limits)? {
            out.write_all(self.tell(event).as_bytes())?;
        }
        let need = self.live.need();
        if std::mem::take(&mut self.stale) {
            let game = self.game();
            let last = game.steps().iter().rev().find_map(|step| step.mv);
            let board = self.screen.board(game.position(), self.bottom, last);
            let roll = if let Need::Move(roll) = need { Some(roll) } else { None };
            writeln!(out, "\n{board}\n{}", self.screen.bold(&narration::situation(game, roll)))?;
            if let Need::Nothing(outcome) = need {
                writeln!(out, "{}", narration::ending(game, outcome))?;
            }
        }
        Ok(need)
    }

    /// Takes note of an event, and gives it as a line.
    fn tell(&mut self, event: Event) -> String {
        match event {
            Event::DrawOffered(side) => {
                self.draw_offered = true;
                return format!("{event} {} may type accept, or play on.\n", !side);
            }
            Event::DrawDeclined(_) => {}
            _ => self.changed(),
        }
        format!("{event}\n")
    }

    fn changed(&mut self) {
        (self.stale, self.draw_offered) = (true, false);
        if !self.game().position().is_mid_turn() {
            self.warned = None;
        }
    }

    pub fn prompt(&self, need: Need) -> String {
        let turn = self.game().position().turn();
        match need {
            Need::Roll => format!("{turn}'s roll"),
            Need::Nothing(_) => "save FILE, review, new, undo or quit".to_owned(),
            _ => format!("{turn}'s move"),
        }
    }

    /// Carries out a line, and gives the reply, or `None` to leave.
    pub fn obey(&mut self, line: &str, need: Need) -> anyhow::Result<Option<String>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let roll = match need {
            Need::Move(roll) => Ok(roll),
            Need::Roll => Err(anyhow!("type the roll first")),
            _ => Err(anyhow!("the game is over")),
        };
        let Thinker { engine, limits, .. } = &mut self.thinker;
        let event = match (word.to_lowercase().as_str(), rest.trim()) {
            ("quit" | "exit", "") => return Ok(None),
            ("undo", "") => self.live.take_back()?,
            ("resign", side) => self.live.resign(person(&self.live, side)?)?,
            ("draw", side) => self.live.offer_draw(person(&self.live, side)?, engine, limits)?,
            ("accept", "") if self.draw_offered => self.live.agree_draw()?,
            ("accept", "") => bail!("no draw is on offer"),
            (word, rest) => return self.reply(word, rest, line, need, roll).map(Some),
        };
        Ok(Some(self.tell(event)))
    }

    fn reply(
        &mut self,
        word: &str,
        rest: &str,
        line: &str,
        need: Need,
        roll: anyhow::Result<Roll>,
    ) -> anyhow::Result<String> {
        Ok(match (word, rest) {
            ("", _) => String::new(),
            ("help" | "?", _) => HELP.to_owned(),
            ("moves", "") => self.moves(roll?),
            ("hint", "") => self.hint(roll?)?,
            ("keep", "") => {
                match self.warned.clone().filter(|_| !self.game().position().is_mid_turn()) {
                    Some((moves, _)) => self.play_moves(&moves)?,
                    None => bail!("the tutor is holding no turn back"),
                }
            }
            ("tutor", setting) => self.set_tutor(setting)?,
            ("board", "") => self.redraw(self.bottom),
            ("flip", "") => self.redraw(!self.bottom),
            ("fen", "") => format!("{}\n", self.game().position()),
            ("pgn", "") => self.record().to_pgn(),
            ("review", "") => self.review()?,
            ("save", name) => {
                let path = self.saves.save(name, self.record().to_pgn())?;
                format!("Saved to {}.\n", printable(&path.to_string_lossy()))
            }
            ("new", side) => self.new_game(side)?,
            _ if need == Need::Roll => {
                self.live.enter_roll(self.game().variant().parse_roll(line)?)?;
                self.changed();
                String::new()
            }
            _ => self.play(roll?, line)?,
        })
    }

    /// Plays a move, or several of one turn, unless they end a turn that the tutor warns of.
    fn play(&mut self, roll: Roll, text: &str) -> anyhow::Result<String> {
        let position = *self.game().position();
        let moves = match position.variant().moves_per_turn() > 1 {
            true => position.read_turn(roll, &text.replace(',', " "))?,
            false => vec![position.parse_move(roll, text)?],
        };
        let after = position.after(Some(roll), &moves, false);
        let is_warned =
            self.warned.as_ref().is_some_and(|(_, known)| known.table_key() == after.table_key());
        if self.tutor && !moves.is_empty() && !after.is_mid_turn() && !is_warned {
            let (Thinker { engine, review_limits, .. }, _waiting) =
                (&self.thinker, spinner("Checking"));
            if let Some(costly) =
                CostlyMove::find_turn(self.game(), roll, &moves, engine, review_limits)?
            {
                return self.warn(costly, moves.len(), after);
            }
        }
        self.play_moves(&moves)
    }

    fn play_moves(&mut self, moves: &[Move]) -> anyhow::Result<String> {
        moves
            .iter()
            .map(|&mv| Ok(self.live.play(Some(mv)).map(|event| self.tell(event))?))
            .collect()
    }

    /// Says why a turn is costly, and takes back those of its moves that came before the `typed` ones.
    fn warn(
        &mut self,
        costly: CostlyMove,
        typed: usize,
        after: Position,
    ) -> anyhow::Result<String> {
        let mut reply = format!("{costly}\n");
        if let Some(threat) = &costly.explanation.threat {
            let board = self.screen.board(&threat.position, self.bottom, threat.moves.clone());
            reply += &format!("\n{board}The threat is {threat}.\n\n");
        }
        if costly.moves.len() > typed {
            let roll =
                self.game().steps()[self.game().steps().len() + typed - costly.moves.len()].roll;
            self.live.rewind(self.game().steps().len() + typed - costly.moves.len())?;
            roll.map_or(Ok(()), |roll| self.live.set_roll(roll))?;
            self.changed();
            reply += "The turn begins again. ";
        }
        self.warned = Some((costly.moves, after));
        Ok(reply + "Type keep to play it after all, or try something else, or hint.\n")
    }

    fn set_tutor(&mut self, setting: &str) -> anyhow::Result<String> {
        self.tutor = match setting.to_lowercase().as_str() {
            "" => !self.tutor,
            "on" => true,
            "off" => false,
            _ => bail!("type tutor, tutor on or tutor off"),
        };
        Ok(format!("The tutor is {}.\n", if self.tutor { "on" } else { "off" }))
    }

    fn redraw(&mut self, bottom: Color) -> String {
        (self.bottom, self.stale) = (bottom, true);
        String::new()
    }

    fn moves(&self, roll: Roll) -> String {
        let position = self.game().position();
        let san = |&mv: &Move| position.write_san(Some(roll), Some(mv));
        let mut moves: Vec<String> = position.legal_moves(roll).iter().map(san).collect();
        moves.sort();
        moves.chunks(12).map(|row| row.join(" ") + "\n").collect()
    }

    fn hint(&mut self, roll: Roll) -> anyhow::Result<String> {
        let limits = self.thinker.limits.clone().with_lines(3);
        let lines = self.live.hint(&mut self.thinker.engine, &limits)?.lines;
        let describe = |line: &Line| {
            let san = self.game().position().write_turn(Some(roll), &line.moves());
            format!("{san} ({:.1}%)", 100.0 * line.score.expect())
        };
        Ok(format!("Hint: {}\n", lines.iter().map(describe).collect::<Vec<_>>().join(", ")))
    }

    fn review(&mut self) -> anyhow::Result<String> {
        let (record, _waiting) = (self.record(), spinner("Reviewing"));
        let Thinker { engine, review_limits, .. } = &mut self.thinker;
        let review = Review::new(&record, engine, review_limits, |_, _| {})?;
        Ok(review.context("the review was stopped")?.to_text())
    }

    /// Begins again from where this game began, and gives this one if it is not saved.
    fn new_game(&mut self, side: &str) -> anyhow::Result<String> {
        let side = read_side(side)?;
        let farewell = self.farewell();
        let mut names = Color::ALL.map(|side| self.tags.get(&side.to_string()).unwrap_or("?"));
        if let Some(side) = side {
            let [white, black] = Color::ALL.map(|side| self.live.player(side));
            ensure!(white != black, "two people are playing, so type just: new");
            if self.live.player(side) != PlayerKind::Person {
                self.live.set_players([black, white]);
                names.reverse();
            }
            self.bottom = side;
        }
        let mut tags = Tags::default();
        Color::ALL.into_iter().for_each(|side| tags.set(&side.to_string(), names[side.index()]));
        tags.set("Date", pgn_date(SystemTime::now()));
        // With no saves of its own, the new game cannot replace the old one's file.
        (self.tags, self.saves) = (tags, Saves::default());
        self.live.restart(Game::from_position(*self.game().start()));
        self.thinker.engine.new_game();
        self.changed();
        Ok(farewell + "A new game begins.\n")
    }

    /// The game, if it is not saved, so that it is not lost.
    pub fn farewell(&self) -> String {
        let record = self.record();
        match self.game().steps().is_empty() || self.saves.holds(&record.to_pgn()) {
            true => String::new(),
            false => format!("The game, which is not saved:\n\n{}", record.to_spanton()),
        }
    }
}

fn read_side(text: &str) -> anyhow::Result<Option<Color>> {
    let side = Color::ALL.into_iter().find(|side| side.to_string().eq_ignore_ascii_case(text));
    ensure!(
        side.is_some() || text.is_empty(),
        "type that command alone, or with white or black after it"
    );
    Ok(side)
}

/// The person whom a command is for.
fn person(live: &LiveGame, text: &str) -> anyhow::Result<Color> {
    let side = read_side(text)?.unwrap_or(live.speaker());
    ensure!(
        live.player(side) == PlayerKind::Person,
        "{side} is the engine, and decides for itself"
    );
    Ok(side)
}
