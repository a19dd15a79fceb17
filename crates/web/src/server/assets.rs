//! The page's files.

use aleator_record::diagram::DRAWINGS;

/// Gives the file at a path within `page/src`. Only the program can embed those.
pub type Page = fn(&str) -> Option<&'static [u8]>;

/// The media type and the bytes of the file at a URL's path.
pub(super) fn find(page: Page, path: &str) -> Option<(&'static str, &'static [u8])> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, if name == "pieces.svg" { DRAWINGS.as_bytes() } else { page(name)? }))
}
