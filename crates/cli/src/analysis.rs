//! Ranking moves and reviewing a game, for the commands and the prompt alike.

use parlour::any::{AnyAnalyser, AnyGame, AnySession};
use parlour::review::{Judgement, Report, Reviewer};
use parlour::{Budget, Query, RankedMove, Ranking, Result, Verdict, phrases};

use crate::output::Output;
use crate::{progress, words};

/// A longer line is cut to this many moves for a person, so that it fits beside its move.
const MOVES_SHOWN: usize = 8;

/// Tells a person that the search knows what they could not.
pub(crate) fn admit_peeking(out: Output, game: &dyn AnyGame) -> Result<()> {
    match game.hides() {
        true => out.say("This sees every card, the hidden ones too."),
        false => Ok(()),
    }
}

/// Ranks the best moves, with the best so far beside a spinner.
pub(crate) fn rank(
    analyser: &mut dyn AnyAnalyser,
    session: &dyn AnySession,
    top: usize,
    budget: &Budget,
) -> Result<Ranking<String>> {
    let spinner = progress::spinner("analysing");
    analyser.analyse(session, &Query::top(top), budget, &mut |so_far| {
        if let Some(best) = so_far.best() {
            let shown = words::line(session, &best.line[..1]).concat();
            spinner.set_message(format!("analysing: {shown} {}", outlook(best)));
        }
    })
}

/// Judges every move, under a bar.
pub(crate) fn review(
    analyser: Box<dyn AnyAnalyser>,
    session: &dyn AnySession,
    budget: &Budget,
) -> Result<Report> {
    let reviewer = Reviewer::new(session, analyser);
    let bar = progress::counter(Some(reviewer.remaining() as u64), "moves");
    reviewer.finish(budget, &mut || bar.inc(1))
}

/// A row for each move: the move, how it stands, and the play that follows.
pub(crate) fn ranking_text(ranking: &Ranking<String>, session: &dyn AnySession) -> String {
    let row = |ranked: &RankedMove<String>| {
        let cut = &ranked.line[..ranked.line.len().min(MOVES_SHOWN)];
        let (mv, mut after) = (words::line(session, &cut[..1]).concat(), session.fork());
        let rest = after.play(&ranked.mv).and_then(|_| after.show_line(&cut[1..]));
        let mut line = rest.unwrap_or_else(|_| cut[1..].to_vec());
        line.extend((cut.len() < ranked.line.len()).then(|| "...".to_owned()));
        (mv, format!("{:>4}  {}", outlook(ranked), line.join(" ")))
    };
    let rows: Vec<_> = ranking.moves.iter().map(row).collect();
    let mut lines = vec![phrases::status(session)];
    lines.extend((!rows.is_empty()).then(|| words::glossary(&rows)));
    lines.extend(words::facts(&ranking.facts));
    lines.join("\n")
}

fn outlook(ranked: &RankedMove<String>) -> String {
    match ranked.verdict {
        Verdict::Unknown => format!("{:.0}%", (100.0 * ranked.chance).clamp(1.0, 99.0)),
        proved => proved.to_string(),
    }
}

/// The marked moves, and then how each side played.
pub(crate) fn review_text(report: &Report, session: &dyn AnySession) -> Result<String> {
    if report.moves.is_empty() {
        return Ok("No move was judged.".to_owned());
    }
    let mut cursor = session.fork();
    let mut lines = Vec::new();
    for judged in &report.moves {
        lines.extend(criticism(judged, &mut *cursor)?);
    }
    for summary in report.summaries() {
        lines.push(words::prose(&match phrases::is_solitaire(session) {
            true => format!("{summary}."),
            false => format!("{}: {summary}.", words::capitalised(summary.side)),
        }));
    }
    let proved = report.moves.iter().filter(|judged| judged.proved).count();
    lines.push(match report.moves.len() - proved {
        0 => "Every judgement is proved.".to_owned(),
        estimated => format!("Judged by proof: {proved}. Judged by estimate: {estimated}."),
    });
    Ok(lines.join("\n"))
}

fn criticism(judged: &Judgement, cursor: &mut dyn AnySession) -> Result<Option<String>> {
    let (Some(mark), Some(remark)) = (judged.mark, judged.remark()) else {
        return Ok(None);
    };
    cursor.go_to(judged.parent)?;
    let (number, sign) = (cursor.move_number(judged.ply - 1), mark.strength());
    let (played, best) = (cursor.show_move(&judged.mv)?, cursor.show_move(&judged.best)?);
    let text = format!("{number} {played}{sign} {remark} {best} was better.");
    Ok(Some(words::prose(&text)))
}
