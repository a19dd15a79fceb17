//! Which evaluation plays each variant.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use aleator_base::Result;
use aleator_rules::Variant;

use super::learned::learned;
use crate::eval::Evaluator;
use crate::eval::network::Network;

/// The built-in network of a game, or else of the nearest one. It is unpacked when first needed.
pub fn built_in(variant: Variant) -> Option<Arc<Network>> {
    static UNPACKED: [OnceLock<Arc<Network>>; Variant::ALL.len()] =
        [const { OnceLock::new() }; Variant::ALL.len()];
    let variant = variant.nearest();
    let unpack = || {
        // The browser fetches only the network of the game in hand.
        #[cfg(target_arch = "wasm32")]
        let file = &aleator_base::host::file(&format!("networks/{variant}.net"));
        #[cfg(not(target_arch = "wasm32"))]
        let file = aleator_networks::file(&variant.to_string()).unwrap_or_default();
        Arc::new(Network::from_bytes(file).expect("a built-in network is whole"))
    };
    variant.has_dice().then(|| UNPACKED[usize::from(variant.code())].get_or_init(unpack).clone())
}

/// The network that plays a game unless another is given.
pub struct UsualNetwork {
    pub network: Arc<Network>,
    /// The game that it has learned, if that is not the one which it is to play.
    pub lender: Option<Variant>,
}

/// A game's own network, built in or learned, or else that of the nearest built-in game.
pub fn network_for(variant: Variant) -> Result<Option<UsualNetwork>> {
    let lender = variant.as_built_in().is_none().then(|| variant.nearest());
    if lender.is_some()
        && let Some(network) = learned(variant)?
    {
        return Ok(Some(UsualNetwork { network, lender: None }));
    }
    Ok(built_in(variant).map(|network| UsualNetwork { network, lender }))
}

#[derive(Clone, Default)]
pub(super) struct Evaluation {
    pub handmade: bool,
    /// Stands in for the built-in network.
    loaded: Option<Arc<Network>>,
}

impl Evaluation {
    /// An empty path brings back the built-in networks.
    pub fn set_file(&mut self, path: &str) -> Result<()> {
        if !path.is_empty() {
            return self.load(Path::new(path));
        }
        self.loaded = None;
        Ok(())
    }

    pub fn load(&mut self, path: &Path) -> Result<()> {
        self.loaded = Some(Arc::new(Network::load(path)?));
        Ok(())
    }

    /// The game whose network is borrowed, if one is.
    pub fn lender(&self, variant: Variant) -> Option<Variant> {
        let is_usual = !self.handmade && self.loaded.is_none();
        is_usual.then(|| network_for(variant).ok()??.lender).flatten()
    }

    pub fn evaluator(&self, variant: Variant) -> Result<Evaluator> {
        let network = match &self.loaded {
            _ if self.handmade => None,
            None => network_for(variant)?.map(|usual| usual.network),
            Some(network) => network.check_variant(variant).map(|()| Some(network.clone()))?,
        };
        Ok(network.map_or(Evaluator::HandMade, Evaluator::with_network))
    }
}
