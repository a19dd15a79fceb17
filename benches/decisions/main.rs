//! What an engine loses by its choices, judged by a fixed set of decisions that have been rolled out.
//!
//! ```text
//! cargo bench --bench decisions -- diced 'st=0.02' 'cmd=old/aleator st=0.02'
//! cargo bench --bench decisions -- diced --make 1000
//! cargo bench --bench decisions -- diced --roll-again new.net
//! ```
//!
//! Each version is described as an engine is for `aleator match`, and the first is compared with each
//! other one. Only the half of the set that is for tuning is used, unless `--held-out` asks for the
//! other or `--whole` for both. `--make` plays games until the set has so many, and `--roll-again` gives
//! it rollouts by a network, which is this build's unless one is named.

mod grade;
mod make;
mod set;

use aleator_rules::Variant;
use anyhow::{Context, Result, bail};

use self::set::Set;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let Some((game, rest)) = args.split_first() else {
        // A plain `cargo bench` runs every benchmark, and this one needs to be told what to compare.
        println!("decisions: give a game and the versions to compare, as docs/developing.md shows");
        return Ok(());
    };
    let variant: Variant = game.parse()?;
    let (halves, versions): (&[u64], _) = match rest {
        ["--make", games] => return make::extend(variant, games.parse().context("--make")?),
        ["--roll-again"] => return make::roll_again(variant, None),
        ["--roll-again", file] => return make::roll_again(variant, Some(file.as_ref())),
        ["--held-out", versions @ ..] => (&[1], versions),
        ["--whole", versions @ ..] => (&[0, 1], versions),
        versions => (&[0], versions),
    };
    if versions.is_empty() {
        bail!("give at least one version, such as 'st=0.02'");
    }
    let mut set = Set::read(variant)?;
    set.games.retain(|game| halves.contains(&(game.number % 2)));
    let network = make::network(variant)?;
    if set.games.iter().any(|game| !game.networks.contains(&network)) {
        println!(
            "The set favours the network that rolled it out over this build's: use --roll-again."
        );
    }
    grade::compare(&set, versions)
}
