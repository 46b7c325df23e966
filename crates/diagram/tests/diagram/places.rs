use parlour_diagram::*;

fn corner() -> Diagram {
    let stone = |column, row| (column == 1 && row == 17).then_some(Token::Stone(Colour::Black));
    let grid = Grid::new(Surface::Lines, 19, 19, |column, row| Cell::new(stone(column, row)));
    grid.with_column_names("ABCDEFGHJKLMNOPQRST").into()
}

fn cards() -> Diagram {
    let run = vec![Face::Down, Face::Up(10, Suit::Spades), Face::Up(9, Suit::Hearts)];
    let piles = vec![
        Pile::new(0, "1", Spread::Down, run),
        Pile::new(1, "2", Spread::Down, vec![Face::Up(11, Suit::Hearts)]),
        Pile::new(2, "3", Spread::Down, vec![]),
    ];
    Table::new(vec![piles]).into()
}

fn board(diagram: Diagram, moves: &[&str]) -> Board {
    let gesture = |mv: &&str| (mv.to_string(), Gesture::new(mv.split('-')));
    Board::new(diagram, moves.iter().map(gesture).collect())
}

#[test]
fn a_place_and_its_position_give_each_other() {
    for diagram in [corner(), corner().cropped()] {
        let layout = diagram.layout();
        for region in &layout.regions {
            let (x, y) = region.rect.centre();
            assert_eq!(layout.place_at(x, y), Some(&*region.place));
        }
        let (x, y) = layout.rect("B2").unwrap().centre();
        let stone = format!("data-place=\"B2\">\n<circle cx=\"{x}\" cy=\"{y}\"");
        assert!(diagram.to_svg().contains(&stone));
        assert_eq!(layout.place_at(-1.0, f32::NAN), None);
    }
}

#[test]
fn a_card_is_a_place_where_it_shows_and_a_back_is_its_pile() {
    let layout = cards().layout();
    let pile = layout.rect("1").unwrap();
    let at = |down| layout.place_at(pile.x + 5.0, pile.y + down);
    assert_eq!([at(2.0), at(20.0), at(60.0)], [Some("1"), Some("TS"), Some("9H")]);
    assert_eq!(layout.region("TS").unwrap().holds.as_deref(), Some("10 of spades"));
}

#[test]
fn a_cell_off_the_board_is_no_place() {
    let cell = |column, row| {
        if column + row == 0 { Cell::off_board() } else { Cell::new(None) }
    };
    let diagram = Diagram::from(Grid::new(Surface::Squares, 2, 2, cell));
    assert_eq!(diagram.layout().rect("a2"), None);
    assert_eq!(diagram.to_text(Style::Plain, false), "2     .\n1  .  .\n   a  b\n");
}

#[test]
fn marks_are_drawn_and_kept_inside_a_crop() {
    let marks = [Mark::new("k2", Symbol::Label("Z".into())), Mark::new("B2", Symbol::Triangle)];
    let diagram = corner().cropped().with_marks(&marks);
    assert_eq!(diagram, corner().with_marks(&marks).cropped());
    assert!(diagram.to_svg().contains(">Z<"));
    let text = diagram.to_text(Style::Plain, false);
    assert!(text.contains(" 2  . x . . . . . . . Z . .\n"), "{text}");
    assert!(text.ends_with("Marks: triangle at B2; \"Z\" at K2\n"), "{text}");
}

#[test]
fn a_diagram_comes_back_from_serde_unless_it_is_damaged() {
    for diagram in [corner().cropped(), cards()] {
        let text = ron::to_string(&diagram).unwrap();
        assert_eq!(ron::from_str(&text), Ok(diagram));
    }
    let damaged = ron::to_string(&corner()).unwrap().replace("width:19", "width:20");
    assert!(ron::from_str::<Diagram>(&damaged).is_err());
}

#[test]
fn touches_select_change_their_mind_and_move() {
    let mut board = board(corner(), &["A1-C3-E5", "A1-C3-A5", "D1-E2"]);
    assert_eq!(board.next_places(), ["A1", "D1"]);
    let mut touch =
        |places: &str| places.split(' ').map(|place| board.touch(place)).last().unwrap();
    assert_eq!(touch("A1 A1"), Touch::Cleared);
    assert_eq!(touch("A1 D1 E2"), Touch::Move("D1-E2".into()));
    assert_eq!(touch("A1 C3 A5"), Touch::Move("A1-C3-A5".into()));
    assert_eq!(touch("A1 E5"), Touch::Move("A1-C3-E5".into()));
    assert_eq!(touch("B2 B3"), Touch::Refused(vec!["B2".into(), "B3".into()]));
    assert_eq!(touch("T19"), Touch::Refused(vec!["T19".into()]));
}

#[test]
fn a_card_stands_for_its_pile_as_a_destination() {
    let mut board = board(cards(), &["TS-2"]);
    assert_eq!(
        [board.touch("TS"), board.touch("JH")],
        [Touch::Selected, Touch::Move("TS-2".into())]
    );
    board.touch("9H");
    assert_eq!(board.touch("JH"), Touch::Refused(vec!["9H".into(), "2".into()]));
}

#[test]
fn a_move_with_no_place_gets_a_button() {
    let mut board = Board::new(corner(), vec![("pass".into(), Gesture::button("pass"))]);
    let layout = board.diagram.layout();
    let (x, y) = layout.rect("pass").unwrap().centre();
    assert_eq!(board.touch(layout.place_at(x, y).unwrap()), Touch::Move("pass".into()));
}

#[test]
fn a_sheet_has_whole_pages_and_loses_no_word() {
    let mut sheet = Sheet::new("Homework").with_paper(Paper::Letter);
    let long: String = (0..3000).map(|number| format!("w{number}. ")).collect();
    for _ in 0..30 {
        sheet.add_solved(corner().cropped(), "Task", "Black to live", corner().cropped(), "C3");
    }
    sheet.add(corner(), "Whole board", "", &long);
    let html = sheet.to_html();
    assert!(html.contains("size:letter") && !html.contains("src=") && !html.contains("href="));
    assert!(long.split_whitespace().all(|word| html.contains(word)));
    let pages: Vec<_> = html.split("<section>").skip(1).collect();
    let answers = pages.iter().position(|page| page.contains("Answers")).unwrap();
    assert!(answers > 1 && !pages[answers].contains("Black to live"));
    let scales: std::collections::HashSet<_> =
        html.split("scale(").skip(1).map(|rest| &rest[..5]).collect();
    assert_eq!(scales.len(), 2, "the text's, and one for all diagrams: {scales:?}");
}
