//! The page's files, which are part of the program.

macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("../../page/", $name))),)*]
    };
}

/// All but those that only the build with no server needs.
const FILES: &[(&str, &str)] = files![
    "app.js",
    "board/board.css",
    "board/cursor.js",
    "board/element.js",
    "board/motion.js",
    "board/overlay.js",
    "board/picture.js",
    "board/selection.js",
    "dom.js",
    "icon.svg",
    "index.html",
    "link/link.js",
    "link/server.js",
    "link/worker.js",
    "main.js",
    "parts/exercise.js",
    "parts/files.js",
    "parts/gallery.js",
    "parts/graph.js",
    "parts/kept.js",
    "parts/lines.js",
    "parts/notices.js",
    "parts/options.js",
    "parts/palette.js",
    "parts/stage.js",
    "parts/tree.js",
    "screens/editor.js",
    "screens/library.js",
    "screens/new-game.js",
    "screens/open-game.js",
    "screens/play.js",
    "screens/review.js",
    "screens/solve.js",
    "screens/train.js",
    "sitting.js",
    "styles/base.css",
    "styles/pages.css",
    "styles/stage.css",
    "words.js",
];

/// A file's media type and text.
pub(super) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let name = if name.is_empty() { "index.html" } else { name };
    let (_, text) = FILES.iter().find(|(it, _)| *it == name)?;
    let kind = match name.rsplit_once('.')?.1 {
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, text))
}
