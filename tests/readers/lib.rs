//! One function for each reader of outside input. Each takes any bytes, says whether they were
//! accepted, and panics only on a bug.

use std::io::{self, Cursor, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use aleator_analysis::rollout::RolloutShard;
use aleator_analysis::{Problem, Stipulation};
use aleator_base::{Stop, lock};
use aleator_engine::eval::Evaluator;
use aleator_engine::eval::network::Network;
use aleator_engine::search::{SearchConfig, TranspositionTable, search};
pub use aleator_engine::tablebase::fuzz::table;
use aleator_engine::{Engine, Limits, solve};
pub use aleator_playtest::fuzz as playtest;
use aleator_protocol::Transport;
use aleator_record::diagram::{Arrow, Diagram};
use aleator_record::{ReadOptions, Record, RecordReader};
use aleator_rules::{Game, Position, Variant};
use aleator_web::Call;

/// A FEN that is accepted reads back the same, and is safe to play and search.
pub fn fen(bytes: &[u8]) -> bool {
    let (text, mut accepted) = (String::from_utf8_lossy(bytes), false);
    for variant in Variant::ALL {
        if let Ok(sketch) = Position::sketch(variant, &text) {
            assert!(Diagram::new(sketch).to_svg().starts_with("<svg"));
        }
        let Ok(position) = Position::from_fen(variant, &text) else { continue };
        accepted = true;
        assert_eq!(Position::from_fen(variant, &position.to_string()), Ok(position));
        let rolls = position.rolls();
        for &roll in rolls.iter().step_by(rolls.len().div_ceil(11)) {
            for mv in position.legal_moves(roll) {
                let next = position.after_move(Some(roll), mv, position.earns_skip(roll, mv));
                let again = Position::from_fen(variant, &next.to_string()).expect("it is legal");
                // In mid-turn a FEN cannot say which pawns have the right to capture en passant.
                assert!(again == next || variant.moves_per_turn() > 1, "{position}");
                assert_eq!(again.to_string(), next.to_string(), "{position}");
            }
        }
        for from in position.board().side(position.turn()).into_iter().take(4) {
            let moves = position.legal_moves(rolls[0]);
            let can_move = moves.iter().any(|mv| mv.from() == Some(from));
            assert_eq!(position.objection(Some(rolls[0]), from, None).is_none(), can_move);
        }
        let game = Game::from_position(position);
        // With no time limit the search would wait for the endgame tables.
        let time = Some(std::time::Duration::from_millis(100));
        let limits = Limits::default().with_nodes(2000).with_time(time);
        let mut engine = Engine::new();
        engine.set_hash(1).expect("a megabyte can be had");
        assert_eq!(engine.search(&game, None, &limits, |_| {}).is_ok(), game.outcome().is_none());
        let roll = position.rolls().last().copied();
        assert!(solve(&position, roll, position.turn(), 1, &Stop::default()).is_ok());
    }
    accepted
}

/// A game's file that is accepted reads back the same, and can be played and searched.
pub fn games(bytes: &[u8]) -> bool {
    let Ok(variant) = Variant::from_toml(&String::from_utf8_lossy(bytes), "fuzzed") else {
        return false;
    };
    assert_eq!(variant.to_line().parse(), Ok(variant));
    assert_eq!(Variant::from_toml(&variant.to_toml().expect("it has dice"), ""), Ok(variant));
    let (game, mut engine) = (Game::new(variant), Engine::new());
    engine.set_hash(1).expect("a megabyte can be had");
    let limits = Limits::default().with_nodes(300).with_time(std::time::Duration::from_millis(20));
    assert_eq!(engine.search(&game, None, &limits, |_| {}).is_ok(), game.outcome().is_none());
    true
}

/// A problem that is accepted can be solved, and its tree has the solver's chance.
pub fn problems(bytes: &[u8]) -> bool {
    let mut accepted = false;
    for line in String::from_utf8_lossy(bytes).lines() {
        let Ok(Some((problem, _))) = Problem::read(line, &Stipulation::default()) else { continue };
        let limits = Limits::default().with_nodes(20_000);
        if let Ok(Some(solved)) = problem.solve_tree(&limits, |_, _| {}) {
            let Problem { position, roll, winner, mate, .. } = problem;
            let plain = solve(&position, roll, winner, mate, &Stop::default());
            assert_eq!(
                plain.ok().flatten().map(|plain| plain.exact_chance().clone()),
                Some(solved.tree.fraction.clone())
            );
            assert!(!solved.to_string().is_empty());
            accepted = true;
        }
    }
    accepted
}

/// Tokens and SAN either play or change nothing, and what is played reads back from its SAN.
/// They are accepted if several are played.
pub fn tokens(bytes: &[u8]) -> bool {
    let mut accepted = false;
    for variant in Variant::ALL {
        let mut game = Game::new(variant);
        for token in String::from_utf8_lossy(bytes).split(' ') {
            let before = *game.position();
            if game.play_text(token).is_err() {
                assert_eq!(*game.position(), before);
            } else if let Some(step) = game.steps().last().filter(|step| step.mv.is_some()) {
                assert_eq!(before.read_move(step.roll, &step.san()).ok(), step.mv, "{before}");
            }
        }
        accepted |= game.steps().len() > 2;
    }
    accepted
}

/// A game that is accepted survives being written in each format, with all that is said of it; and
/// whatever the input, a game that follows it is read.
pub fn records(bytes: &[u8]) -> bool {
    const LAST: &str =
        "[Event \"last\"]\n[White \"w\"]\n\n1. e4 {[%roll 51]} e5 {[%roll 61]} 1-0\n";
    let read = |bytes| RecordReader::new(bytes, ReadOptions::default());
    let mut accepted = false;
    for record in read(bytes).flatten() {
        accepted = true;
        record.annotations.values().for_each(|said| drop(Arrow::in_comment(&said.comment)));
        let texts = [record.to_pgn(), record.to_spanton(), record.to_json()];
        // Twice each, since games are joined into files.
        for text in texts.map(|text| format!("{text}\n").repeat(2)) {
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
            let again: Result<Vec<_>, _> =
                RecordReader::new(text.as_bytes(), ReadOptions::default()).collect();
            let again = again.expect(&text);
            assert_eq!(again.len(), 2, "{text}");
            for again in again {
                assert_eq!(substance(&again), substance(&record), "{text}");
                assert_eq!(again.id(), record.id(), "{text}");
            }
        }
    }
    let file = [b"[Event \"first\"]\n", bytes, b"\n\n", LAST.as_bytes()].concat();
    let last = read(&file).last().expect("there are games").expect("the last game is whole");
    assert_eq!(
        (last.tags.iter().len(), last.tags.get("Event"), last.turns().len()),
        (2, Some("last"), 2)
    );
    accepted
}

/// A record, less its warnings and the tags that writers add or derive.
fn substance(record: &Record) -> (Vec<(String, String)>, String) {
    let derived = ["variant", "rules", "setup", "fen", "result", "termination"];
    let known = record
        .tags
        .iter()
        .filter_map(|(name, _)| Some((name.to_lowercase(), record.tags.known(name)?.to_owned())));
    let mut tags: Vec<_> = known.filter(|tag| !derived.contains(&tag.0.as_str())).collect();
    tags.sort();
    let mut bare = Record::new(record.game.clone());
    bare.annotations.clone_from(&record.annotations);
    (tags, bare.to_json())
}

/// What a session has answered.
#[derive(Clone, Default)]
struct Answers(Arc<Mutex<Vec<u8>>>);

impl Write for Answers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs a session that ends in `quit`, without the commands that claim memory, threads or files.
/// It is accepted if it gets answers, and no error is among them.
fn session(bytes: &[u8], run: fn(&Transport) -> io::Result<()>) -> bool {
    let (text, answers) = (String::from_utf8_lossy(bytes).to_lowercase(), Answers::default());
    if !["hash", "threads", "memory", "cores", "evalfile"].iter().any(|word| text.contains(word)) {
        let transport =
            Transport::open(Cursor::new([bytes, b"\nquit\n"].concat()), answers.clone());
        run(&transport.expect("a thread can be started")).expect("the output never fails");
    }
    let answers = String::from_utf8_lossy(&lock(&answers.0)).to_lowercase();
    !answers.is_empty() && !answers.contains("error") && !answers.contains("illegal")
}

/// The text protocol: as commands to us, and as what a guest engine says in a match.
pub fn uci(bytes: &[u8]) -> bool {
    let mut bot = aleator_protocol::uci::BotSession::default();
    for line in String::from_utf8_lossy(bytes).lines() {
        let replies = bot.answer(line, |game, roll| Ok(game.position().plays(roll)[0]));
        assert!(replies.iter().flatten().all(|reply| !reply.contains('\n')));
        if let aleator_protocol::EngineLine::Option(option) =
            aleator_protocol::EngineLine::parse(line)
        {
            // Whatever spelling is sent to the engine is one that it takes.
            let spell = |value: &str| option.kind.spelling(&option.name, value);
            line.split(' ').flat_map(spell).for_each(|value| assert!(spell(&value).is_ok()));
        }
    }
    session(bytes, aleator_protocol::uci::run)
}

/// The XBoard protocol.
pub fn xboard(bytes: &[u8]) -> bool {
    session(bytes, aleator_protocol::xboard::run)
}

/// The body of a request, to each route of the board's server.
pub fn web(bytes: &[u8]) -> bool {
    let (stop, accepted) = (Stop::default(), AtomicBool::new(false));
    stop.stop();
    let routes = "game play turn search import import?skip=1 export review report stats tree \
                  rollout mate diagram learn tutor house identify objection";
    for route in routes.split(' ') {
        if let Ok(call) = Call::read(route, bytes) {
            call.answer(&stop, &|answer| {
                let line = answer.to_line();
                // An import answers with each game's own fault.
                let is_refusal = line.starts_with("{\"error\"") || line.contains("\"fault\":");
                accepted.fetch_or(!is_refusal, Ordering::Relaxed);
            });
        }
    }
    accepted.into_inner()
}

/// A network file, with its checksum mended so that what follows that check is reached.
pub fn network(bytes: &[u8]) -> bool {
    let body = &bytes[..bytes.len().saturating_sub(4)];
    let sealed = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    let Ok(network) = Network::from_bytes(&sealed) else { return false };
    let written = network.to_bytes();
    assert!(Network::from_bytes(&written).is_ok_and(|again| again.to_bytes() == written));
    let game = Game::new(network.shape().variant);
    let evaluator = Evaluator::with_network(Arc::new(network));
    let table = TranspositionTable::new(1).expect("a megabyte can be had");
    // Only a search consults the policy network.
    let limits = Limits::default().with_nodes(300);
    search(SearchConfig::new(&table, &evaluator), &game, None, &limits, &mut |_| {}).unwrap();
    true
}

/// Shards of a rollout that are accepted add up to an answer about legal moves.
pub fn rollout(bytes: &[u8]) -> bool {
    let shards = RolloutShard::read_all(&String::from_utf8_lossy(bytes)).unwrap_or_default();
    let named: Vec<_> = shards.into_iter().map(|shard| (String::new(), shard)).collect();
    let Ok(whole) = RolloutShard::combine(&named) else { return false };
    assert!((0.0..=1.0).contains(&whole.rollout.expect));
    assert_eq!(whole.roll.is_none(), whole.rollout.moves.is_empty());
    for candidate in &whole.rollout.moves {
        assert!(!whole.position.write_san(whole.roll, candidate.mv).is_empty());
    }
    true
}
