//! Setting the rolls after a turn beside those after a better one, to find the fact that parts them.

use aleator_base::listed;
use aleator_rules::{Color, Piece, Play, Position, Square};

use super::aftermath::{Aftermath, Deeds, Reply, follow};
use super::fact::{Fact, named};
use super::{Explanation, MistakeKind, Threat, noun};

/// One of the two turns.
pub(super) struct Branch {
    pub play: Play,
    pub deeds: Deeds,
    pub after: Aftermath,
}

pub(super) struct Contrast<'a> {
    pub before: &'a Position,
    pub played: Branch,
    pub best: Branch,
    pub cost: f64,
    /// Whether the rolls are those of the mover's next turn, with the opponent's still to come.
    pub is_ahead: bool,
}

/// A fact whose rolls account for half the cost or more.
struct Finding<'a> {
    fact: Fact,
    /// The turn after which more rolls make it true.
    branch: &'a Branch,
    /// Its count after the other turn, unless another player rolls there.
    other: Option<(u32, u32)>,
    /// The rolls that make it true after either, each with its part of the cost.
    rolls: Vec<(&'a Reply, f64)>,
    /// How much more they cost than as many other rolls do.
    excess: f64,
}

impl Contrast<'_> {
    fn mover(&self) -> Color {
        self.before.turn()
    }

    /// The plainest fact that explains the cost, if any does.
    pub fn explanation(&mut self) -> Option<Explanation> {
        if !self.best.after.is_whole || !self.played.after.is_whole {
            return None;
        }
        if self.best.after.position.turn() == self.played.after.position.turn() {
            for (reply, twin) in self.best.after.replies.iter_mut().zip(&self.played.after.replies)
            {
                reply.gain_elsewhere =
                    twin.possible.iter().map(|deeds| deeds.gain).max().unwrap_or(0);
            }
        }
        let lead = self.best.deeds.gain.saturating_sub(self.played.deeds.gain);
        let lead = if self.is_ahead { 0 } else { lead };
        let (gain, position) = (Fact::CannotGain(lead), &self.best.after.position);
        if position.turn() == self.mover() && lead > 0 && 2.0 * gain.stake(position) >= self.cost {
            // After a skip the opponent has no roll to win it back with.
            return Some(Explanation::plain(self.kind(gain, position), self.material() + "."));
        }
        let mut findings = Vec::new();
        for (branch, other, is_best) in
            [(&self.played, &self.best, false), (&self.best, &self.played, true)]
        {
            let is_own_roll = branch.after.position.turn() == self.mover();
            let lead = (is_best && lead > 0).then_some(gain);
            let facts = Fact::candidates(&branch.after).into_iter().chain(lead);
            // The fact must speak for the better turn, or against the one played.
            let facts = facts.filter(|fact| (fact.is_opportunity() == is_own_roll) == is_best);
            // The opponent moves first, so a danger that the mover could not meet may never come.
            let facts = facts.filter(|fact| {
                !self.is_ahead
                    || !matches!(fact, Fact::CannotSave(_) | Fact::NoEscape | Fact::Threatens(_))
            });
            findings.extend(facts.filter_map(|fact| self.weigh(fact, branch, other, is_best)));
        }
        // A fact whose rolls stand out from the rest comes before a plainer one whose rolls do less.
        let order =
            |it: &Finding| (2.0 * it.excess < self.cost, it.fact.rank(&it.branch.after.position));
        let found = findings
            .iter()
            .min_by(|a, b| order(a).cmp(&order(b)).then(b.excess.total_cmp(&a.excess)))?;
        Some(Explanation {
            kind: self.kind(found.fact, &found.branch.after.position),
            why: self.sentence(found),
            rolls: found.rolls.iter().map(|entry| entry.0.roll).collect(),
            threat: self.threat(found),
        })
    }

    fn weigh<'a>(
        &self,
        fact: Fact,
        branch: &'a Branch,
        other: &Branch,
        is_best: bool,
    ) -> Option<Finding<'a>> {
        let (after, rival) = (&branch.after, &other.after);
        let is_alike = after.position.turn() == rival.position.turn();
        let is_compared = is_alike && !matches!(fact, Fact::CannotGain(_));
        let theirs = fact.moved(|at| self.counterpart(at, branch, other));
        let (outcomes, count) = (after.outcomes(), fact.count(after));
        let other = is_compared.then(|| (theirs.count(rival), rival.outcomes()));
        if count == 0 || other.is_some_and(|(ways, of)| ways * outcomes >= count * of) {
            return None;
        }
        let (mut rolls, mut weight, mut rest) = (Vec::new(), 0.0, 0.0);
        for (index, reply) in after.replies.iter().enumerate().filter(|entry| entry.1.ways > 0) {
            let twin = is_alike.then(|| &rival.replies[index]);
            let gap = reply.value - twin.map_or(rival.value, |twin| twin.value);
            let chance = f64::from(reply.ways) / f64::from(outcomes);
            let part = chance * if is_best { gap } else { -gap };
            if fact.holds(reply) || twin.is_some_and(|twin| is_compared && theirs.holds(twin)) {
                rolls.push((reply, part));
                weight += chance;
            } else {
                rest += part;
            }
        }
        let share: f64 = rolls.iter().map(|entry| entry.1).sum();
        // An opportunity counts only on the rolls with which the search takes it.
        let is_used = |reply: &Reply| !fact.is_opportunity() || fact.is_shown_by(&reply.done);
        let used: f64 = rolls.iter().filter(|entry| is_used(entry.0)).map(|entry| entry.1).sum();
        let used = used.min(share).min(weight * fact.stake(&after.position));
        // Material that was missed is missed on every roll, so there its rolls need not stand out.
        let stands_alone = weight > 0.999 || matches!(fact, Fact::CannotGain(_));
        let usual = if stands_alone { 0.0 } else { rest.max(0.0) / (1.0 - weight) };
        let excess = used - weight * usual;
        let suffices = 2.0 * share >= self.cost && 4.0 * excess >= self.cost;
        suffices.then_some(Finding { fact, branch, other, rolls, excess })
    }

    /// Where the man that stands on `square` after one turn stands after the other.
    fn counterpart(&self, square: Square, branch: &Branch, other: &Branch) -> Option<Square> {
        let men = self.before.board().side(self.mover());
        if branch.after.position.board().side(!self.mover()).contains(square) {
            return (!other.deeds.taken.contains(square)).then_some(square);
        }
        let place = |it: &Branch, at| follow(self.before, &it.play, at);
        let piece = |it: &Branch| it.play.iter().find_map(|mv| mv.dropped());
        match men.into_iter().find(|&at| place(branch, at) == square) {
            Some(origin) => Some(place(other, origin)),
            None => (piece(branch) == piece(other)).then(|| other.play[0].to()),
        }
    }

    fn kind(&self, fact: Fact, position: &Position) -> MistakeKind {
        match fact {
            Fact::CannotGain(_) if self.best.play[0].dropped().is_some() => {
                MistakeKind::MissedSpell
            }
            Fact::CannotGain(_) if self.played.deeds.taken.any() => MistakeKind::WrongCapture,
            _ if position.turn() == self.mover() && fact.is_opportunity() => {
                MistakeKind::MissedThreat
            }
            Fact::CannotSave(_) if position.turn() == self.mover() => MistakeKind::HangingPiece,
            _ => fact.kind(position),
        }
    }

    fn sentence(&self, Finding { fact, branch, other, .. }: &Finding) -> String {
        let (after, mover, turn) = (&branch.after, self.mover(), noun(self.before));
        let (roller, phrase) = (after.position.turn(), fact.phrase(&after.position));
        let (outcomes, is_best) = (after.outcomes(), std::ptr::eq(*branch, &self.best));
        let count = counted(fact.count(after), outcomes, None);
        let count =
            if matches!(fact, Fact::CannotGain(_)) { count.replace("every", "any") } else { count };
        let other = other.map(|(ways, of)| counted(ways, of, Some(outcomes)));
        let men = named(&after.position, fact.men(), "or");
        let claim = match fact {
            Fact::CannotGain(_) => {
                format!("{}, and {roller} {phrase}", self.material())
            }
            _ if self.is_ahead && is_best => {
                format!("After the better {turn}, {mover} threatens to {phrase}")
            }
            _ if self.is_ahead => format!("As the board stands after it, {mover} {phrase}"),
            _ if is_best && roller == mover => {
                format!("After the better {turn} and its skip, {mover} can {phrase}")
            }
            Fact::CannotSave(_) if is_best && after.position.in_check() => {
                format!("After the better {turn}, which gives check, {roller} {phrase}")
            }
            _ if is_best => format!("After the better {turn}, {roller} {phrase}"),
            _ if roller == mover => format!("After it and its skip, {mover} {phrase}"),
            Fact::Takes(_) => format!("It leaves {mover}'s {men} to be taken"),
            _ => format!("It lets {roller} {phrase}"),
        };
        let rival = match (other, is_best, roller == mover) {
            (None, ..) => String::new(),
            (Some(other), true, _) => format!(", and after this one {other}"),
            (Some(other), false, true) => format!(", and after the better {turn} {other}"),
            (Some(other), false, false) => format!(", and the better {turn} {other}"),
        };
        match after.position.variant().has_dice() {
            true => format!("{claim} {count}{rival}."),
            false if rival.is_empty() => claim + ".",
            false if is_best => claim + ", which is not so after this one.",
            false => format!("{claim}, and the better {turn} does not."),
        }
    }

    fn material(&self) -> String {
        let (best, played) = (self.winnings(&self.best), self.winnings(&self.played));
        format!("The better {} {best}, while this one {played}", noun(self.before))
    }

    /// `takes a rook and a pawn`
    fn winnings(&self, Branch { play, deeds, .. }: &Branch) -> String {
        let taken = deeds.taken.into_iter().map(|at| self.before.board().occupant(at));
        let mut deeds = Vec::new();
        let mut add = |verb: &str, mut pieces: Vec<Piece>| {
            pieces.sort_by_key(|piece| std::cmp::Reverse(piece.index()));
            if !pieces.is_empty() {
                let pieces = listed(pieces.iter().map(|piece| format!("a {piece}")), "and");
                deeds.push(format!("{verb} {pieces}"));
            }
        };
        add("takes", taken.collect());
        add("makes", play.iter().filter_map(|mv| mv.promotion()).collect());
        add("puts back", play.iter().filter_map(|mv| mv.dropped()).collect());
        if deeds.is_empty() { "takes nothing".to_owned() } else { deeds.join(" and ") }
    }

    /// The reply that does what the fact says, with the roll that costs the most.
    fn threat(&self, Finding { fact, branch, rolls, .. }: &Finding) -> Option<Threat> {
        let position = &branch.after.position;
        let replies = rolls.iter().filter(|entry| fact.is_shown_by(&entry.0.done));
        let (reply, _) = replies.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_threat = std::ptr::eq(*branch, &self.played) && fact.is_opportunity();
        is_threat.then(|| Threat {
            position: *position,
            roll: reply.roll,
            moves: reply.best.to_vec(),
        })
    }
}

/// `on 91 rolls in 216 (42%)`, or less where the `outcomes` have been `said`.
fn counted(ways: u32, outcomes: u32, said: Option<u32>) -> String {
    let percent = (100.0 * f64::from(ways) / f64::from(outcomes)).round();
    let percent = match percent {
        0.0 => "under 1".to_owned(),
        100.0 if ways < outcomes => "over 99".to_owned(),
        _ => percent.to_string(),
    };
    match ways {
        0 => "on none".to_owned(),
        _ if ways == outcomes => "on every roll".to_owned(),
        _ if said == Some(outcomes) => format!("on {ways} ({percent}%)"),
        1 => format!("on 1 roll in {outcomes} ({percent}%)"),
        _ => format!("on {ways} rolls in {outcomes} ({percent}%)"),
    }
}
