//! Worksheets: numbered diagrams at one scale, with their answers apart.

mod panel;
mod paper;

use crate::figure::{Diagram, Figure};
use crate::svg::drawing::{Anchor, Drawing, FAINT, INK, escaped};
use panel::{Columns, Panel};
pub use paper::Paper;

const MARGIN: f32 = 48.0;
const ROW_GAP: f32 = 20.0;
const TITLE_SIZE: f32 = 20.0;
const LONGEST_TITLE: usize = 160;

/// The smallest scales at which a board and a card can be read in print.
const LEAST_FOR_BOARDS: f32 = 0.42;
const LEAST_FOR_CARDS: f32 = 0.6;

const STYLE: &str = "body{margin:0}section{break-after:page}section:last-child{break-after:auto}\
svg{display:block;margin:auto}\
@media screen{body{background:#888}svg{margin:16px auto;max-width:100%;height:auto}}";

/// Numbered diagrams to print, and their answers.
///
/// ```
/// use parlour_diagram::{Diagram, Paper, Sheet};
///
/// let mut sheet = Sheet::new("Homework").with_paper(Paper::Letter);
/// sheet.add(Diagram::default(), "Warm-up", "Black to play", "C3");
/// assert_eq!(sheet.to_html().matches("<section").count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    paper: Paper,
    tasks: Vec<Panel>,
    answers: Vec<Panel>,
}

impl Sheet {
    /// An empty sheet of A4.
    pub fn new(title: impl Into<String>) -> Sheet {
        Sheet {
            title: title.into(),
            paper: Paper::default(),
            tasks: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// This sheet on other paper.
    #[must_use]
    pub fn with_paper(self, paper: Paper) -> Sheet {
        Sheet { paper, ..self }
    }

    /// Adds a diagram, with its answer in words. Any of the texts may be empty.
    pub fn add(&mut self, diagram: Diagram, title: &str, caption: &str, answer: &str) {
        self.add_solved(diagram, title, caption, Diagram::default(), answer);
    }

    /// Adds a diagram whose answer has a diagram too.
    pub fn add_solved(
        &mut self,
        diagram: Diagram,
        title: &str,
        caption: &str,
        solved: Diagram,
        answer: &str,
    ) {
        let heading = format!("{}. {title}", self.tasks.len() + 1);
        if solved != Diagram::default() || !answer.is_empty() {
            self.answers.push(Panel::new(&heading, solved, answer));
        }
        self.tasks.push(Panel::new(&heading, diagram, caption));
    }

    /// Draws one SVG document, as wide as the paper and as long as it needs. The answers lie
    /// below a line to cut along.
    pub fn to_svg(&self) -> String {
        let (width, _) = self.paper.size();
        let mut strip = Drawing::new(width, MARGIN);
        for (index, (title, panels)) in self.parts().enumerate() {
            if index > 0 {
                let cut = format!(r#"d="M0 {:.0}H{width}" stroke="{FAINT}""#, strip.height);
                strip.element("path", format_args!(r#"{cut} stroke-dasharray="8 6""#));
                strip.height += MARGIN / 2.0;
            }
            let heading = self.heading(&title);
            for row in [heading].iter().chain(&self.columns().rows(panels, f32::INFINITY)) {
                stack(&mut strip, row);
            }
        }
        strip.height += MARGIN - ROW_GAP;
        strip.into_document()
    }

    /// Draws an HTML document of whole pages, which prints as it looks and loads nothing. The
    /// answers start on a page of their own.
    pub fn to_html(&self) -> String {
        let pages = self.pages();
        let count = pages.len();
        let section = |(index, mut page): (usize, Drawing)| {
            let (width, height) = self.paper.size();
            let at = (width / 2.0, height - MARGIN * 0.75);
            page.text(at, 10.0, Anchor::Middle, FAINT, &format!("{} of {count}", index + 1));
            page.height = height;
            format!("<section>\n{}</section>\n", page.into_document())
        };
        let title = if self.title.is_empty() { "Puzzles" } else { &self.title };
        format!(
            "<!DOCTYPE html>\n<html>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n\
             <style>@page{{size:{};margin:0}}{STYLE}</style>\n<body>\n{}</body>\n</html>\n",
            escaped(title),
            self.paper,
            pages.into_iter().enumerate().map(section).collect::<String>()
        )
    }

    fn parts(&self) -> impl Iterator<Item = (String, &[Panel])> {
        let answers = match self.title.as_str() {
            "" => "Answers".to_owned(),
            title => format!("Answers: {title}"),
        };
        let answers = (!self.answers.is_empty()).then_some((answers, &self.answers[..]));
        [(self.title.clone(), &self.tasks[..])].into_iter().chain(answers)
    }

    fn pages(&self) -> Vec<Drawing> {
        let (width, height) = self.paper.size();
        let bottom = height - MARGIN;
        let mut pages = Vec::new();
        for (title, panels) in self.parts() {
            let mut page = Drawing::new(width, MARGIN);
            stack(&mut page, &self.heading(&title));
            for row in self.columns().rows(panels, bottom - page.height) {
                if page.height + row.height > bottom {
                    pages.push(std::mem::replace(&mut page, Drawing::new(width, MARGIN)));
                }
                stack(&mut page, &row);
            }
            pages.push(page);
        }
        pages
    }

    fn heading(&self, title: &str) -> Drawing {
        let title: String = title.chars().take(LONGEST_TITLE).collect();
        let mut heading = Drawing::new(self.paper.size().0 - 2.0 * MARGIN, 0.0);
        heading.height = heading.paragraph((0.0, 0.0), heading.width, TITLE_SIZE, INK, &title);
        heading
    }

    /// Three columns if most diagrams can be read so, or else two. A wider diagram takes several.
    fn columns(&self) -> Columns {
        let (width, height) = self.paper.size();
        let (width, height) = (width - 2.0 * MARGIN, 0.7 * height);
        let layouts: Vec<_> =
            self.tasks.iter().chain(&self.answers).filter_map(Panel::size).collect();
        let mut widths: Vec<_> = layouts.iter().map(|&(width, _)| width).collect();
        widths.sort_by(f32::total_cmp);
        let usual = widths.get(widths.len() * 4 / 5).copied().unwrap_or(1.0);
        let fits_page = layouts.iter().map(|&(across, down)| (width / across).min(height / down));
        let most = fits_page.fold(0.9, f32::min);

        let is_table = |panel: &Panel| matches!(panel.diagram.figure, Some(Figure::Table(_)));
        let least =
            if self.tasks.iter().all(is_table) { LEAST_FOR_CARDS } else { LEAST_FOR_BOARDS };
        let fitted = |count| {
            let columns = Columns::new(width, count);
            (columns, columns.width_of(1) / usual)
        };
        let (columns, scale) =
            Some(fitted(3)).filter(|&(_, scale)| scale >= least).unwrap_or(fitted(2));
        columns.with_scale(scale.min(most))
    }
}

/// Puts a row under what the page holds so far.
fn stack(page: &mut Drawing, row: &Drawing) {
    if row.height > 0.0 {
        page.embed(row, (MARGIN, page.height), 1.0);
        page.height += row.height + ROW_GAP;
    }
}
