//! Reading a reason's sentence, and counting all that it states again, one legal move at a time.

use std::cell::Cell;
use std::collections::BTreeSet;

use aleator::{Color, Engine, Game, Limits, Move, Piece, Position, Review, Roll, Square, Stop};
use aleator_engine::search::{SearchConfig, TranspositionTable, roll_values};
use aleator_rules::Sequel;

use super::seeded::Error;

/// A man, known by where it began or else by what was put back.
type Man = Result<Square, (Color, Option<Piece>)>;
/// What stands on each square.
type Men = [Option<Man>; 64];

/// The board in the course of some moves.
#[derive(Clone)]
struct Walk {
    position: Position,
    men: Men,
    /// What the latest turn took, made and put back, and the men that captured.
    taken: Vec<(Man, Piece)>,
    made: Vec<Piece>,
    dropped: Vec<Piece>,
    capturers: Vec<Man>,
    moves: usize,
}

fn worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 100][piece.index()]
}

impl Walk {
    fn new(position: Position, men: Men) -> Walk {
        Walk {
            position,
            men,
            taken: vec![],
            made: vec![],
            dropped: vec![],
            capturers: vec![],
            moves: 0,
        }
    }

    fn step(&self, roll: Roll, mv: Move) -> Walk {
        let (old, mut next) = (&self.position, self.clone());
        next.position = old.after_move(Some(roll), mv, false);
        let (side, [was, is]) = (old.turn(), [old, &next.position].map(|it| *it.board()));
        let man = mv
            .from()
            .map_or(Err((side, mv.dropped())), |from| next.men[from.index()].take().unwrap());
        for at in was.side(!side) & !is.side(!side) {
            next.taken.push((next.men[at.index()].take().unwrap(), was.occupant(at)));
            next.capturers.push(man);
        }
        next.men[mv.to().index()] = Some(man);
        // A rook that castles.
        for at in (is.side(side) & !was.side(side)).into_iter().filter(|&at| at != mv.to()) {
            let from = (was.side(side) & !is.side(side))
                .into_iter()
                .find(|&at| Some(at) != mv.from())
                .unwrap();
            next.men.swap(from.index(), at.index());
        }
        next.moves += 1;
        next.made.extend(mv.promotion());
        next.dropped.extend(mv.dropped());
        next
    }

    /// Whether some way to play `roll` to its end passes the test.
    fn can(&self, roll: Roll, test: &dyn Fn(&Walk) -> bool) -> bool {
        let moves = self.position.legal_moves(roll);
        let goes_on = |next: Walk| {
            next.position.dice_left().map_or_else(|| test(&next), |left| next.can(left, test))
        };
        if moves.is_empty() {
            test(self)
        } else {
            moves.into_iter().any(|mv| goes_on(self.step(roll, mv)))
        }
    }

    fn gain(&self) -> i32 {
        let won = self.taken.iter().map(|man| man.1).chain(self.dropped.iter().copied()).map(worth);
        won.chain(self.made.iter().map(|&piece| worth(piece) - 1)).sum()
    }

    fn is_over(&self) -> bool {
        self.taken.iter().any(|man| man.1 == Piece::King)
    }

    /// The men of one side that attack one of these.
    fn attackers(&self, man: &Man, own: bool) -> Option<(Piece, Vec<Piece>)> {
        let (at, board) = (
            Square::new(self.men.iter().position(|own| *own == Some(*man))? as u8),
            self.position.board(),
        );
        let (side, piece) = board.piece_at(at)?;
        let found = board.attackers(at, if own { side } else { !side }, board.occupied());
        Some((piece, found.into_iter().map(|at| board.occupant(at)).collect()))
    }

    fn is_threatened(&self, man: &Man) -> bool {
        let Some((piece, foes)) = self.attackers(man, false).filter(|_| !self.is_over()) else {
            return false;
        };
        let is_alone = self.attackers(man, true).unwrap().1.is_empty();
        foes.iter().any(|&foe| is_alone || piece == Piece::King || worth(foe) < worth(piece))
    }

    /// Such as `takes a rook and a pawn`.
    fn winnings(&self) -> String {
        let taken = self.taken.iter().map(|man| man.1).collect();
        let mut parts = Vec::new();
        for (verb, mut pieces) in
            [("takes", taken), ("makes", self.made.clone()), ("puts back", self.dropped.clone())]
        {
            pieces.sort_by_key(|piece: &Piece| std::cmp::Reverse(piece.index()));
            let list = aleator_base::listed(pieces.iter().map(|piece| format!("a {piece}")), "and");
            parts.extend((!pieces.is_empty()).then(|| format!("{verb} {list}")));
        }
        if parts.is_empty() { "takes nothing".to_owned() } else { parts.join(" and ") }
    }
}

/// The played turn and the better one, each with the game after it.
fn branches(error: &Error) -> [(Walk, Game); 2] {
    let start = *error.played.game.position();
    let men: Men = std::array::from_fn(|at| {
        Some(Square::new(at as u8)).filter(|&at| start.piece_at(at).is_some()).map(Ok)
    });
    [&error.played.moves, &error.costly.best_moves].map(|moves| {
        let step =
            |walk: Walk, &mv| walk.step(walk.position.dice_left().unwrap_or(error.played.roll), mv);
        (moves.iter().fold(Walk::new(start, men), step), error.played.after(moves))
    })
}

/// The men that a claim names, which must stand where it says.
fn named(claim: &str, walk: &Walk, owner: Color) -> Vec<Man> {
    let words: Vec<&str> = claim.split([' ', ',']).collect();
    let man = |pair: &[&str]| {
        let at = if pair[1] == "king" {
            walk.position.board().king(owner)
        } else {
            pair[0].parse().ok()?
        };
        assert_eq!(
            walk.position.piece_at(at).map(|(side, piece)| (side, piece.to_string())),
            Some((owner, pair[1].to_owned()))
        );
        walk.men[at.index()]
    };
    words.windows(2).filter_map(man).collect()
}

/// The rolls of which a claim about these `men` is true, after a turn.
fn rolls(
    claim: &str,
    men: &[Man],
    lead: &dyn Fn(Roll) -> i32,
    (turn, game): &(Walk, Game),
) -> BTreeSet<Roll> {
    let (position, variant) = (*game.position(), game.variant());
    let (walk, says) = (Walk::new(position, turn.men), |words| claim.contains(words));
    let takes = |end: &Walk| end.taken.iter().any(|man| men.contains(&man.0));
    let threatened = |end: &Walk| men.iter().any(|man| end.is_threatened(man));
    let pays = |end: &Walk| {
        let booty: i32 = end.taken.iter().map(|man| worth(man.1)).sum();
        let mut capturers = end.capturers.iter().map(|man| end.attackers(man, false).unwrap());
        end.is_over() || capturers.all(|(piece, foes)| foes.is_empty() || worth(piece) < booty)
    };
    let checks = |end: &Walk, most: u32| {
        let answers =
            variant.rolls().iter().filter(|&&roll| !end.position.legal_moves(roll).is_empty());
        end.position.turn() != position.turn()
            && end.position.in_check()
            && answers.map(|&roll| variant.ways(roll)).sum::<u32>() <= most
    };
    let holds = |&roll: &Roll| match claim.split_once("that at most ") {
        Some((_, rest)) => {
            walk.can(roll, &|end| checks(end, rest.split(' ').next().unwrap().parse().unwrap()))
        }
        _ if says("make up the difference") => {
            let needed = lead(roll);
            !walk.can(roll, &|end| end.gain() >= needed)
        }
        _ if says(" win the ") => walk.can(roll, &|end| takes(end) && pays(end)),
        _ if says("to be taken") || says(" take the ") => walk.can(roll, &takes),
        _ if says("give check") => walk.can(roll, &|end| checks(end, u32::MAX)),
        _ if says(" mate") => walk.can(roll, &|end| checks(end, 0)),
        _ if says("has no move") => position.legal_moves(roll).is_empty(),
        _ if says("at most one move") => !walk.can(roll, &|end| end.moves > 1),
        _ if says("fewer than three moves") => !walk.can(roll, &|end| end.moves > 2),
        _ if says("promote") => walk.can(roll, &|end| !end.made.is_empty()),
        _ if says("threaten the") => walk.can(roll, &threatened),
        _ if says("in danger") => !walk.can(roll, &|end| !threatened(end)),
        _ if says("no answer to a check") => {
            position.in_check() && position.legal_moves(roll).is_empty()
        }
        _ => panic!("nothing is known of the claim {claim:?}"),
    };
    counting(&position).into_iter().filter(holds).collect()
}

/// The rolls that are not simply thrown again.
fn counting(position: &Position) -> Vec<Roll> {
    let is_void =
        |roll| position.legal_moves(roll).is_empty() && position.sequel(roll) == Sequel::RollAgain;
    position.variant().rolls().iter().copied().filter(|&roll| !is_void(roll)).collect()
}

/// Checks a count such as `91 rolls in 216 (42%)`, `12 (6%)`, `every roll` or `none`.
fn check_count(text: &str, rolls: &BTreeSet<Roll>, position: &Position, usual: u32) -> u32 {
    let ways =
        |rolls: Vec<Roll>| rolls.into_iter().map(|roll| position.variant().ways(roll)).sum::<u32>();
    let (count, of) = (ways(rolls.iter().copied().collect()), ways(counting(position)));
    let numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse::<u32>().ok());
    let percent = ((100.0 * f64::from(count) / f64::from(of)).round() as u32).clamp(1, 99);
    match Vec::from_iter(numbers)[..] {
        [] if text == "none" => assert_eq!(count, 0),
        [] => assert!(count == of && ["any roll", "every roll"].contains(&text)),
        [stated, share] => assert_eq!([stated, usual, share], [count, of, percent], "{text}"),
        ref stated => assert_eq!(stated, [count, of, percent], "{text}"),
    }
    of
}

fn is_of_played(why: &str) -> bool {
    ["It ", "After it", "As the board"].iter().any(|start| why.starts_with(start))
}

/// Whether it counts the mover's own next rolls.
fn is_ahead(why: &str) -> bool {
    why.contains("threatens to") || why.starts_with("As the board")
}

/// Panics unless all that an error's reason states is true. Returns whether it counts rolls.
pub fn check(error: &Error) -> bool {
    let (reason, before) = (&error.costly.explanation, error.played.game.position());
    // A panic shows this.
    let _shown = Shown(format!("{before} {}: {}", error.played.roll, error.costly));
    let (why, mover, [played, best]) =
        (reason.why.strip_suffix('.').unwrap(), before.turn(), branches(error));
    let material = format!(" {}, while this one {}", best.0.winnings(), played.0.winnings());
    let Some((claim, counts)) = why.split_once(" on ") else {
        let outcome = |game: &Game| game.outcome().map(|it| (it.winner, it.reason.to_string()));
        let is_true = match why.split_once('(') {
            Some((start, cause)) => {
                outcome(if start.starts_with("It") { &played.1 } else { &best.1 })
                    == Some((None, cause.replace(')', "")))
            }
            _ if why.ends_with("takes the king") => best.0.is_over() && !played.0.is_over(),
            _ if why.ends_with("mates") => {
                outcome(&best.1) == Some((Some(mover), "checkmate".to_owned()))
            }
            _ if why.contains("while this one") => why.ends_with(&material),
            _ if why.contains("skip a turn") => {
                [&best, &played].map(|it| it.1.position().turn()) == [mover, !mover]
            }
            _ => why.starts_with("No simple reason") && !error.has_reason(),
        };
        assert!(is_true && reason.rolls.is_empty());
        return false;
    };
    assert!(!claim.contains("which gives check") || best.1.position().in_check());
    let [played, best] = [played, best].map(|(walk, mut game)| {
        is_ahead(why).then(|| game.play_null().unwrap());
        (walk, game)
    });
    let (own, other) = if is_of_played(why) { (&played, &best) } else { (&best, &played) };
    let (roller, lead) = (own.1.position().turn(), best.0.gain() - played.0.gain());
    let is_of_lead = claim.contains("while this one");
    assert!(!is_of_lead || claim.contains(&(material + ", and")) && lead > 0);
    assert!(
        claim.contains(&if claim.contains("to be taken") { !roller } else { roller }.to_string())
    );
    assert_eq!(claim.contains("its skip") || is_ahead(why), roller == mover);
    // What a roll must win after the better turn, to do as well as it can after the other.
    let needed = |roll| {
        let (walk, most) = (Walk::new(*other.1.position(), other.0.men), Cell::new(0));
        walk.can(roll, &|end| most.replace(end.gain().max(most.get())) < 0);
        lead + if walk.position.turn() == roller { most.get() } else { 0 }
    };
    let owner = if claim.contains("in danger") { roller } else { !roller };
    let men = if is_of_lead { Vec::new() } else { named(claim, &own.0, owner) };
    let (count, rival) = counts.split_once(", and ").unwrap_or((counts, ""));
    let mut all = rolls(claim, &men, &needed, own);
    let usual = check_count(count, &all, own.1.position(), 0);
    if let Some(threat) = &reason.threat {
        assert!(all.contains(&threat.roll) && threat.position == *played.1.position());
        played.1.clone().play_moves(threat.roll, &threat.moves).unwrap();
    }
    if let Some((_, count)) = rival.split_once(" on ") {
        let theirs = rolls(claim, &men, &needed, other);
        check_count(count, &theirs, other.1.position(), usual);
        all.extend(theirs.into_iter().filter(|roll| counting(own.1.position()).contains(roll)));
    }
    assert_eq!(Vec::from_iter(all), reason.rolls);
    true
}

struct Shown(String);

impl Drop for Shown {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

/// The mover's expected score with each roll after a turn, by a search `depth` turns deep.
fn values(error: &Error, game: &Game, depth: u32) -> Vec<f64> {
    let (mover, why) = (error.played.game.position().turn(), &error.costly.explanation.why);
    let mut engine = Engine::new();
    engine.set_hash(Review::HASH).unwrap();
    let analysis = engine.search(game, None, &Limits::default().with_depth(depth), |_| {}).unwrap();
    let own = |expect: f64| if game.position().turn() == mover { expect } else { 1.0 - expect };
    let (variant, rolls) = (game.variant(), counting(game.position()));
    if !is_ahead(why) {
        // After a skip the other player rolls, and no roll there answers to one that is named.
        let is_named = (game.position().turn() == mover) == why.contains("its skip");
        return analysis
            .lines
            .iter()
            .map(|line| own(if is_named { line.score } else { analysis.score }.expect()))
            .collect();
    }
    let (evaluator, table) = (engine.evaluator(variant).unwrap(), TranspositionTable::smallest());
    let (mut sums, all) = (
        vec![0.0; variant.rolls().len()],
        rolls.iter().map(|&roll| variant.chance(roll)).sum::<f64>(),
    );
    for line in analysis.lines.iter().filter(|line| rolls.contains(&line.roll)) {
        let mut game = game.clone();
        game.play_moves(line.roll, &line.moves()).unwrap();
        let next = (game.outcome().is_none() && game.position().turn() == mover).then(|| {
            roll_values(SearchConfig::new(&table, &evaluator), &game, 1, &Stop::default())
        });
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += variant.chance(line.roll) / all
                * next.as_ref().map_or(own(line.score.expect()), |next| next[index].1);
        }
    }
    sums
}

/// How much of a game the rolls that a reason names cost, by searches `depth` turns deep.
pub fn share(error: &Error, depth: u32) -> f64 {
    let (reason, games) = (&error.costly.explanation, branches(error).map(|branch| branch.1));
    let [played, best] = games.each_ref().map(|game| values(error, game, depth));
    let own = games[usize::from(!is_of_played(&reason.why))].position();
    let (variant, own) = (own.variant(), if is_ahead(&reason.why) { own.passed() } else { *own });
    let gap = |&roll: &Roll| {
        variant.index_of(roll).map(|at| variant.chance(roll) * (best[at] - played[at])).unwrap()
    };
    reason.rolls.iter().map(gap).sum::<f64>()
        / counting(&own).into_iter().map(|roll| variant.chance(roll)).sum::<f64>()
}
