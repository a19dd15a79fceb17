//! The networks that `aleator playtest` has learned, which are found by their games' rules.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex};

use aleator_base::{Error, ErrorKind, Result, lock};
use aleator_rules::Variant;

use crate::eval::network::Network;
use crate::tablebase::Tablebases;

/// Where a game's learned network is kept, if the user has a cache folder.
pub fn learned_path(variant: Variant) -> Option<PathBuf> {
    static FOLDER: LazyLock<Option<PathBuf>> =
        LazyLock::new(|| Some(Tablebases::default().folder()?.join("games")));
    Some(FOLDER.as_ref()?.join(format!("{:016x}.net", variant.identity())))
}

/// A game's learned network. It is read once, and again only if its file is replaced.
pub(super) fn learned(variant: Variant) -> Result<Option<Arc<Network>>> {
    type Dated = (Option<std::time::SystemTime>, Arc<Network>);
    static READ: LazyLock<Mutex<HashMap<u64, Dated>>> = LazyLock::new(Mutex::default);
    let Some(path) = learned_path(variant) else { return Ok(None) };
    let Ok(date) = path.metadata().map(|file| file.modified().ok()) else { return Ok(None) };
    let mut read = lock(&READ);
    if let Some((_, network)) = read.get(&variant.identity()).filter(|known| known.0 == date) {
        return Ok(Some(network.clone()));
    }
    let cure = "delete it, and `aleator playtest` learns the game again";
    let refusal = |error| Error::new(ErrorKind::Network, format!("{error}; {cure}"));
    let network = Arc::new(Network::load_for(&path, variant).map_err(refusal)?);
    read.insert(variant.identity(), (date, network.clone()));
    Ok(Some(network))
}
