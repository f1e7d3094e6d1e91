//! Steps that name no puzzle.

mod boards;
mod covering;
mod sets;
mod sizes;
