//! A pairing as one JSON object.

use serde_json::{Map, Value, json};

use super::pairing::Pairing;
use super::sprt::{Sprt, Verdict};

/// Six decimals hide the order in which the games were summed. What is not finite becomes `null`.
fn number(value: f64) -> Value {
    json!((value * 1e6).round() / 1e6 + 0.0)
}

pub(super) fn of(pairing: &Pairing) -> Value {
    let [wins, draws, losses] = pairing.results();
    let (raw, adjusted) = (pairing.first.raw.estimate(), pairing.first.adjusted.estimate());
    let (white, adjusted_white) = (pairing.white.raw.estimate(), pairing.white.adjusted.estimate());
    let endings: Map<_, _> = (pairing.endings.iter())
        .map(|(&reason, &[wins, draws, losses])| {
            (reason.to_string(), json!({ "wins": wins, "draws": draws, "losses": losses }))
        })
        .collect();
    let [first_ms, second_ms] = pairing.efforts.map(|effort| effort.millis_a_move().map(number));
    let mut line = json!({
        "variant": pairing.variant.to_string(),
        "first": pairing.names[0],
        "second": pairing.names[1],
        "games": pairing.games(),
        "wins": wins,
        "draws": draws,
        "losses": losses,
        "score": number(raw.score),
        "margin": number(raw.margin),
        "adjusted_score": number(adjusted.score),
        "adjusted_margin": number(adjusted.margin),
        "elo": number(raw.elo()),
        "elo_margin": number(raw.elo_margin()),
        "adjusted_elo": number(adjusted.elo()),
        "adjusted_elo_margin": number(adjusted.elo_margin()),
        "white_score": number(white.score),
        "white_margin": number(white.margin),
        "adjusted_white_score": number(adjusted_white.score),
        "adjusted_white_margin": number(adjusted_white.margin),
        "variance": pairing.singles.variance().map(number),
        "paired_variance": pairing.first.raw.variance().map(number),
        "adjusted_variance": pairing.first.adjusted.variance().map(number),
        "first_ms_per_move": first_ms,
        "second_ms_per_move": second_ms,
        "endings": endings,
    });
    if let Some(sprt) = &pairing.sprt {
        line["sprt"] = of_test(sprt);
    }
    line
}

fn of_test(sprt: &Sprt) -> Value {
    let (lower, upper) = sprt.hypotheses.bounds();
    json!({
        "elo0": sprt.hypotheses.elo0,
        "elo1": sprt.hypotheses.elo1,
        "pairs": sprt.pairs(),
        "llr": number(sprt.llr()),
        "lower": number(lower),
        "upper": number(upper),
        "accepted": sprt.verdict().map(|verdict| if verdict == Verdict::H0 { "H0" } else { "H1" }),
    })
}
