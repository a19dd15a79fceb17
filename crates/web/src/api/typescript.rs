//! Generates the page's types from the requests and answers.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{
    diagram, files, house, identity, learn, line, mate, objection, play, review, rollout, search,
    stats, tree, turn, tutor, variants, view,
};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../page/src/api-types.d.ts");
const COMMAND: &str = "ALEATOR_WRITE_TYPES=1 cargo test -p aleator-web typescript";

/// The declaration of each type visited and of all that it contains, by name.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only our own types have a path.
        if T::output_path().is_none() {
            return;
        }
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), text).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut types = Declarations { config, by_name: BTreeMap::new() };
    types.visit::<variants::VariantInfo>();
    types.visit::<house::HouseRequest>();
    types.visit::<house::HouseAnswer>();
    types.visit::<line::GameLine>();
    types.visit::<view::GameView>();
    types.visit::<play::PlayRequest>();
    types.visit::<play::PlayAnswer>();
    types.visit::<turn::TurnRequest>();
    types.visit::<turn::TurnAnswer>();
    types.visit::<search::SearchRequest>();
    types.visit::<search::SearchAnswer>();
    types.visit::<files::GameRecord>();
    types.visit::<files::ImportAnswer>();
    types.visit::<files::ExportAnswer>();
    types.visit::<review::ReviewProgress>();
    types.visit::<review::ReviewAnswer>();
    types.visit::<stats::StatsRequest>();
    types.visit::<stats::StatsAnswer>();
    types.visit::<tree::TreeRequest>();
    types.visit::<tree::TreeView>();
    types.visit::<line::PositionRequest>();
    types.visit::<rollout::RolloutRequest>();
    types.visit::<rollout::RolloutAnswer>();
    types.visit::<mate::MateAnswer>();
    types.visit::<diagram::DiagramRequest>();
    types.visit::<diagram::DiagramAnswer>();
    types.visit::<identity::IdentifyRequest>();
    types.visit::<identity::IdentifyAnswer>();
    types.visit::<objection::ObjectionRequest>();
    types.visit::<objection::ObjectionAnswer>();
    types.visit::<super::cube::CubeAnswer>();
    types.visit::<learn::LearnRequest>();
    types.visit::<learn::LearnAnswer>();
    types.visit::<tutor::TutorRequest>();
    types.visit::<tutor::TutorAnswer>();
    let declarations = types.by_name.into_values().collect::<Vec<_>>().join("\n");
    let text = format!("// Generated from crates/web/src/api by `{COMMAND}`.\n\n{declarations}");
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_pages_types_are_current() {
    if env::var_os("ALEATOR_WRITE_TYPES").is_some() {
        fs::write(FILE, generate()).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap().replace("\r\n", "\n");
    assert!(committed == generate(), "the page's types are out of date: run {COMMAND}");
}
