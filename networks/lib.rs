//! The built-in networks. They are a crate of their own so that no other has to be built with them.

/// The file of the network that is named after a game, such as `diced`.
pub fn file(name: &str) -> Option<&'static [u8]> {
    match name {
        "diced" => Some(include_bytes!("diced.net")),
        "onedie" => Some(include_bytes!("onedie.net")),
        "sixspells" => Some(include_bytes!("sixspells.net")),
        "threedice" => Some(include_bytes!("threedice.net")),
        "twodice" => Some(include_bytes!("twodice.net")),
        _ => None,
    }
}
