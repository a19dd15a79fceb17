//! All that has been played or tried from a line's start, with what is said of it.
//!
//! The page keeps a tree of single steps. A record's variation replaces a whole turn, so one that
//! parts in mid-turn, or goes on from the game's end, repeats the steps that it shares.

use aleator_base::{Result, refuse};
use aleator_record::{Annotation, Record, Variation};
use aleator_rules::Game;
use serde::{Deserialize, Serialize};

use super::line::{GameLine, LineStep, MAX_STEPS};
use super::view::{GameView, OutcomeView, PositionView, StepView};

type Annotations = std::collections::BTreeMap<usize, Annotation>;

/// The most steps in a tree.
const MAX_NODES: usize = 20_000;
/// How deep the variations of a tree that is written as a record may nest.
const MAX_NESTING: usize = 200;

#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MoveTree {
    /// What is said before the first move.
    comment: String,
    /// Each comes after its parent. Of those with one parent, the first carries on its line.
    nodes: Vec<TreeNode>,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TreeNode {
    /// The place of the node before it, or none at the start.
    parent: Option<usize>,
    step: LineStep,
    /// What is said before the step, at the start of a variation.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    intro: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[cfg_attr(test, ts(as = "Option<String>", optional))]
    comment: String,
    /// PGN's numeric annotation glyphs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<u8>>", optional))]
    glyphs: Vec<u8>,
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TreeRequest {
    line: GameLine,
    tree: MoveTree,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TreeView {
    /// The main line.
    main: GameView,
    /// One for each of the tree's nodes.
    nodes: Vec<NodeView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NodeView {
    played: StepView,
    after: PositionView,
    /// How the rules end the game here, if they do.
    outcome: Option<OutcomeView>,
}

impl TreeRequest {
    pub fn answer(&self) -> Result<TreeView> {
        let (main, branches) = (GameView::of_line(&self.line)?, self.tree.branches()?);
        let mut game = Game::from_position(self.line.start()?.0);
        let mut views = Vec::with_capacity(self.tree.nodes.len());
        let mut pending: Vec<_> = branches.after(None).iter().map(|&node| (node, 0)).collect();
        while let Some((node, depth)) = pending.pop() {
            if depth >= MAX_STEPS {
                refuse!(Limit, "the board shows lines of at most {MAX_STEPS} rolls");
            }
            while game.steps().len() > depth {
                game.undo();
            }
            self.tree.play(node, &mut game)?;
            let (played, after) = (StepView::of(&game.steps()[depth]), PositionView::of(&game));
            views.push((node, NodeView { played, after, outcome: OutcomeView::of(&game) }));
            pending.extend(branches.after(Some(node)).iter().map(|&next| (next, depth + 1)));
        }
        views.sort_by_key(|entry| entry.0);
        Ok(TreeView { main, nodes: views.into_iter().map(|entry| entry.1).collect() })
    }
}

/// The nodes that follow the start, and then those that follow each node.
struct Branches(Vec<Vec<usize>>);

impl Branches {
    fn after(&self, node: Option<usize>) -> &[usize] {
        &self.0[node.map_or(0, |node| node + 1)]
    }
}

impl MoveTree {
    fn branches(&self) -> Result<Branches> {
        check_size(self.nodes.len())?;
        let mut branches = vec![Vec::new(); self.nodes.len() + 1];
        for (index, node) in self.nodes.iter().enumerate() {
            if node.parent.is_some_and(|parent| parent >= index) {
                refuse!(Syntax, "node {index} of the tree does not come after its parent");
            }
            branches[node.parent.map_or(0, |parent| parent + 1)].push(index);
        }
        Ok(Branches(branches))
    }

    fn play(&self, node: usize, game: &mut Game) -> Result<()> {
        self.nodes[node].step.play(game).map_err(|error| error.at("in a variation"))
    }

    /// The tree of a record, if it has more than its moves. `warnings` hears of what is left out.
    pub fn of(record: &Record, warnings: &mut Vec<String>) -> Result<Option<MoveTree>> {
        let Some(_) = record.annotations.values().find(|said| !said.is_empty()) else {
            return Ok(None);
        };
        let mut reader = TreeReader { tree: MoveTree::default(), last: Vec::new(), warnings };
        reader.graft(None, &record.game, &record.annotations)?;
        let comment = record.annotations.get(&0).map_or(String::new(), |said| said.comment.clone());
        Ok(Some(MoveTree { comment, ..reader.tree }))
    }

    /// Adds the tree's comments and variations to the record of its main line.
    pub fn annotate(&self, record: &mut Record) -> Result<()> {
        let writer = TreeWriter { tree: self, branches: self.branches()? };
        let mut path: Vec<usize> = Vec::new();
        for step in record.game.steps().iter().map(LineStep::of) {
            let next = writer.branches.after(path.last().copied());
            match next.iter().find(|&&node| self.nodes[node].step == step) {
                Some(&node) => path.push(node),
                None => refuse!(Syntax, "step {} of the game is not in its tree", path.len() + 1),
            }
        }
        // A record has no variation without a turn to replace, so then the first line is the game.
        if path.is_empty() && record.game.outcome().is_none() {
            path = writer.line_from(writer.branches.after(None).first().copied()).collect();
            path.iter().try_for_each(|&node| self.play(node, &mut record.game))?;
        }
        record.annotations = writer.annotations(&record.game, &path, None, 0)?;
        record.annotations.entry(0).or_default().add_comment(&self.comment);
        Ok(())
    }
}

fn check_size(nodes: usize) -> Result<()> {
    if nodes > MAX_NODES {
        refuse!(Limit, "a game may have at most {MAX_NODES} rolls, with its variations");
    }
    Ok(())
}

/// For each step of a game, the steps of its turn.
fn turn_spans(game: &Game) -> Vec<std::ops::Range<usize>> {
    let turns = Variation::new(game.clone()).turns();
    turns.iter().flat_map(|turn| turn.steps.clone().map(|_| turn.steps.clone())).collect()
}

struct TreeWriter<'a> {
    tree: &'a MoveTree,
    branches: Branches,
}

impl TreeWriter<'_> {
    fn line_from(&self, first: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(first, |&node| self.branches.after(Some(node)).first().copied())
    }

    /// What is said of `game`, whose steps are the nodes of `path`. A variation `parts` from its
    /// parent at one of them, and the parent speaks for what comes before.
    fn annotations(
        &self,
        game: &Game,
        path: &[usize],
        parts: Option<usize>,
        nesting: usize,
    ) -> Result<Annotations> {
        if nesting > MAX_NESTING {
            refuse!(Limit, "variations may nest at most {MAX_NESTING} deep");
        }
        let (mut all, spans) = (Annotations::new(), turn_spans(game));
        for (index, &node) in path.iter().enumerate().skip(parts.unwrap_or(0)) {
            let TreeNode { intro, comment, glyphs, .. } = &self.tree.nodes[node];
            let before = if parts == Some(index) { 0 } else { index };
            all.entry(before).or_default().add_comment(intro);
            let said = all.entry(index + 1).or_default();
            said.add_comment(comment);
            said.glyphs.extend(glyphs);
        }
        for index in parts.map_or(0, |parts| parts + 1)..=path.len() {
            let Some(turn) = spans.get(index).or(spans.last()) else { break };
            let parent = index.checked_sub(1).map(|before| path[before]);
            let others = self.branches.after(parent).iter().filter(|&n| Some(n) != path.get(index));
            for &other in others {
                let shared = &path[turn.start..index];
                let own: Vec<_> =
                    shared.iter().copied().chain(self.line_from(Some(other))).collect();
                let mut tried = Game::from_position(game.steps()[turn.start].before);
                own.iter().try_for_each(|&node| self.tree.play(node, &mut tried))?;
                let annotations =
                    self.annotations(&tried, &own, Some(shared.len()), nesting + 1)?;
                let mut variation = Variation::new(tried);
                variation.annotations = annotations;
                all.entry(turn.end).or_default().variations.push(variation);
            }
        }
        all.retain(|_, said| !said.is_empty());
        Ok(all)
    }
}

struct TreeReader<'a> {
    tree: MoveTree,
    /// For each node, the last that follows it directly, so that a long line needs no search.
    last: Vec<Option<usize>>,
    warnings: &'a mut Vec<String>,
}

impl TreeReader<'_> {
    /// The node for `step` after `parent`, which is added if it is new.
    fn node(&mut self, parent: Option<usize>, step: LineStep) -> Result<usize> {
        let nodes = &mut self.tree.nodes;
        let end = parent.map_or(nodes.len(), |parent| self.last[parent].map_or(0, |last| last + 1));
        let is_same = |node: &TreeNode| node.parent == parent && node.step == step;
        if let Some(known) = nodes[..end].iter().rposition(is_same) {
            return Ok(known);
        }
        check_size(nodes.len() + 1)?;
        parent.into_iter().for_each(|parent| self.last[parent] = Some(nodes.len()));
        let (intro, comment, glyphs) = Default::default();
        nodes.push(TreeNode { parent, step, intro, comment, glyphs });
        self.last.push(None);
        Ok(nodes.len() - 1)
    }

    /// Adds a line after `anchor`, and gives its first new node.
    fn graft(
        &mut self,
        anchor: Option<usize>,
        game: &Game,
        annotations: &Annotations,
    ) -> Result<Option<usize>> {
        let (known, mut path) = (self.tree.nodes.len(), Vec::new());
        let mut replayed = Game::from_position(*game.start());
        for step in game.steps().iter().map(LineStep::of) {
            if let Err(error) = step.play(&mut replayed) {
                self.warnings.push(format!("a variation is cut short: {error}"));
                break;
            }
            path.push(self.node(path.last().copied().or(anchor), step)?);
        }
        let spans = turn_spans(game);
        for (&count, said) in annotations.range(1..path.len() + 1) {
            let node = &mut self.tree.nodes[path[count - 1]];
            append(&mut node.comment, &said.comment);
            node.glyphs.extend(&said.glyphs);
            let parent = spans[count - 1].start.checked_sub(1).map(|at| path[at]).or(anchor);
            for Variation { game, annotations, .. } in &said.variations {
                let first = self.graft(parent, game, annotations)?.unwrap_or(path[count - 1]);
                let intro = annotations.get(&0).map_or("", |said| &said.comment);
                append(&mut self.tree.nodes[first].intro, intro);
            }
        }
        Ok(path.into_iter().find(|&node| node >= known))
    }
}

fn append(text: &mut String, more: &str) {
    if !text.is_empty() && !more.is_empty() {
        text.push(' ');
    }
    text.push_str(more);
}
