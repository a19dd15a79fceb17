use aleator::{Dice, Variant};

#[test]
fn rolls_are_fair() {
    // The χ² values that fair dice exceed once in a thousand runs, for 5 and 20 degrees of freedom.
    for (variant, critical) in [(Variant::SixSpells, 20.5), (Variant::Diced, 45.3)] {
        let mut dice = Dice::new(2020);
        let rolls: Vec<_> = (0..36_000).map(|_| dice.roll(variant)).collect();
        let deviation = |&roll| {
            let expected = 36_000.0 * variant.chance(roll);
            (rolls.iter().filter(|&&r| r == roll).count() as f64 - expected).powi(2) / expected
        };
        assert!(variant.rolls().iter().map(deviation).sum::<f64>() < critical);
    }
}

/// Tournament files record only their seed, so these rolls may never change.
#[test]
fn a_seed_always_gives_the_same_rolls() {
    let mut dice = Dice::new(1);
    let rolls: Vec<_> = (0..8).map(|_| dice.roll(Variant::Diced).to_string()).collect();
    assert_eq!(rolls.join(" "), "54 51 53 31 33 21 32 63");
}

#[test]
fn rolls_are_read_in_every_form() {
    for text in ["51", "15", "5,1", "5-1", "QP", "pq", " 5, 1 ", "5–1"] {
        assert_eq!(Variant::Diced.parse_roll(text).unwrap().to_string(), "51", "{text}");
    }
    for text in ["", "5", "57", "50", "511", "5--1", "XY"] {
        assert!(Variant::Diced.parse_roll(text).is_err(), "{text}");
    }
    for text in ["", "0", "7", "Q", "51"] {
        assert!(Variant::SixSpells.parse_roll(text).is_err(), "{text}");
    }
}
