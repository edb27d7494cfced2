//! Tests of the public interface.

mod annotated;
mod checker;
mod forms;
mod generated;
mod input;
mod irreducible;
mod large;
mod manual;
mod shapes;
