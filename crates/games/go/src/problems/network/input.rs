//! What the network is given.

use std::ops::Range;

use super::layout::STAGES;

/// A position as a graph of units: the chains, then the pass, then the points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// 0 if the defender is to move, and 1 if the attacker is.
    pub mover: usize,
    /// Facts about the whole position.
    pub whole: [u16; 4],
    /// The number of chains, which is also the unit of the pass.
    pub chains: usize,
    /// The facts of all units, end to end.
    pub facts: Vec<u16>,
    /// The units that each touches, end to end.
    pub links: Vec<u16>,
    /// Where each unit's facts and links begin, and where the last one's end.
    pub bounds: Vec<[u16; 2]>,
}

impl Input {
    pub(crate) fn clear(&mut self) {
        self.facts.clear();
        self.links.clear();
        self.bounds.clear();
        self.end_unit();
    }

    #[inline(always)]
    pub(crate) fn add_fact(&mut self, fact: usize) {
        self.facts.push(fact as u16);
    }

    /// Makes a unit of the facts and links added since the last.
    #[inline(always)]
    pub(crate) fn end_unit(&mut self) {
        self.bounds.push([self.facts.len() as u16, self.links.len() as u16]);
    }

    /// The number of units.
    pub fn units(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The facts of a unit.
    #[inline(always)]
    pub fn facts_of(&self, unit: usize) -> &[u16] {
        &self.facts[self.bounds[unit][0].into()..self.bounds[unit + 1][0].into()]
    }

    /// The units that a unit touches.
    #[inline(always)]
    pub fn links_of(&self, unit: usize) -> &[u16] {
        &self.links[self.bounds[unit][1].into()..self.bounds[unit + 1][1].into()]
    }

    /// The units that a stage works on.
    pub fn span(&self, stage: usize) -> Range<usize> {
        match stage % 2 {
            _ if stage == STAGES - 1 => self.chains..self.chains + 1,
            0 => 0..self.chains,
            _ => self.chains..self.units(),
        }
    }
}
