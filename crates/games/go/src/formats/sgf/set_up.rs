//! The position that a node sets up, and whose turn it is there.

use parlour_core::{Error, Result};

use super::header::Header;
use super::lexer::{Lexer, Token};
use super::node::Node;
use crate::rules::{Colour, Go, PointSet, Setup};

/// What a node does to the position, before any move that it has.
pub(super) enum Effect {
    Nothing,
    Position(Box<Go>),
    /// Its stones cannot stand as they are, and the next node may mend that.
    Waiting,
}

#[derive(Default)]
pub(super) struct SetUps {
    waiting: Option<Box<Setup>>,
    /// Where the last look ahead stopped, and the colour of the move there.
    ahead: (usize, Option<Colour>),
}

impl SetUps {
    #[inline]
    pub(super) fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub(super) fn abandon(&mut self) {
        self.waiting = None;
    }

    /// The effect on `game` of `node`, after which the lexer has given `next`. Before the first
    /// move, `opening` has the header, and tells whether the node is the root.
    #[cold]
    pub(super) fn enter(
        &mut self,
        game: &Go,
        node: &Node<'_>,
        next: &Token<'_>,
        lexer: &Lexer<'_>,
        opening: Option<(&Header, bool)>,
    ) -> Result<Effect> {
        let (extras, is_root) =
            (node.extras.as_deref(), opening.is_some_and(|(_, is_root)| is_root));
        let unchanged = game.to_setup().with_ko(None).with_passes(0);
        let mut setup = self.waiting.take().map_or(unchanged, |waiting| *waiting);
        setup = extras.map_or(Ok(setup), |extras| extras.applied_to(setup))?;

        let mover = node.mv.map(|(colour, _)| colour).or_else(|| match next {
            Token::Close => None,
            _ => self.next_mover(lexer, is_root),
        });
        let handicap = opening.map_or(0, |(header, _)| header.handicap());
        let [black, white] = setup.stones;
        let follows_handicap = handicap > 1 && black.len() == handicap && white.is_empty();
        let turn = (mover.or(extras.and_then(|extras| extras.turn)))
            .or(opening.and_then(|(header, _)| header.turn))
            .or(follows_handicap.then_some(Colour::White));
        setup = setup.with_turn(turn.unwrap_or(setup.state.to_move));
        // Old servers state a handicap and leave its stones to be understood.
        let lacks_stones = opening.is_some_and(|(header, _)| !header.has_stones)
            && setup.stones == [PointSet::new(); 2];
        if is_root && lacks_stones && turn == Some(Colour::White) {
            setup = setup.with_handicap(handicap).unwrap_or(setup);
        }

        // A set-up that changes nothing must not lift a ko or forget a pass.
        let has_state = extras.is_some_and(|extras| extras.private.get("state").is_some());
        let resumes = node.mv.is_some() && game.state.is_over();
        if setup == unchanged && !is_root && !has_state && !resumes {
            return Ok(Effect::Nothing);
        }
        match setup.build() {
            Ok(position) => Ok(Effect::Position(Box::new(position))),
            Err(_) if node.mv.is_none() && matches!(next, Token::Node) => {
                self.waiting = Some(Box::new(setup));
                Ok(Effect::Waiting)
            }
            Err(invalid) => Err(Error::new(invalid)),
        }
    }

    /// The colour of the next move in this line or, from the root, in any.
    fn next_mover(&mut self, lexer: &Lexer<'_>, is_root: bool) -> Option<Colour> {
        if lexer.at <= self.ahead.0 {
            return self.ahead.1;
        }
        let (mut ahead, mut mover, mut left_line) = (lexer.clone(), None, false);
        while mover.is_none()
            && let Ok(Some(token)) = ahead.next()
        {
            match token {
                Token::Property(property) => mover = property.mover(),
                Token::Close if is_root => left_line = true,
                Token::Close => break,
                _ => {}
            }
        }
        if !left_line {
            self.ahead = (ahead.at - 1, mover);
        }
        mover
    }
}
