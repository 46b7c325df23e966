//! Every search, against plain exhaustive search.

mod alpha_beta;
mod analysers;
mod budgets;
mod depth_first;
mod graph;
mod guided;
mod monte_carlo;
mod proof;
mod toys;
