//! A conversation with another program: showing it a position, and asking about that.

use std::time::Duration;

use parlour_core::{Budget, Game, Meter, RankedMove};

use super::error::GtpError;
use super::info::{self, DIALECTS};
use super::process::{Patience, Process};
use crate::engine::analyse::legal_after;
use crate::rules::{Colour, Go, Move, Rules, Scoring};

/// The hundredths of a second between two reports of an analysis.
const REPORT_INTERVAL: u32 = 5;

pub(super) struct Connection {
    pub(super) process: Process,
    commands: Vec<String>,
    /// What is on the program's board.
    position: Option<Go>,
}

impl Connection {
    pub(super) fn open(mut process: Process, patience: &Patience) -> Result<Connection, GtpError> {
        let listed = process.ask("list_commands", patience)?;
        let commands = listed.split_whitespace().map(str::to_owned).collect();
        Ok(Connection { process, commands, position: None })
    }

    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    /// The program's move, or `None` if it resigns.
    pub(super) fn choose(
        &mut self,
        game: &Go,
        time: Option<Duration>,
        patience: &Patience,
    ) -> Result<Option<Move>, GtpError> {
        self.show(game, patience)?;
        if let Some(time) = time.filter(|_| self.knows("time_settings")) {
            // The protocol counts in whole seconds.
            let seconds = time.as_secs_f64().ceil().max(1.0);
            self.process.ask(&format!("time_settings 0 {seconds} 1"), patience)?;
        }
        let answer =
            self.process.ask(&format!("genmove {}", game.to_move().initial()), patience)?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        let mv = answer.parse().map_err(|_| self.process.nonsense(&answer))?;
        game.check(mv).map_err(GtpError::Illegal)?;
        self.position = Some(game.after(mv));
        Ok(Some(mv))
    }

    /// Lets the program analyse until the budget is spent, with a visit as a node, and shows
    /// `report` its legal moves each time that it gives them. That is at least once.
    pub(super) fn analyse(
        &mut self,
        game: &Go,
        budget: &Budget,
        patience: &Patience,
        report: &mut dyn FnMut(Vec<RankedMove<Move>>),
    ) -> Result<(), GtpError> {
        let dialect = DIALECTS.into_iter().find(|(command, _)| self.knows(command));
        let (command, scale) = dialect.ok_or(GtpError::CannotAnalyse)?;
        self.show(game, patience)?;
        self.process.send(&format!("{command} {} {REPORT_INTERVAL}", game.to_move().initial()))?;
        let mut heard = Some(self.process.first_line(patience)?).filter(|line| !line.is_empty());
        let (mut meter, mut stalled, mut has_reported) =
            (Meter::new(budget), patience.start(), false);
        while stalled.poll() && (meter.poll() || !has_reported) {
            let Some(line) =
                heard.take().map_or_else(|| self.process.listen(), |line| Ok(Some(line)))?
            else {
                continue;
            };
            if line.is_empty() && has_reported {
                return Ok(());
            }
            let moves = info::read(&line, scale).ok_or_else(|| self.process.nonsense(&line))?;
            let more = visits(&moves).saturating_sub(meter.nodes());
            if more > 0 {
                meter.charge(more);
                stalled = patience.start();
            }
            report(legal(game, moves)?);
            has_reported = true;
        }
        if !has_reported {
            return Err(self.process.silent(patience));
        }
        // Any command ends an analysis, and is answered after it.
        self.process.send("protocol_version")?;
        self.process.read_to_end_of_reply(patience, |_| true)?;
        self.process.reply(patience).map(drop)
    }

    /// Brings the program's board to `game`: by the moves since, where they can be told, so that
    /// it keeps its history and its tree.
    fn show(&mut self, game: &Go, patience: &Patience) -> Result<(), GtpError> {
        let known = self.position.take();
        let commands = known.and_then(|known| plays_between(&known, game));
        for command in commands.unwrap_or_else(|| self.set_up(game)) {
            self.process.ask(&command, patience)?;
        }
        self.position = Some(game.clone());
        Ok(())
    }

    /// The commands that build `game` from nothing.
    fn set_up(&self, game: &Go) -> Vec<String> {
        let (size, rules, mover) = (game.size(), game.rules(), game.to_move());
        let mut stones = Colour::BOTH.map(|colour| game.stones(colour));
        let mut prisoners = game.state.prisoners.map(f64::from);
        // The protocol can state a ko or a pass only by playing it.
        let mut last = (game.passes() > 0).then_some(Move::Pass);
        if let Some(ko) = game.ko()
            && let Some(captor) = size.neighbours(ko).find(|&at| game.in_atari().contains(at))
        {
            stones[mover.index()].insert(ko);
            stones[mover.opponent().index()].remove(captor);
            prisoners[mover.opponent().index()] -= 1.0;
            last = Some(captor.into());
        }
        // It cannot state prisoners at all, so they go into the komi.
        let komi = match rules.scoring() {
            Scoring::Territory => rules.white_bonus() + prisoners[1] - prisoners[0],
            Scoring::Area => rules.white_bonus(),
        };
        let mut commands = vec![match (size.width(), size.height()) {
            (width, height) if width == height => format!("boardsize {width}"),
            (width, height) => format!("rectangular_boardsize {width} {height}"),
        }];
        commands.push("clear_board".to_owned());
        commands.extend(self.knows("kata-set-rules").then(|| katago_rules(rules)));
        commands.push(format!("komi {komi}"));
        // No part of a legal position captures another, so the stones may come in any order.
        let placed = Colour::BOTH.into_iter().flat_map(|colour| {
            stones[colour.index()].iter().map(move |point| format!(" {} {point}", colour.initial()))
        });
        match self.knows("set_position") {
            true => {
                commands.push(placed.fold("set_position".to_owned(), |all, stone| all + &stone))
            }
            false => commands.extend(placed.map(|stone| format!("play{stone}"))),
        }
        commands.extend(last.map(|mv| play(mover.opponent(), mv)));
        commands
    }
}

pub(super) fn visits(moves: &[RankedMove<Move>]) -> u64 {
    moves.iter().fold(0, |sum, it| sum.saturating_add(it.nodes))
}

/// The legal ones among some moves, each with as much of its line as is legal.
fn legal(game: &Go, mut moves: Vec<RankedMove<Move>>) -> Result<Vec<RankedMove<Move>>, GtpError> {
    let refusal = moves.iter().find_map(|it| game.check(it.mv).err());
    moves.retain(|it| game.check(it.mv).is_ok());
    if let Some(illegal) = refusal.filter(|_| moves.is_empty()) {
        return Err(GtpError::Illegal(illegal));
    }
    let cut = |it: RankedMove<Move>| {
        let line = legal_after(game, it.mv, it.line[1..].to_vec());
        it.followed_by(line)
    };
    Ok(moves.into_iter().map(cut).collect())
}

fn play(colour: Colour, mv: Move) -> String {
    format!("play {} {mv}", colour.initial())
}

/// The commands for up to two moves that lead from one position to another, if there are such.
fn plays_between(from: &Go, to: &Go) -> Option<Vec<String>> {
    let is_goal = |game: &Go| game.stones == to.stones && game.state == to.state;
    if is_goal(from) {
        return Some(Vec::new());
    }
    from.moves().into_iter().find_map(|first| {
        let (next, opening) = (from.after(first), play(from.to_move(), first));
        if is_goal(&next) {
            return Some(vec![opening]);
        }
        let new_stones = to.stones(next.to_move()) - next.stones(next.to_move());
        let second = new_stones.first().map_or(Move::Pass, Move::Place);
        let arrives = next.check(second).is_ok() && is_goal(&next.after(second));
        arrives.then(|| vec![opening, play(next.to_move(), second)])
    })
}

/// Any compensation for a handicap is in the komi.
fn katago_rules(rules: Rules) -> String {
    let [ko, scoring] = [format!("{:?}", rules.ko()), format!("{:?}", rules.scoring())]
        .map(|name| name.to_uppercase());
    let tax = if rules.counts_seki_eyes() { "NONE" } else { "SEKI" };
    let suicide = rules.allows_suicide();
    format!(
        r#"kata-set-rules {{"ko":"{ko}","scoring":"{scoring}","tax":"{tax}","suicide":{suicide},"hasButton":false,"whiteHandicapBonus":"0","friendlyPassOk":true}}"#
    )
}
