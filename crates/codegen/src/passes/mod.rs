//! The passes that take low-level code to where it can be written out.

mod locals;
mod resume;
mod roots;
mod tidy;
mod trees;

pub(crate) use locals::Locals;

use crate::lir::{Function, Liveness, Order, Symbol, TooLarge};
use crate::program::Program;
use crate::runtime::Site;

/// Makes `func` keep its references on the shadow stack, and save its frames at new `sites`.
/// Returns the function that resumes those frames, if there are any.
pub(crate) fn manage_frame(
    program: &Program<'_>,
    symbol: Symbol,
    func: &mut Function,
    sites: &mut Vec<Site>,
) -> Result<Option<Function>, TooLarge> {
    tidy::run(func);
    roots::run(func)?;
    let mut resumer = resume::run(program, symbol, func, sites)?;
    resumer.iter_mut().for_each(tidy::run);
    Ok(resumer)
}

/// Puts each value of `func` on the operand stack or in a local.
pub(crate) fn place_values(func: &mut Function) -> Result<Locals, TooLarge> {
    let order = Order::new(func);
    let live = Liveness::new(func, &order, |_| true)?;
    trees::run(func, &order, &live);
    let locals = locals::run(func, &order, &live);
    tidy::bypass_empty_blocks(func);
    Ok(locals)
}
