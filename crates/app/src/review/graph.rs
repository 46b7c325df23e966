//! A review's chances as a picture.

use super::judgement::Grade;
use super::report::Report;

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 240.0;
const LEFT: f64 = 48.0;
const RIGHT: f64 = WIDTH - 16.0;
const TOP: f64 = 36.0;
const BOTTOM: f64 = HEIGHT - 28.0;
const MOST_TICKS: usize = 12;

/// Each grade has a size as well as a colour, for those who can't tell the colours apart.
const DOTS: [(Grade, &str, f64); 3] = [
    (Grade::Inaccuracy, "#3d8fd1", 3.0),
    (Grade::Mistake, "#e69f00", 4.5),
    (Grade::Blunder, "#d43d3d", 6.0),
];

impl Report {
    /// Draws the first side's [chances](Report::chances) through the game as an SVG document, with
    /// a dot on each marked move.
    pub fn to_svg(&self) -> String {
        let chances = self.chances();
        let last = chances.last().map_or(1, |&(ply, _)| ply.max(1));
        let x = |ply: usize| LEFT + (RIGHT - LEFT) * ply as f64 / last as f64;
        let y = |chance: f64| BOTTOM - (BOTTOM - TOP) * chance;
        let mut parts = vec![text(LEFT, 22.0, "start", &self.heading())];
        for chance in [0.0, 0.5, 1.0] {
            parts.push(format!(r##"<path d="M{LEFT} {}H{RIGHT}" stroke="#ccc"/>"##, y(chance)));
            parts.push(text(LEFT - 8.0, y(chance) + 4.0, "end", &format!("{}%", 100.0 * chance)));
        }
        for ply in (0..=last).step_by(tick_spacing(last)) {
            parts.push(text(x(ply), BOTTOM + 20.0, "middle", &ply.to_string()));
        }
        if let Some(&(first, _)) = chances.first() {
            let point = |&(ply, chance): &(usize, f64)| format!("{:.1},{:.1} ", x(ply), y(chance));
            let points: String = chances.iter().map(point).collect();
            let base = format!("{RIGHT},{BOTTOM} {:.1},{BOTTOM}", x(first));
            parts
                .push(format!(r##"<polygon points="{points}{base}" fill="#333" opacity=".12"/>"##));
            let stroke = r##"fill="none" stroke="#333" stroke-width="2" stroke-linejoin="round""##;
            parts.push(format!(r#"<polyline points="{points}" {stroke}/>"#));
        }
        for ((grade, colour, radius), place) in DOTS.into_iter().zip([270.0, 170.0, 76.0]) {
            let dot = |x: f64, y: f64| {
                format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#)
            };
            parts.push(dot(RIGHT - place, 18.0));
            parts.push(text(RIGHT - place + 12.0, 22.0, "start", &grade.to_string()));
            let points = self.moves.iter().zip(chances.iter().skip(1));
            let marked = points.filter(|(judged, _)| judged.mark == Some(grade));
            parts.extend(marked.map(|(_, &(ply, chance))| dot(x(ply), y(chance))));
        }
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" \
             width=\"{WIDTH}\" height=\"{HEIGHT}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
            parts.join("\n")
        )
    }

    fn heading(&self) -> String {
        match self.sides[..] {
            [first, _] => format!("The chance for {first}, after each move"),
            _ => "The chance of winning, after each move".to_owned(),
        }
    }
}

/// The least of 1, 2, 5, 10, 20, … that gives few enough ticks.
fn tick_spacing(last: usize) -> usize {
    let mut spacings = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    spacings.find(|spacing| last / spacing <= MOST_TICKS).unwrap_or(last)
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!(r##"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="#555">{words}</text>"##)
}
