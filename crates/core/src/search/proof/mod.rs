//! Exact values and distances.
//!
//! The prover asks two questions depth-first: can the side to move force a win, and can it stop one?
//! For a distance it asks again with a limit on the winner's moves.
//!
//! | Rule | Spares |
//! | --- | --- |
//! | A chain of fours (VCF) wins, and only a few cells can stop it | Most of the other side's moves |
//! | If each open line holds its own pair of free cells, the attacker cannot win | The rest of a drawn game |
//! | One reply and its pairing refute every attack on a cell that the pairing can do without | Most of the attacker's moves |
//! | The table's key is the position, less the cells that no longer matter | Transpositions, and mirror images |
//! | A second search tries only moves that threaten a chain (VCT) | The width of a large board |
//!
//! Under a variant a mark can hurt its owner, so proofs take longer. Forced blocks, chains and a table
//! of whole positions remain. Pairings hold under exactly k, and under renju against black only, which
//! may be forbidden to answer.

mod goal;
mod line;
mod pairing;
#[cfg(test)]
mod pairing_tests;
mod prover;
mod table;
mod value;

pub use prover::Prover;
pub use table::{PROOF_MEMORY, ProofTable};
pub use value::{FIRST_BUDGET, Proof, SMALL_BOARD};
