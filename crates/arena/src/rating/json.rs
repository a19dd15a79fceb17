//! A pairing as one JSON object.

use std::collections::BTreeMap;

use aleator_rules::Reason;
use serde::{Serialize, Serializer};

use super::pairing::Pairing;
use super::sprt::{Hypothesis, Sprt};

/// Six decimals hide the order in which the games were summed. What is not finite becomes `null`.
struct Figure(f64);

impl Serialize for Figure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64((self.0 * 1e6).round() / 1e6 + 0.0)
    }
}

#[derive(Serialize)]
pub(super) struct PairingJson<'a> {
    variant: String,
    first: &'a str,
    second: &'a str,
    games: u64,
    #[serde(flatten)]
    results: ResultsJson,
    score: Figure,
    margin: Figure,
    adjusted_score: Figure,
    adjusted_margin: Figure,
    elo: Figure,
    elo_margin: Figure,
    adjusted_elo: Figure,
    adjusted_elo_margin: Figure,
    white_score: Figure,
    white_margin: Figure,
    adjusted_white_score: Figure,
    adjusted_white_margin: Figure,
    variance: Option<Figure>,
    paired_variance: Option<Figure>,
    adjusted_variance: Option<Figure>,
    luck_weight: Option<Figure>,
    identical_pairs: u64,
    first_ms_per_move: Option<Figure>,
    second_ms_per_move: Option<Figure>,
    #[serde(serialize_with = "by_reason")]
    endings: &'a BTreeMap<Reason, [u64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprt: Option<SprtJson>,
}

#[derive(Serialize)]
struct ResultsJson {
    wins: u64,
    draws: u64,
    losses: u64,
}

impl From<[u64; 3]> for ResultsJson {
    fn from([wins, draws, losses]: [u64; 3]) -> ResultsJson {
        ResultsJson { wins, draws, losses }
    }
}

fn by_reason<S: Serializer>(
    endings: &BTreeMap<Reason, [u64; 3]>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let endings = endings.iter();
    serializer
        .collect_map(endings.map(|(why, &counts)| (why.to_string(), ResultsJson::from(counts))))
}

#[derive(Serialize)]
struct SprtJson {
    elo0: f64,
    elo1: f64,
    pairs: u64,
    llr: Figure,
    lower: Figure,
    upper: Figure,
    accepted: Option<Hypothesis>,
}

impl PairingJson<'_> {
    pub fn of(pairing: &Pairing) -> PairingJson<'_> {
        let (less_luck, weight) = pairing.first.adjusted_with_weight();
        let (raw, adjusted) = (pairing.first.raw().estimate(), less_luck.estimate());
        let white = pairing.white.raw().estimate();
        let adjusted_white = pairing.white.adjusted().estimate();
        let [first_ms_per_move, second_ms_per_move] =
            pairing.efforts.map(|effort| effort.millis_a_move().map(Figure));
        PairingJson {
            variant: pairing.variant.to_string(),
            first: &pairing.names[0],
            second: &pairing.names[1],
            games: pairing.games(),
            results: pairing.results().into(),
            score: Figure(raw.score),
            margin: Figure(raw.margin),
            adjusted_score: Figure(adjusted.score),
            adjusted_margin: Figure(adjusted.margin),
            elo: Figure(raw.elo()),
            elo_margin: Figure(raw.elo_margin()),
            adjusted_elo: Figure(adjusted.elo()),
            adjusted_elo_margin: Figure(adjusted.elo_margin()),
            white_score: Figure(white.score),
            white_margin: Figure(white.margin),
            adjusted_white_score: Figure(adjusted_white.score),
            adjusted_white_margin: Figure(adjusted_white.margin),
            variance: pairing.singles.variance().map(Figure),
            paired_variance: pairing.first.raw().variance().map(Figure),
            adjusted_variance: less_luck.variance().map(Figure),
            luck_weight: (!pairing.judges.is_empty()).then_some(Figure(weight)),
            identical_pairs: pairing.repeats.identical,
            first_ms_per_move,
            second_ms_per_move,
            endings: &pairing.endings,
            sprt: pairing.sprt.as_ref().map(SprtJson::of),
        }
    }
}

impl SprtJson {
    fn of(sprt: &Sprt) -> SprtJson {
        let (lower, upper) = sprt.hypotheses.bounds();
        SprtJson {
            elo0: sprt.hypotheses.elo0,
            elo1: sprt.hypotheses.elo1,
            pairs: sprt.pairs(),
            llr: Figure(sprt.llr()),
            lower: Figure(lower),
            upper: Figure(upper),
            accepted: sprt.verdict(),
        }
    }
}
