//! The page's files, built into the binary.

macro_rules! files {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../page/src/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "analysis.js" "api.js" "arrows.js" "board.css" "board.js" "coach.js" "controls.js"
    "dialogs.css" "dice.css" "dice.js" "dom.js" "drawings.svg" "editor.js" "entry.js"
    "findings.js" "games.js" "gestures.js" "graph.js" "icon.svg" "index.html" "layout.css"
    "lines.js" "main.js" "modes.js" "movelist.js" "newgame.js" "notation.js" "notice.js"
    "panels.css" "pieces.js" "play.js" "review.js" "settings.js" "shelf.js" "storage.js"
    "table.js" "takeback.js" "task.js" "theme.css" "tray.js" "turns.js" "words.js"
];

/// The media type and the text of the file at a URL's path.
pub(super) fn find(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|file| file.0 == wanted)?;
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    Some((kind, text))
}
