//! The page's requests, from their bytes to their answers.

use std::time::Duration;

use aleator_base::{Error, ErrorKind, Result, Stop, quoted, refuse};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::cube::CubeAnswer;
use super::diagram::{DiagramAnswer, DiagramRequest};
use super::files::{self, ExportAnswer, GameRecord, ImportAnswer};
use super::house::{HouseAnswer, HouseRequest};
use super::identity::{IdentifyAnswer, IdentifyRequest};
use super::learn::{LearnAnswer, LearnRequest};
use super::line::{GameLine, PositionRequest};
use super::mate::MateAnswer;
use super::objection::{ObjectionAnswer, ObjectionRequest};
use super::play::{PlayAnswer, PlayRequest};
use super::review::{self, ReviewAnswer, ReviewProgress, ReviewedGame};
use super::rollout::{RolloutAnswer, RolloutRequest};
use super::search::{SearchAnswer, SearchRequest};
use super::stats::{StatsAnswer, StatsRequest};
use super::tree::{TreeRequest, TreeView};
use super::turn::{TurnAnswer, TurnRequest};
use super::tutor::{TutorAnswer, TutorRequest};
use super::variants::{self, VariantInfo};
use super::view::GameView;

/// The longest search that a player is kept waiting for: a move, a hint or the tutor's.
const MAX_PLAY_TIME: Duration = Duration::from_secs(2);

/// A request that has been read, and not yet carried out.
#[derive(Debug)]
pub struct Call(Request);

#[derive(Debug)]
enum Request {
    Variants,
    House(HouseRequest),
    Game(GameLine),
    Play(PlayRequest),
    Turn(TurnRequest),
    Search(SearchRequest),
    Import { file: Vec<u8>, skip: usize },
    Export(GameRecord),
    Review(GameRecord),
    Report(ReviewedGame),
    Stats(StatsRequest),
    Tree(TreeRequest),
    Rollout(RolloutRequest),
    Mate(PositionRequest),
    Cube(PositionRequest),
    Diagram(DiagramRequest),
    Learn(LearnRequest),
    Tutor(TutorRequest),
    Identify(IdentifyRequest),
    Objection(ObjectionRequest),
}

/// One answer to a call, provisional or final. It serialises as one JSON object.
#[derive(Debug, Serialize)]
pub struct Answer(Body);

#[derive(Debug, Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant, reason = "each is written out as soon as it is made")]
enum Body {
    Variants { variants: Vec<VariantInfo> },
    House(HouseAnswer),
    Game(GameView),
    Play(PlayAnswer),
    Turn(TurnAnswer),
    Search(SearchAnswer),
    Import(ImportAnswer),
    Export(ExportAnswer),
    Reviewing(ReviewProgress),
    Review(ReviewAnswer),
    Stats(StatsAnswer),
    Tree(TreeView),
    Rollout(RolloutAnswer),
    Mate(MateAnswer),
    Cube(CubeAnswer),
    Diagram(DiagramAnswer),
    Learn(LearnAnswer),
    Tutor(TutorAnswer),
    Identify(IdentifyAnswer),
    Objection(ObjectionAnswer),
    Refusal { error: String },
}

impl Call {
    /// Reads the body of a request to `/api/ROUTE`. Only `import` heeds a query: `?skip=200`.
    pub fn read(route: &str, body: &[u8]) -> Result<Call> {
        let (route, query) = route.split_once('?').unwrap_or((route, ""));
        Ok(Call(match route {
            "variants" => Request::Variants,
            "house" => Request::House(parse(body)?),
            "game" => Request::Game(parse(body)?),
            "play" => Request::Play(parse(body)?),
            "turn" => Request::Turn(parse(body)?),
            "search" => Request::Search(parse(body)?),
            "import" => Request::Import { file: body.to_owned(), skip: read_skip(query)? },
            "export" => Request::Export(parse(body)?),
            "review" => Request::Review(parse(body)?),
            "report" => Request::Report(parse(body)?),
            "stats" => Request::Stats(parse(body)?),
            "tree" => Request::Tree(parse(body)?),
            "rollout" => Request::Rollout(parse(body)?),
            "mate" => Request::Mate(parse(body)?),
            "cube" => Request::Cube(parse(body)?),
            "diagram" => Request::Diagram(parse(body)?),
            "tutor" => Request::Tutor(parse(body)?),
            "identify" => Request::Identify(parse(body)?),
            "objection" => Request::Objection(parse(body)?),
            "learn" => Request::Learn(parse(body)?),
            _ => refuse!(Syntax, "there is no route called {}", quoted(route)),
        }))
    }

    /// Whether it may take longer than a game should have to wait.
    pub fn is_long(&self) -> bool {
        match &self.0 {
            Request::Search(search) => search.time() > MAX_PLAY_TIME,
            Request::Review(_) | Request::Rollout(_) | Request::Mate(_) | Request::Cube(_) => true,
            _ => false,
        }
    }

    /// Carries it out. `send` gets any provisional answers, then the final one or an `error`.
    /// `stop` cuts the work short.
    pub fn answer(&self, stop: &Stop, send: &(dyn Fn(Answer) + Sync)) {
        let refuse = |error| send(Answer::refusal(&error));
        let send = |body| send(Answer(body));
        let answer = match &self.0 {
            Request::Variants => Ok(Body::Variants { variants: variants::all() }),
            Request::House(house) => house.answer().map(Body::House),
            Request::Game(line) => GameView::of_line(line).map(Body::Game),
            Request::Play(play) => play.answer(stop).map(Body::Play),
            Request::Turn(turn) => turn.answer().map(Body::Turn),
            Request::Search(search) => {
                search.answer(stop, &|found| send(Body::Search(found))).map(Body::Search)
            }
            Request::Import { file, skip } => files::import(file, *skip).map(Body::Import),
            Request::Export(record) => record.export().map(Body::Export),
            Request::Review(record) => {
                review::answer(record, stop, &|done| send(Body::Reviewing(done))).map(Body::Review)
            }
            Request::Report(game) => game.restore().map(|it| Body::Review(ReviewAnswer::of(&it))),
            Request::Stats(stats) => stats.answer().map(Body::Stats),
            Request::Tree(tree) => tree.answer().map(Body::Tree),
            Request::Rollout(rollout) => {
                rollout.answer(stop, &|found| send(Body::Rollout(found))).map(Body::Rollout)
            }
            Request::Mate(position) => {
                position.solve(stop, &|found| send(Body::Mate(found))).map(Body::Mate)
            }
            Request::Cube(position) => position.cube(stop).map(Body::Cube),
            Request::Diagram(diagram) => diagram.answer().map(Body::Diagram),
            Request::Tutor(tutor) => tutor.answer(stop).map(Body::Tutor),
            Request::Identify(games) => Ok(Body::Identify(games.answer())),
            Request::Objection(tried) => tried.answer().map(Body::Objection),
            Request::Learn(learn) => learn.answer().map(Body::Learn),
        };
        answer.map_or_else(refuse, send);
    }
}

impl Answer {
    pub fn refusal(error: &Error) -> Answer {
        Answer(Body::Refusal { error: error.to_string() })
    }

    /// The answer as a line of JSON, with its end.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("an answer has no keys but its fields' names") + "\n"
    }
}

fn read_skip(query: &str) -> Result<usize> {
    let count = query.split('&').find_map(|part| part.strip_prefix("skip=")).unwrap_or("0");
    match count.parse::<u32>() {
        Ok(count) => Ok(count as usize),
        Err(_) => refuse!(Syntax, "{} is not a number of games to skip", quoted(count)),
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| {
        Error::new(ErrorKind::Syntax, format!("the request is not the JSON expected: {error}"))
    })
}
