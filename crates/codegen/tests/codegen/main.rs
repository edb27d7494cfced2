//! Compiles IR and runs the modules on `wasmi`.

mod engine;
mod heap;
mod host;
mod limits;
mod numbers;
mod output;
mod random;
mod recursion;
#[path = "../../../ir/tests/shapes/mod.rs"]
mod shapes;

/// Parses and verifies a program.
fn program(text: &str) -> kumiki_ir::Module {
    let module = kumiki_ir::parse(text).unwrap();
    kumiki_ir::verify(&module).unwrap();
    module
}
