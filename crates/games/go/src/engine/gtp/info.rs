//! The lines that answer `lz-analyze` and `kata-analyze`: for each move,
//! `info move E4 visits 1178 winrate 4802 order 0 pv E4 E3`.

use parlour_core::{RankedMove, Ranking};

use crate::rules::Move;

/// Each command with the win rate that means a sure win, the more precise first.
pub(super) const DIALECTS: [(&str, f64); 2] = [("kata-analyze", 1.0), ("lz-analyze", LEELA_SCALE)];

const LEELA_SCALE: f64 = 10_000.0;

/// A ranking as `lz-analyze` gives it.
pub(super) fn write(ranking: &Ranking<Move>) -> String {
    let info = |(order, it): (usize, &RankedMove<Move>)| {
        let (winrate, line) =
            ((it.chance * LEELA_SCALE).round(), it.line.iter().map(Move::to_string));
        let line = line.collect::<Vec<_>>().join(" ");
        // Boards hide a move with no visits, and divide by the best move's.
        format!(
            "info move {} visits {} winrate {winrate} order {order} pv {line}",
            it.mv,
            it.nodes.max(1)
        )
    };
    ranking.moves.iter().enumerate().map(info).collect::<Vec<_>>().join(" ")
}

/// The moves of a line in the program's own order, or `None` if it is no such line. They need not
/// be legal.
pub(super) fn read(line: &str, scale: f64) -> Option<Vec<RankedMove<Move>>> {
    let words: Vec<_> = line.split_whitespace().collect();
    let entries = words.strip_prefix(&["info"])?.split(|&word| word == "info");
    let mut moves = entries.map(|entry| read_entry(entry, scale)).collect::<Option<Vec<_>>>()?;
    moves.sort_by_key(|&(order, _)| order);
    Some(moves.into_iter().map(|(_, ranked)| ranked).collect())
}

fn read_entry(words: &[&str], scale: f64) -> Option<(u32, RankedMove<Move>)> {
    let after = |key| words.iter().skip_while(move |&&word| word != key).skip(1);
    let chance = after("winrate").next()?.parse::<f64>().ok()? / scale;
    let order = after("order").next().map_or(Some(0), |word| word.parse().ok())?;
    let ranked = RankedMove::estimated(after("move").next()?.parse().ok()?, chance)
        .followed_by(after("pv").skip(1).map_while(|word| word.parse().ok()))
        .with_nodes(after("visits").next()?.parse().ok()?);
    (0.0..=1.0).contains(&chance).then_some((order, ranked))
}
