use std::sync::Arc;

use aleator_rules::{Bitboard, Board, Dice, Piece, Position, Square, Variant, random_positions};
use fearless_simd::Level;

use super::answers::{Check, Defence};
use super::{AttackMaps, Kernel, Layout, Network, NetworkEvaluator, Planes, Shape};

/// A network in the first file format, which every release must read alike.
const FORMAT_1: &[u8] = include_bytes!("../../../../../tests/data/format-1.net");

const FORMAT_2: &[u8] = include_bytes!("../../../../../tests/data/format-2.net");

const FORMAT_3: &[u8] = include_bytes!("../../../../../tests/data/format-3.net");

fn random_network(shape: Shape, spread: f64) -> Arc<Network> {
    let mut dice = Dice::new(5);
    let weights = std::iter::repeat_with(|| (spread * (2.0 * dice.fraction() - 0.95)) as f32);
    let weights: Vec<f32> = weights.take(shape.parts().iter().sum()).collect();
    Arc::new(Network::from_floats(shape, &weights))
}

fn logit(evaluator: &mut NetworkEvaluator, variant: Variant, board: &Board) -> i32 {
    if variant.rules().has_skips() {
        evaluator.logit::<true>(board)
    } else {
        evaluator.logit::<false>(board)
    }
}

/// Every vector kernel that this processor can run.
fn vector_kernels() -> Vec<Kernel> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        Some(best),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        Some(Level::baseline()),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(best)];
    levels.into_iter().flatten().map(Kernel::Vector).collect()
}

#[test]
fn updating_on_any_kernel_equals_starting_afresh_on_the_plain_one() {
    // The widest spread overflows the sums.
    for (variant, spread) in
        [(Variant::Diced, 0.2), (Variant::SixSpells, 0.2), (Variant::Diced, 30.0)]
    {
        let network = random_network(
            Shape::with_inputs(variant, 256, 3, true, Layout::Answers).unwrap().with_clock(true),
            spread,
        );
        let start = |kernel| NetworkEvaluator::new(network.clone(), kernel);
        let mut running: Vec<_> = vector_kernels().into_iter().map(start).collect();
        let mut seen = std::collections::HashSet::new();
        for board in
            random_positions(3).iter().filter(|p| p.variant() == variant).map(Position::board)
        {
            let expected = logit(&mut start(Kernel::Plain), variant, board);
            running.iter_mut().for_each(|e| assert_eq!(logit(e, variant, board), expected));
            seen.insert(expected);
        }
        assert!(seen.len() > 50);
    }
}

#[test]
fn colours_and_wings_are_alike_and_reserves_are_seen() {
    let variant = Variant::SixSpells;
    let network =
        random_network(Shape::with_inputs(variant, 128, 2, true, Layout::Answers).unwrap(), 0.2);
    let mut evaluator = NetworkEvaluator::new(network, Kernel::detect());
    let mut value =
        |fen| logit(&mut evaluator, variant, Position::from_fen(variant, fen).unwrap().board());
    let white = value("r3k3/1Bp2pb1/4n1q1/8/P7/2P4R/1PKN4/8[QNp] w");
    assert_eq!(value("8/1pkn4/2p4r/p7/8/4N1Q1/1bP2PB1/R3K3[qnP] b"), white);
    assert_eq!(value("3k3r/1bp2pB1/1q1n4/8/7P/R4P2/4NKP1/8[QNp] w"), white);
    assert_ne!(value("r3k3/1Bp2pb1/4n1q1/8/P7/2P4R/1PKN4/8[Np] w"), white);
}

#[test]
fn a_file_of_the_first_format_opens_whole() {
    let network = Network::from_bytes(FORMAT_1).unwrap();
    assert_eq!(network.checksum(), 0x3c2c_0743);
    let rewritten = Network::from_floats(network.shape(), &network.floats()).to_bytes();
    assert_eq!(Network::from_bytes(&rewritten).unwrap().floats(), network.floats());
    let mut evaluator = NetworkEvaluator::new(Arc::new(network), Kernel::detect());
    let positions = random_positions(2).into_iter().filter(|p| p.variant() == Variant::SixSpells);
    // Any change to what an input means would move this sum.
    let sum: i64 = positions.map(|p| i64::from(evaluator.logit::<false>(p.board()))).sum();
    assert_eq!(sum, 1_903_402);
}

#[test]
fn a_file_of_the_second_format_opens_whole() {
    let network = Network::from_bytes(FORMAT_2).unwrap();
    assert_eq!(network.checksum().to_le_bytes(), *FORMAT_2.last_chunk().unwrap());
    for kernel in vector_kernels() {
        let mut evaluator = NetworkEvaluator::new(Arc::new(network.clone()), kernel);
        let (mut values, mut ranks, mut scores) = (0, 0.0, Vec::new());
        for position in random_positions(2).iter().filter(|p| p.variant() == Variant::SixSpells) {
            values += i64::from(evaluator.logit::<false>(position.board()));
            evaluator.rank(
                position.board(),
                &position.rules().choices(position.board()),
                &mut scores,
            );
            ranks += scores.iter().map(|&score| f64::from(score)).sum::<f64>();
        }
        // Any change to what an input means would move these sums.
        assert_eq!((values, (ranks * 1000.0) as i64), (1_916_629, 420_845_667));
    }
}

#[test]
fn a_file_of_the_third_format_opens_whole_and_knows_its_rules() {
    let network = Network::from_bytes(FORMAT_3).unwrap();
    assert_eq!(network.to_bytes(), FORMAT_3);
    assert_eq!(network.shape().rules, 0x583c_d95c_80ee_8c04);
    let refusal = network.check_variant(Variant::ThreeDice).unwrap_err().to_string();
    assert!(refusal.contains("other rules"), "{refusal}");
    let mut evaluator = NetworkEvaluator::new(Arc::new(network), Kernel::detect());
    let mut logit = |men: &str, clock: u16| {
        let position = Position::from_fen(Variant::ThreeDice, &format!("{men} w - - {clock} 80"));
        i64::from(evaluator.logit::<false>(position.unwrap().board()))
    };
    let sums = ["4k3/8/8/8/8/8/8/Q3K3", "4k3/8/8/8/8/8/P7/1N2K3"]
        .map(|men| (0..100).map(|clock| logit(men, clock)).sum::<i64>());
    // Any change to what an input means would move these sums.
    assert_eq!(sums, [117_803, 118_555]);
}

#[test]
fn the_answers_to_a_check_are_nearly_always_those_of_the_rules() {
    for variant in [Variant::Diced, Variant::SixSpells] {
        let inputs = Shape::new(variant, 128).unwrap().inputs;
        let (mut checks, mut right, maps) = (0, 0, &mut AttackMaps::default());
        for position in random_positions(20).iter().filter(|p| p.variant() == variant) {
            let board = position.board();
            inputs.find(Level::new(), board, &mut Planes::default(), maps);
            let defence = Defence::against(board.turn(), board, maps);
            for mv in position.moves_for(None).into_iter().filter(|mv| mv.promotion().is_none()) {
                let after = position.after_move(None, mv, false);
                if after.board().checkers() != mv.to().bit() {
                    continue;
                }
                let left = mv.from().map_or(Bitboard::EMPTY, Square::bit);
                let check = Check { piece: board.mover(mv), left, to: mv.to() };
                let answers = after.ordinary_moves();
                let by = |piece| answers.iter().any(|&mv| after.board().mover(mv) == piece);
                let agrees = if inputs.spells {
                    // With no quiet answer a 6 mates, and with no ordinary one a 5 does too.
                    let quiet = answers.iter().any(|&mv| after.board().victim(mv).is_none());
                    let class = defence.by_spells(check).unwrap_or(1);
                    (class & 1 != 0, class & 7 != 0) == (quiet, !answers.is_empty())
                } else {
                    let kinds =
                        Piece::RESERVE.into_iter().filter(|&piece| by(piece)).count() as u32;
                    defence.by_kinds(check) & 7 == u32::from(by(Piece::King)) | kinds.min(3) << 1
                };
                (checks, right) = (checks + 1, right + usize::from(agrees));
            }
        }
        assert!(checks > 500 && 100 * right >= 97 * checks, "{variant}: {right} of {checks}");
    }
}

#[test]
fn damaged_files_are_refused() {
    let changed = |at: usize, byte: u8, resealed: bool| {
        let mut bytes = FORMAT_1.to_vec();
        bytes[at] ^= byte;
        let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
        if resealed {
            *checksum = crc32fast::hash(body).to_le_bytes();
        }
        bytes
    };
    for (bytes, cause) in [
        (Vec::new(), "not an Aleator network"),
        (FORMAT_1[..10].to_vec(), "cut short"),
        (FORMAT_1[..5000].to_vec(), "checksum"),
        (changed(5000, 1, false), "checksum"),
        (changed(8, 5, true), "format 4"),
        (changed(11, 1, true), "bytes of weights"),
        (changed(10, 1, true), "multiple of 128"),
        (changed(12, 64, true), "does not know"),
        (changed(14, 2, true), "does not know"),
        (changed(14, 4, true), "does not know"),
        (changed(14, 8, true), "does not know"),
        (changed(15, 8, true), "does not know"),
        (changed(13, 64, true), "king buckets"),
    ] {
        let error = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
