//! Writing SVG elements.

use parlour_core::text::one_line;

use crate::layout::Rect;

pub(crate) const INK: &str = "#1d1d1d";
pub(crate) const FAINT: &str = "#5c5c5c";
pub(crate) const HIGHLIGHT: &str = "#d4482c";

pub(crate) type Point = (f32, f32);

/// Where a text's given point lies on it.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
}

/// SVG elements, and the size of the box that they fill from its top left corner.
#[derive(Default)]
pub(crate) struct Drawing {
    pub(crate) width: f32,
    pub(crate) height: f32,
    body: String,
}

impl Drawing {
    pub(crate) fn new(width: f32, height: f32) -> Drawing {
        Drawing { width, height, body: String::new() }
    }

    pub(crate) fn element(&mut self, name: &str, attributes: std::fmt::Arguments<'_>) {
        self.body += &format!("<{name} {attributes}/>\n");
    }

    /// Groups what `draw` draws, so that a page can style it by its class or move it by its place.
    pub(crate) fn group(&mut self, class: &str, place: &str, draw: impl FnOnce(&mut Drawing)) {
        self.body += &match place {
            "" => format!("<g class=\"{class}\">\n"),
            _ => format!("<g class=\"{class}\" data-place=\"{}\">\n", escaped(place)),
        };
        draw(self);
        self.body += "</g>\n";
    }

    pub(crate) fn rect(&mut self, Rect { x, y, width, height }: Rect, paint: &str) {
        self.element(
            "rect",
            format_args!(r#"x="{x}" y="{y}" width="{width}" height="{height}" {paint}"#),
        );
    }

    pub(crate) fn disc(&mut self, (x, y): Point, radius: f32, fill: &str, stroke: &str) {
        let paint = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="1.2""#);
        self.element("circle", format_args!(r#"cx="{x}" cy="{y}" r="{radius:.1}" {paint}"#));
    }

    /// Draws a path that is centred on the origin at another point.
    pub(crate) fn shape(
        &mut self,
        (x, y): Point,
        path: &str,
        fill: &str,
        stroke: &str,
        width: f32,
    ) {
        let paint = format!(r#"fill="{fill}" stroke="{stroke}" stroke-width="{width}""#);
        self.element(
            "path",
            format_args!(
                r#"transform="translate({x} {y})" d="{path}" {paint} stroke-linejoin="round""#
            ),
        );
    }

    /// Writes text whose capitals are centred on the height `y`.
    pub(crate) fn text(
        &mut self,
        (x, y): Point,
        size: f32,
        anchor: Anchor,
        fill: &str,
        text: &str,
    ) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
        };
        let baseline = y + size * 0.36;
        self.body += &format!(
            "<text x=\"{x:.1}\" y=\"{baseline:.1}\" font-size=\"{size}\" \
             text-anchor=\"{anchor}\" fill=\"{fill}\">{}</text>\n",
            escaped(text)
        );
    }

    /// Writes text in lines no longer than `width`, and returns the height below the last.
    pub(crate) fn paragraph(
        &mut self,
        (x, top): Point,
        width: f32,
        size: f32,
        fill: &str,
        text: &str,
    ) -> f32 {
        let leading = size * 1.35;
        let mut y = top;
        for line in wrapped(text, width, size) {
            self.text((x, y + leading / 2.0), size, Anchor::Start, fill, &line);
            y += leading;
        }
        y
    }

    pub(crate) fn in_bold(self) -> Drawing {
        let body = format!("<g font-weight=\"bold\">\n{}</g>\n", self.body);
        Drawing { body, ..self }
    }

    pub(crate) fn embed(&mut self, other: &Drawing, (x, y): Point, scale: f32) {
        let transform = format!("translate({x:.1} {y:.1}) scale({scale:.3})");
        self.body += &format!("<g transform=\"{transform}\">\n{}</g>\n", other.body);
    }

    pub(crate) fn into_document(self) -> String {
        let (width, height) = (self.width.ceil().max(1.0), self.height.ceil().max(1.0));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\">\n\
             <rect class=\"paper\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.body
        )
    }
}

/// Text on one line, fit for an element or an attribute of SVG or HTML.
pub(crate) fn escaped(text: &str) -> String {
    one_line(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// With no font to measure, a column is taken to be 0.58 of the font's size.
pub(crate) fn wrapped(text: &str, width: f32, size: f32) -> Vec<String> {
    let (text, columns) = (one_line(text), (width / (size * 0.58)) as usize);
    // A hyphen is part of a move, so no line breaks there.
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(&text, options).into_iter();
    lines.filter(|line| !line.is_empty()).map(String::from).collect()
}
