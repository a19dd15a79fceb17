//! Results for people to read.

use std::collections::BTreeMap;
use std::io::{self, Write};

use aleator_base::{counted, printable};
use aleator_rules::Variant;

use super::pairing::Pairing;
use super::sample::{Estimate, ScoreSample};
use super::sprt::{Hypothesis, Sprt};

/// Writes each pairing, then the standings of each game that has several.
pub(super) fn write(out: &mut impl Write, pairings: &[Pairing]) -> io::Result<()> {
    for (index, pairing) in pairings.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        write_pairing(out, pairing)?;
    }
    let mut variants = Variant::ALL.to_vec();
    pairings.iter().for_each(|pairing| {
        variants.extend(Some(pairing.variant).filter(|v| !variants.contains(v)))
    });
    for variant in variants {
        let own: Vec<_> = pairings.iter().filter(|pairing| pairing.variant == variant).collect();
        if own.len() > 1 {
            write_standings(out, variant, &own)?;
        }
    }
    Ok(())
}

/// A pairing in one short line.
pub(super) fn summary(pairing: &Pairing) -> String {
    let mut line = record(pairing.results());
    if pairing.first.adjusted().groups() > 1.0 {
        line += &format!(", Elo {}", elo(pairing.first.adjusted().estimate()));
    }
    if let Some(sprt) = &pairing.sprt {
        line += &format!(", LLR {:.2}", sprt.llr());
    }
    line
}

fn write_pairing(out: &mut impl Write, pairing: &Pairing) -> io::Result<()> {
    let [first, second] = pairing.names.each_ref().map(|name| printable(name));
    let (title, games) = (pairing.variant.title(), counted(pairing.games() as usize, "game"));
    writeln!(out, "{first} v {second}: {title}, {games}, {}", record(pairing.results()))?;

    let row = |out: &mut dyn Write, [label, score, elo, white]: [&str; 4]| {
        writeln!(out, "  {label:<11}{score:<17}{elo:<19}{white}")
    };
    row(out, ["", "Score", "Elo", "White's score"])?;
    let mut rows = vec![("Raw", pairing.first.raw(), pairing.white.raw())];
    let mut variances = vec![(pairing.singles, "single games"), (pairing.first.raw(), "pairs")];
    if !pairing.judges.is_empty() {
        rows.push(("Adjusted", pairing.first.adjusted(), pairing.white.adjusted()));
        variances.push((pairing.first.adjusted(), "pairs less luck"));
    }
    for (label, first, white) in rows {
        let (first, white) = (first.estimate(), white.estimate());
        row(out, [label, &percent(first), &elo(first), &percent(white)])?;
    }

    let variance =
        |(sample, of): (ScoreSample, &str)| Some(format!("{:.3} {of}", sample.variance()?));
    write_list(out, "Variance", variances.into_iter().filter_map(variance))?;
    let ending = |(reason, &counts)| format!("{reason} {}", record(counts));
    write_list(out, "Endings", pairing.endings.iter().map(ending))?;
    let times = [first, second].into_iter().zip(pairing.efforts);
    let times = times.filter_map(|(name, effort)| Some((name, effort.millis_a_move()?)));
    write_list(out, "Per move", times.map(|(name, millis)| format!("{millis:.2} ms {name}")))?;
    let weight = Some(pairing.first.adjusted_with_weight().1).filter(|&weight| weight < 0.995);
    let judges = pairing.judges.iter().map(|judge| printable(judge).into_owned());
    write_list(
        out,
        "Judge",
        judges.chain(weight.map(|weight| format!("luck weighted {weight:.2}"))),
    )?;
    let identical = Some(pairing.repeats.identical).filter(|&pairs| pairs > 0);
    write_list(
        out,
        "Identical",
        identical.iter().map(|pairs| format!("both games of {pairs} of the pairs")),
    )?;
    write_list(out, "SPRT", pairing.sprt.iter().map(test))
}

fn write_list(
    out: &mut impl Write,
    label: &str,
    items: impl Iterator<Item = String>,
) -> io::Result<()> {
    let text = items.collect::<Vec<_>>().join(", ");
    if text.is_empty() { Ok(()) } else { writeln!(out, "  {label:<11}{text}") }
}

fn test(sprt: &Sprt) -> String {
    let (hypotheses, (lower, upper)) = (sprt.hypotheses, sprt.hypotheses.bounds());
    let (elo0, elo1) = (hypotheses.elo0, hypotheses.elo1);
    let verdict = match sprt.verdict() {
        Some(Hypothesis::H0) => format!("H0 accepted ({elo0:+} Elo rather than {elo1:+})"),
        Some(Hypothesis::H1) => format!("H1 accepted ({elo1:+} Elo rather than {elo0:+})"),
        None => format!("undecided between {elo0:+} and {elo1:+} Elo"),
    };
    let (pairs, llr) = (sprt.pairs(), sprt.llr());
    format!("{verdict} after {pairs} pairs, LLR {llr:.2} ({lower:.2}, {upper:.2})")
}

/// Each player's results against all its opponents together, the best first.
fn write_standings(
    out: &mut impl Write,
    variant: Variant,
    pairings: &[&Pairing],
) -> io::Result<()> {
    let mut players = BTreeMap::<String, (u64, [ScoreSample; 2])>::new();
    for pairing in pairings {
        let first = [pairing.first.raw(), pairing.first.adjusted()];
        for (name, samples) in pairing.names.iter().zip([first, first.map(ScoreSample::reversed)]) {
            let total = players.entry(printable(name).into_owned()).or_default();
            total.0 += pairing.games();
            total.1.iter_mut().zip(samples).for_each(|(total, sample)| total.merge(sample));
        }
    }
    let mut players = Vec::from_iter(players);
    players.sort_by(|(_, (_, [_, a])), (_, (_, [_, b]))| b.mean().total_cmp(&a.mean()));

    let heading = format!("{} standings", variant.title());
    let widths = players.iter().map(|player| player.0.chars().count());
    let width = widths.fold(heading.len(), usize::max).min(100);
    let row = |out: &mut dyn Write, [name, games, raw, adjusted, elo]: [&str; 5]| {
        writeln!(out, "{name:<width$}  {games:>6}  {raw:<17}{adjusted:<17}{elo}")
    };
    writeln!(out)?;
    row(out, [&heading, "Games", "Score", "Adjusted", "Elo v its opponents"])?;
    players.iter().try_for_each(|(name, (games, scores))| {
        let [raw, adjusted] = scores.map(|sample| sample.estimate());
        row(out, [name, &games.to_string(), &percent(raw), &percent(adjusted), &elo(adjusted)])
    })
}

fn record([wins, draws, losses]: [u64; 3]) -> String {
    format!("+{wins} ={draws} -{losses}")
}

fn percent(estimate: Estimate) -> String {
    format!("{:.1}% ± {:.1}", 100.0 * estimate.score, 100.0 * estimate.margin)
}

/// An interval that is open at one end is given by its other.
fn elo(estimate: Estimate) -> String {
    match estimate.elo_bounds().map(|bound| bound.is_finite().then_some(bound)) {
        [Some(_), Some(_)] => format!("{:+.1} ± {:.1}", estimate.elo(), estimate.elo_margin()),
        [Some(low), None] => format!("over {low:+.1}"),
        [None, Some(high)] => format!("under {high:+.1}"),
        [None, None] => "unknown".to_owned(),
    }
}
