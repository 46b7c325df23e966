//! A puzzle's words, written from what its solution shows.
//!
//! Counts are spelt out and squares appear only in moves, so that the words stay true when the
//! board is turned round.

use crate::Move;
use crate::engine::themes::{Device, Motif, Study};
use crate::rules::board::Board;

/// Why a solution works: a sentence for each device in the order of play, and how the game ends
/// if it does.
pub(crate) fn explain(study: &Study) -> String {
    let mut motifs = study.motifs.clone();
    motifs.retain(|motif| motif.device != Device::KingSacrifice);
    // The account of a run comes before its details.
    motifs.sort_by_key(|motif| (motif.run.0, motif.device < Device::TwoForOne, motif.ply));
    let mut sentences = Vec::from_iter(motifs.iter().map(|motif| sentence(study, motif)));
    let end = study.end();
    if end.own.pieces == 0 {
        sentences.push(format!("{} has nothing left.", end.side));
    }
    sentences.join(" ")
}

fn sentence(study: &Study, motif: &Motif) -> String {
    let (own, enemy) = (study.learner, study.learner.opponent());
    let (mv, earlier) = (study.moves[motif.ply], study.moves[motif.ply.saturating_sub(1)]);
    let [given, taken] = study.account(motif.run);
    match motif.device {
        Device::InAndOut => format!(
            "Crowning ends {earlier}, so {own} has time for {mv} before the new king jumps out."
        ),
        Device::Rebound => format!("The piece that takes back with {earlier} falls to {mv}."),
        Device::Slip => format!("{mv} slips away from behind a piece, and so offers it."),
        Device::Sacrifice if taken == 0 => format!("{mv} gives up {}.", pieces(given)),
        Device::TwoForOne
        | Device::ThreeForOne
        | Device::ThreeForTwo
        | Device::Stroke
        | Device::Exchange
        | Device::Sacrifice => {
            format!("With {mv} {own} gives {} and takes {}.", pieces(given), spelt(taken))
        }
        Device::KingSacrifice => format!("{mv} gives up a king."),
        Device::Breeches => {
            format!("{mv} puts the king between two pieces, and {enemy} cannot save both.")
        }
        Device::Fork => format!("{mv} attacks two pieces at once, and {enemy} cannot save both."),
        Device::Squeeze => {
            format!("After {mv} a piece is attacked, and every reply leaves {own} a jump.")
        }
        Device::SingleCorner => {
            format!("After {mv} a king is shut in the single corner, and {enemy} has no safe step.")
        }
        Device::TheMove => {
            format!("After {mv} {own} has the move: every step of {enemy}'s walks into a jump.")
        }
        Device::Block => format!("After {mv} {enemy} is blocked, and has lost."),
    }
}

/// What is left when the side to move loses in this many plies.
pub(crate) fn won_ending(end: &Board, plies: u32) -> String {
    let winner = end.side.opponent();
    let [ahead, behind] = [end.enemy, end.own].map(|army| spelt(army.pieces.count_ones()));
    match plies / 2 {
        1 => format!("{winner} wins with the next move."),
        moves @ ..=10 => format!(
            "With {ahead} against {behind}, {winner} wins within {} more moves.",
            spelt(moves)
        ),
        _ => format!("With {ahead} against {behind}, {winner} has a won ending."),
    }
}

/// Why a move fails, given the `reply` that escapes every shot and the position `reached`.
pub(crate) fn refutation(reply: Move, reached: &Board) -> String {
    if reply.is_jump() && !reached.can_jump() {
        format!(
            "{reply} takes {}, and {} has no jump in return.",
            pieces(reply.jumps()),
            reached.side
        )
    } else {
        format!("After {reply} the shot is gone.")
    }
}

/// The main theme, or else the forces.
pub(crate) fn title(study: &Study) -> String {
    let [own, enemy] =
        [study.boards[0].own, study.boards[0].enemy].map(|army| spelt(army.pieces.count_ones()));
    let main = study.motifs.first().map(|motif| motif.device.name().replace('-', " "));
    let words = main.unwrap_or_else(|| format!("{own} against {enemy}"));
    words[..1].to_uppercase() + &words[1..]
}

fn pieces(count: u32) -> String {
    format!("{} piece{}", spelt(count), if count == 1 { "" } else { "s" })
}

fn spelt(count: u32) -> &'static str {
    let words = [
        "none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    words.get(count as usize).copied().unwrap_or("many")
}
