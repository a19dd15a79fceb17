//! The page's requests, from their bytes to their answers.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::files::{self, Sheet};
use super::line::Line;
use super::referee::{self, TurnRequest};
use super::reviewing;
use super::think::SearchRequest;
use crate::engine::Stop;
use crate::error::{Error, ErrorKind, Result, quoted, refuse};

/// The longest search that a player is kept waiting for: a move, a hint or the tutor's.
const MAX_PLAY_TIME: Duration = Duration::from_secs(2);

/// A request that has been read, and not yet carried out.
#[derive(Debug)]
pub(crate) struct Call(Request);

#[derive(Debug)]
enum Request {
    Game(Line),
    Turn(TurnRequest),
    Search(SearchRequest),
    Import(Vec<u8>),
    Export(Sheet),
    Review(Sheet),
}

impl Call {
    /// Reads the body of a request to `/api/ROUTE`.
    pub fn read(route: &str, body: &[u8]) -> Result<Call> {
        Ok(Call(match route {
            "game" => Request::Game(parse(body)?),
            "turn" => Request::Turn(parse(body)?),
            "search" => Request::Search(parse(body)?),
            "import" => Request::Import(body.to_owned()),
            "export" => Request::Export(parse(body)?),
            "review" => Request::Review(parse(body)?),
            _ => refuse!(Syntax, "there is no route called {}", quoted(route)),
        }))
    }

    /// Whether it may take longer than a game should have to wait.
    pub fn is_long(&self) -> bool {
        match &self.0 {
            Request::Search(search) => search.time() > MAX_PLAY_TIME,
            Request::Review(_) => true,
            _ => false,
        }
    }

    /// Carries it out. `progress` gets provisional answers, and `stop` cuts the work short.
    pub fn answer(&self, stop: &Stop, progress: &(dyn Fn(Value) + Sync)) -> Result<Value> {
        match &self.0 {
            Request::Game(line) => referee::view(line),
            Request::Turn(turn) => turn.answer(),
            Request::Search(search) => search.answer(stop, progress),
            Request::Import(file) => files::import(file),
            Request::Export(sheet) => sheet.export(),
            Request::Review(sheet) => reviewing::answer(sheet, stop, progress),
        }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| {
        Error::new(ErrorKind::Syntax, format!("the request is not the JSON expected: {error}"))
    })
}
