use parlour_diagram::*;

const NASTY: &str = "<script>&\"\u{1b}[2J\u{202E}";

fn board() -> Diagram {
    let stone = |column, row| (column == 1 && row == 1).then_some(Token::Stone(Colour::Black));
    Grid::new(Surface::Lines, 19, 19, |column, row| Cell::new(stone(column, row))).into()
}

#[test]
fn notes_and_titles_stay_text() {
    let diagram = board().with_note(NASTY);
    let mut sheet = Sheet::new(NASTY);
    sheet.add(diagram.clone(), NASTY, NASTY, NASTY);
    for svg in [diagram.to_svg(), sheet.to_svg(), sheet.to_html()] {
        assert!(svg.contains("&lt;script&gt;&amp;"));
        assert!(!svg.contains("<script") && !svg.contains(['\u{1b}', '\u{202E}']));
    }
    assert!(!diagram.to_text(Style::Unicode, false).contains(['\u{1b}', '\u{202E}']));
}

#[test]
fn colour_appears_only_when_asked_for() {
    for style in [Style::Plain, Style::Unicode, Style::Classic] {
        assert!(!board().to_text(style, false).contains('\u{1b}'));
    }
    assert!(board().to_text(Style::Unicode, true).contains('\u{1b}'));
    assert!(board().to_text(Style::Plain, false).is_ascii());
}

#[test]
fn cropping_keeps_the_corner_and_its_coordinates() {
    let text = board().cropped().to_text(Style::Plain, false);
    assert!(text.lines().count() < 10, "{text}");
    assert!(text.lines().any(|line| line.starts_with("18") && line.contains('X')), "{text}");
}

#[test]
fn empty_figures_are_drawn() {
    let grid = Grid::new(Surface::Lines, 0, 0, |_, _| Cell::new(None));
    for diagram in [Diagram::default(), grid.into(), Table::new(Vec::new()).into()] {
        let diagram = diagram.cropped();
        assert!(diagram.to_svg().ends_with("</svg>\n"));
        assert!(diagram.to_text(Style::Classic, false).lines().count() < 4);
    }
}
