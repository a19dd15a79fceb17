//! The network file. `docs/formats.md` describes the format.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use aleator_base::{Error, ErrorKind, Result, quoted, refuse};
use aleator_rules::Variant;

use super::{Layout, Network, PolicyNetwork, Shape};

const MAGIC: &[u8; 8] = b"ALEATNET";
const LATEST_FORMAT: u16 = 3;
const HEADER_BYTES: usize = 16;
/// From format 3 on, the identity of the rules follows the header.
const RULES_BYTES: usize = 8;
/// The bits of the byte of flags.
const MIRRORS: u8 = 1;
const HAS_POLICY: u8 = 2;
const SEES_CLOCK: u8 = 4;
/// Above the size of the largest shape.
const MAX_BYTES: u64 = 16 << 20;

/// The sign goes in the lowest bit, and all the low bytes before all the high ones. Those
/// are then mostly 0, and the file compresses well for the web.
fn write_weights(weights: impl Iterator<Item = i16>, bytes: &mut Vec<u8>) {
    let folded: Vec<i16> = weights.map(|weight| weight << 1 ^ weight >> 15).collect();
    bytes.extend(folded.iter().map(|&weight| weight as u8));
    bytes.extend(folded.iter().map(|&weight| (weight >> 8) as u8));
}

/// A weight by its place. Unpacking them all at once would double the memory that a network takes.
fn read_weight(format: u16, bytes: &[u8], at: usize) -> i16 {
    if format == 1 {
        return i16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]]);
    }
    let folded = u16::from_le_bytes([bytes[at], bytes[bytes.len() / 2 + at]]);
    (folded >> 1) as i16 ^ -((folded & 1) as i16)
}

impl Network {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Shape { variant, rules, inputs, width } = self.shape;
        let mut bytes = MAGIC.to_vec();
        bytes.extend(LATEST_FORMAT.to_le_bytes());
        bytes.extend((width as u16).to_le_bytes());
        bytes.extend([variant.code(), inputs.king_buckets as u8]);
        let flag = |holds: bool, bit: u8| if holds { bit } else { 0 };
        let flags = flag(inputs.mirror, MIRRORS)
            | flag(self.policy.is_some(), HAS_POLICY)
            | flag(inputs.clock, SEES_CLOCK);
        bytes.extend([flags, inputs.layout as u8]);
        bytes.extend(rules.to_le_bytes());
        let policy = self.policy.iter().flat_map(PolicyNetwork::integers);
        write_weights(self.integers().chain(policy), &mut bytes);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// The checksum that ends the network's file.
    pub fn checksum(&self) -> u32 {
        let written = || self.to_bytes().last_chunk().map_or(0, |&sum| u32::from_le_bytes(sum));
        self.read_as.unwrap_or_else(written)
    }

    /// That checksum, as other files name the network by it.
    pub fn name(&self) -> String {
        format!("{:08x}", self.checksum())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Network> {
        if !bytes.starts_with(MAGIC) {
            refuse!(Network, "it is not an Aleator network");
        }
        let Some((body, &checksum)) =
            bytes.split_last_chunk().filter(|s| s.0.len() >= HEADER_BYTES + RULES_BYTES)
        else {
            refuse!(Network, "it is cut short")
        };
        let (header, rest) = body.split_at(HEADER_BYTES);
        let number = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
        let format = number(8);
        if !(1..=LATEST_FORMAT).contains(&format) {
            refuse!(
                Network,
                "it has format {format}, and this release reads formats 1 to {LATEST_FORMAT}"
            );
        }
        if crc32fast::hash(body) != u32::from_le_bytes(checksum) {
            refuse!(Network, "it is damaged or cut short: the checksum does not match");
        }
        let [mirror, ranks, clock] =
            [MIRRORS, HAS_POLICY, SEES_CLOCK].map(|bit| header[14] & bit != 0);
        let variant = Variant::from_code(header[12]).filter(|_| header[14] < 2 * SEES_CLOCK);
        let fits = |&(variant, layout): &(Variant, Layout)| {
            (!ranks || layout == Layout::Answers) && (!clock || layout == Layout::fullest(variant))
        };
        let Some((variant, layout)) = variant.zip(Layout::from_code(header[15])).filter(fits)
        else {
            refuse!(Network, "it is for a game or inputs that this release does not know")
        };
        let (width, king_buckets) = (number(10).into(), header[13].into());
        let shape =
            Shape::with_inputs(variant, width, king_buckets, mirror, layout)?.with_clock(clock);
        let (shape, weights) = match rest.split_first_chunk().filter(|_| format >= 3) {
            Some((&rules, weights)) => {
                (Shape { rules: u64::from_le_bytes(rules), ..shape }, weights)
            }
            None => (shape, rest),
        };
        let own: usize = shape.parts().iter().sum();
        let expected = 2
            * (own + usize::from(ranks) * PolicyNetwork::parts(shape.inputs).iter().sum::<usize>());
        if weights.len() != expected {
            refuse!(Network, "it has {} bytes of weights, not {expected}", weights.len());
        }
        let weight = |at| read_weight(format, weights, at);
        let policy =
            ranks.then(|| PolicyNetwork::from_integers(shape.inputs, |at| weight(own + at)));
        let read_as = Some(u32::from_le_bytes(checksum));
        Ok(Network { policy, read_as, ..Network::from_integers(shape, weight) })
    }

    /// Refuses if this is a network for another game.
    pub fn check_variant(&self, variant: Variant) -> Result<()> {
        let Shape { variant: kin, rules, .. } = self.shape;
        if rules != variant.identity() {
            let house = if rules == kin.identity() {
                ""
            } else {
                "a game with other rules that is based on "
            };
            refuse!(Network, "the network given is for {house}{kin}, not {variant}");
        }
        Ok(())
    }

    /// Like [`Network::load`], refusing a network for another game.
    pub fn load_for(path: &Path, variant: Variant) -> Result<Network> {
        let network = Network::load(path)?;
        network
            .check_variant(variant)
            .map_err(|error| error.at(quoted(&path.to_string_lossy())))?;
        Ok(network)
    }

    pub fn load(path: &Path) -> Result<Network> {
        let read = || {
            // Opening a pipe would wait for ever, and a device may have no end.
            if !path.metadata()?.is_file() {
                return Err(std::io::Error::other("it is not a file"));
            }
            let mut bytes = Vec::new();
            File::open(path)?.take(MAX_BYTES).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        read()
            .map_err(|error| Error::new(ErrorKind::Network, error.to_string()))
            .and_then(|bytes| Network::from_bytes(&bytes))
            .map_err(|error| error.at(format!("network {}", quoted(&path.to_string_lossy()))))
    }
}
