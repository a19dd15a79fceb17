//! A solution as it is printed: a line for each branch, indented by its turn.

use std::fmt::{self, Write};

use aleator_engine::Fraction;
use aleator_rules::{Color, Roll, Variant};

use super::{
    Branch, BranchKind, SolutionTree, SolvedRoll, TreeMove, TreeNode, Try, with_percent, written,
};

/// How many moves of a list are named. The rest are counted.
const NAMED: usize = 4;
/// Where the chances begin, on a line that leaves room.
const COLUMN: usize = 60;

impl fmt::Display for SolutionTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printer = Printer { variant: self.problem.position.variant(), whole: self };
        if let Some(rolls) = &self.rolls {
            printer.rows(f, rolls)?;
        }
        printer.spells(f)?;
        if self.tree.fraction.is_zero() && self.tree.side == self.problem.winner {
            return writeln!(f, "There is no solution.");
        }
        if printer.variant.has_dice() {
            writeln!(f, "{:COLUMN$}Rolls × chance", "Solution")?;
        }
        printer.node(f, &self.tree, 0, self.problem.roll.is_some())?;
        if !self.tries.is_empty() {
            writeln!(f, "\nTries")?;
        }
        self.tries.iter().try_for_each(|attempt| printer.attempt(f, attempt))
    }
}

struct Printer<'a> {
    variant: Variant,
    whole: &'a SolutionTree,
}

impl Printer<'_> {
    fn rows(&self, f: &mut impl Write, rows: &[SolvedRoll]) -> fmt::Result {
        let problem = &self.whole.problem;
        let position = &problem.position;
        let width = rows.iter().map(|row| row.fraction.to_string().len()).fold(6, usize::max);
        let brief = rows.iter().map(|row| self.variant.brief(row.roll).len()).fold(0, usize::max);
        let heading = if position.turn() == problem.winner { "Keys" } else { "Best defences" };
        writeln!(f, "Roll{:brief$}  {:width$}          {heading}", "", "Chance")?;
        for SolvedRoll { roll, fraction, keys, turns } in rows {
            let turns =
                turns.clone().unwrap_or_else(|| keys.chunks(1).map(<[_]>::to_vec).collect());
            let keys = turns.iter().map(|moves| position.write_turn(Some(*roll), moves));
            let keys =
                if position.legal_moves(*roll).is_empty() { "no move".into() } else { list(keys) };
            let (name, percent) = (self.variant.brief(*roll), 100.0 * fraction.to_f64());
            let roll = self.variant.write_roll(*roll);
            let row = format!("{roll:4}{name:brief$}  {fraction:width$}  {percent:5.1}%  {keys}");
            writeln!(f, "{}", row.trim_end())?;
        }
        writeln!(f)
    }

    fn spells(&self, f: &mut impl Write) -> fmt::Result {
        let (Some(moves), Some(roll)) = (&self.whole.moves, self.whole.problem.roll) else {
            return Ok(());
        };
        for (needs, verb) in [(true, "Needs"), (false, "Does not need")] {
            let keys = moves.iter().filter(|first| first.needs_spell == Some(needs));
            let keys = list(keys.map(|key| key.san.clone()));
            if !keys.is_empty() {
                writeln!(f, "{verb} its spell ({}): {keys}\n", self.variant.brief(roll))?;
            }
        }
        Ok(())
    }

    fn node(&self, f: &mut impl Write, node: &TreeNode, depth: usize, is_key: bool) -> fmt::Result {
        let is_attacking = node.side == self.whole.problem.winner;
        let order = |a: &Branch, b: &Branch| match is_attacking {
            true => b.fraction.cmp(&a.fraction),
            false => a.fraction.cmp(&b.fraction),
        };
        // A roll that is only thrown again has no weight, and needs no line.
        let mut branches: Vec<&Branch> =
            node.branches.iter().filter(|b| !b.weight.is_zero()).collect();
        if self.variant.dice() > 1 {
            // With the mover's best first, the later lines' rolls can be named by their faces.
            branches.sort_by(|a, b| order(a, b));
        }
        let mut told = Vec::new();
        for (index, branch) in branches.iter().enumerate() {
            self.branch(f, node, branch, depth, &told, is_key)?;
            told.extend(&branch.rolls);
            if branches[index + 1..].iter().all(|later| later.fraction != branch.fraction) {
                let better = branches[..index].iter().filter(|other| order(other, branch).is_lt());
                let better: Vec<Roll> = better.flat_map(|other| other.rolls.clone()).collect();
                for variation in node.variations.iter().filter(|v| v.fraction == branch.fraction) {
                    self.branch(f, node, variation, depth, &better, is_key)?;
                }
            }
        }
        Ok(())
    }

    fn branch(
        &self,
        f: &mut impl Write,
        node: &TreeNode,
        branch: &Branch,
        depth: usize,
        told: &[Roll],
        is_key: bool,
    ) -> fmt::Result {
        let mark = if is_key && node.side == self.whole.problem.winner { "!" } else { "" };
        let rolls = match (self.variant.has_dice(), branch.weight.is_zero()) {
            (false, _) => String::new(),
            (true, false) => self.rolls(&branch.rolls, told),
            (true, true) => format!("or {}", self.rolls(&branch.rolls, told)),
        };
        let play = self.play(node.side, node.number, branch, mark, told);
        let mut line = format!("{:1$}{rolls}{play}", "", 3 * depth);
        // The defender's last turn takes no lines of its own.
        let is_last = |next: &&TreeNode| {
            next.side != self.whole.problem.winner
                && next.branches.iter().chain(&next.variations).all(|b| b.next.is_none())
                && next.branches.iter().all(|b| b.moves.is_empty() || b.fraction.is_zero())
        };
        let last = branch.next.as_ref().filter(is_last);
        if let Some(last) = last {
            let escapes = last.branches.iter().filter(|branch| branch.fraction.is_zero());
            line += &format!(", unless {}", self.defences(escapes, false));
        }
        if self.variant.has_dice() {
            let is_weighed = !is_key && !branch.weight.is_zero();
            let weight =
                if is_weighed { format!("{} × ", figure(&branch.weight)) } else { String::new() };
            let indent = " ".repeat(depth);
            line = format!("{line:0$}  {indent}{weight}{1}", COLUMN - 2, figure(&branch.fraction));
        }
        writeln!(f, "{line}")?;
        // The chance says enough of the king's capture after each of 56 defences.
        let is_capture = |next: &TreeNode| {
            self.variant.rules().takes_king()
                && node.branches.len() > 1
                && next.side == self.whole.problem.winner
                && next.branches.iter().all(|branch| branch.next.is_none())
        };
        match &branch.next {
            Some(next) if last.is_none() && !is_capture(next) => {
                self.node(f, next, depth + 1, false)
            }
            _ => Ok(()),
        }
    }

    fn play(&self, side: Color, number: u32, branch: &Branch, mark: &str, told: &[Roll]) -> String {
        let label = format!("{number}{}", side.pick(".", "..."));
        let marked = |m: &TreeMove| {
            let mut own = m.rolls.clone();
            own.retain(|roll| branch.rolls.contains(roll));
            let own = if own.is_empty() { &m.rolls } else { &own };
            let rolls = if *own == branch.rolls { String::new() } else { self.rolls(own, told) };
            let (mark, skip) =
                (if m.dual { "" } else { mark }, if m.skip { " with a skip" } else { "" });
            format!("{rolls}{}{mark}{skip}", written(&m.san, &m.whole))
        };
        // Of the many ways in which a defender may escape, one for each roll is enough.
        let mut shown: Vec<&TreeMove> = branch.moves.iter().collect();
        if branch.fraction.is_zero() {
            shown = cover(branch).into_iter().map(|entry| entry.0).collect();
        }
        let named = |dual: bool| list(shown.iter().filter(|m| m.dual == dual).map(|m| marked(m)));
        match (branch.kind, named(true)) {
            (BranchKind::Move, duals) if duals.is_empty() => format!("{label} {}", named(false)),
            (BranchKind::Move, duals) => format!("{label} {} [duals: {duals}]", named(false)),
            (BranchKind::Pass, _) => format!("{label} passes"),
            (BranchKind::Reroll, _) => format!("{side} rolls again"),
            (BranchKind::Checkmate, _) => format!("{side} is mated"),
            (BranchKind::Forfeit, _) => format!("{side} forfeits, if every try is one of these"),
            (BranchKind::Stalemate, _) => "stalemate".to_owned(),
            (BranchKind::NoWin, _) => "no win in time".to_owned(),
        }
    }

    /// Enough of the defender's moves to serve all the rolls of `branches`, on one line.
    fn defences<'a>(&self, branches: impl Iterator<Item = &'a Branch>, valued: bool) -> String {
        let (mut parts, mut told) = (Vec::new(), Vec::new());
        for branch in branches {
            let value =
                if valued { format!(" {}", figure(&branch.fraction)) } else { String::new() };
            let mut moves = cover(branch);
            // A move is named once, though with some rolls it earns a skip.
            while !moves.is_empty() {
                let (m, mut rolls) = moves.remove(0);
                rolls.extend(
                    moves
                        .extract_if(.., |other| other.0.moves == m.moves)
                        .flat_map(|other| other.1),
                );
                let mark = if valued { "!" } else { "" };
                parts.push(format!(
                    "{}{}{mark}{value}",
                    self.rolls(&rolls, &told),
                    written(&m.san, &m.whole)
                ));
                told.extend(rolls);
            }
            if branch.moves.is_empty() && branch.kind != BranchKind::Reroll {
                let deed = if branch.kind == BranchKind::Pass { "a pass" } else { "stalemate" };
                parts.push(format!("{}{deed}{value}", self.rolls(&branch.rolls, &[])));
            }
        }
        list(parts.into_iter())
    }

    fn attempt(&self, f: &mut impl Write, Try { first, refutations }: &Try) -> fmt::Result {
        let label = self.whole.tree.side.pick("1.", "1...");
        let san = written(&first.san, &first.whole);
        match (self.variant.has_dice(), refutations.first().and_then(|only| only.moves.first())) {
            (false, Some(only)) => writeln!(f, "{label} {}? but {}!", san, only.san),
            _ if refutations.is_empty() => {
                writeln!(f, "{label} {}? {}", san, figure(&first.fraction))
            }
            _ if first.fraction.is_zero() => {
                writeln!(f, "{label} {}? but {}", san, self.defences(refutations.iter(), false))
            }
            _ => {
                let defences = self.defences(refutations.iter(), true);
                writeln!(f, "{label} {}? {}, because of {defences}", san, figure(&first.fraction))
            }
        }
    }

    /// Rolls in brackets, as briefly as may be. Those `told` on earlier lines may be named again,
    /// since the first line that fits a roll is the one for it.
    fn rolls(&self, rolls: &[Roll], told: &[Roll]) -> String {
        let all = self.variant.rolls();
        let covers =
            |set: &[Roll]| set.iter().all(|roll| rolls.contains(roll) || told.contains(roll));
        if rolls.len() == all.len() {
            return "(any) ".to_owned();
        }
        if rolls.len() > 5 && covers(all) {
            return "(others) ".to_owned();
        }
        let among = |is: &dyn Fn(Roll) -> bool| all.iter().copied().filter(|&r| is(r)).collect();
        let mut families: Vec<(String, Vec<Roll>)> = (1..=6)
            .map(|face| {
                (
                    format!("{}*", self.variant.write_roll(Roll::of_one(face))),
                    among(&|roll| roll.faces().any(|f| f == face)),
                )
            })
            .collect();
        let pairs = (1..=6).flat_map(|high| (1..=high).map(move |low| Roll::of_two(high, low)));
        for pair in pairs.filter(|_| self.variant.dice() > 2) {
            let holds = |roll: Roll| pair.pieces().try_fold(roll, Roll::without).is_some();
            families.push((format!("{}*", self.variant.write_roll(pair)), among(&holds)));
        }
        families.push(("doubles".to_owned(), among(&Roll::is_double)));
        let (mut words, mut left) = (Vec::new(), rolls.to_vec());
        for (name, family) in families {
            if covers(&family) && left.iter().filter(|roll| family.contains(roll)).count() > 1 {
                left.retain(|roll| !family.contains(roll));
                words.push(name);
            }
        }
        words.extend(left.iter().map(|&roll| self.variant.write_roll(roll)));
        format!("({}) ", words.join(" "))
    }
}

/// `5/6 (83.3%)`, or just `0` or `1`.
fn figure(fraction: &Fraction) -> String {
    with_percent(&fraction.to_string())
}

/// The first move for each of a branch's rolls, with the rolls that it serves.
fn cover(branch: &Branch) -> Vec<(&TreeMove, Vec<Roll>)> {
    let mut left = branch.rolls.clone();
    let served = |m: &TreeMove| left.extract_if(.., |roll| m.rolls.contains(roll)).collect();
    let moves = branch.moves.iter().zip(branch.moves.iter().map(served));
    moves.filter(|entry: &(_, Vec<Roll>)| !entry.1.is_empty()).collect()
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    match items.len() {
        count if count > NAMED + 1 => {
            format!("{} and {} more", items[..NAMED].join(", "), count - NAMED)
        }
        _ => items.join(", "),
    }
}
