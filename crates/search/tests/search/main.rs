//! Every search, against plain exhaustive search.

mod alpha_beta;
mod depth_first;
mod graph;
mod toys;
