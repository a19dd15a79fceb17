//! Keeping other sites out. Loopback alone does not: any page in the user's browser can send to it.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};

/// On every response. The page may load and call nothing but this server, runs no inline script,
/// and cannot be framed or embedded elsewhere.
pub(super) const RESPONSE_HEADERS: [(HeaderName, HeaderValue); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(
            "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
        ),
    ),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
    (
        HeaderName::from_static("cross-origin-resource-policy"),
        HeaderValue::from_static("same-origin"),
    ),
    // Another release may answer at the same address tomorrow.
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
];

/// Why a request is refused, if it is. A foreign `Host` is a site whose name was made to point
/// here; a foreign `Origin` is another page calling.
pub(super) fn objection(headers: &HeaderMap) -> Option<&'static str> {
    let mut hosts = headers.get_all(header::HOST).iter().map(|host| host.to_str().unwrap_or(""));
    let host = match (hosts.next(), hosts.next()) {
        (Some(host), None) if is_local(host) => host,
        _ => return Some("the Host must be 127.0.0.1 or localhost"),
    };
    let own = format!("http://{host}");
    let is_foreign = |origin: &HeaderValue| !origin.as_bytes().eq_ignore_ascii_case(own.as_bytes());
    let mut origins = headers.get_all(header::ORIGIN).iter();
    origins.any(is_foreign).then_some("the Origin must be the board's own page")
}

/// Any port will do, since an SSH tunnel may have changed it.
fn is_local(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}
