//! Makes a recursive function save its frames, and writes the function that resumes them.
//!
//! It runs after [`roots`](super::roots), so at each [`Symbol::Suspend`] the live references are
//! in the frame's slots, which the runtime copies, and only numbers are left to save.
//!
//! If little code follows the suspensions, the resuming function has a copy of it, and the
//! original's hot paths get no extra edges. Otherwise it calls the original with a frame address
//! that fails the depth check, whose cold path then jumps to where the frame left off.

use crate::lir::{
    Arg, Args, Block, BlockData, Builder, Call, Exit, Function, Inst, Liveness, Op, Order, Reg,
    Regs, Symbol, TooLarge, Ty, Val,
};
use crate::program::Program;
use crate::runtime::{Helper, Site, Var, returns_directly};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The most `i32`s that are passed to the runtime to save, rather than stored in line.
const MOST_PASSED: usize = 6;

/// The most instructions that are copied. The second figure holds where another way in would cost
/// most: in a loop, and in a function that does not collect, whose numbers stay in registers.
const MOST_COPIED: [usize; 2] = [80, 600];
/// The frame address that asks a function to resume a frame.
const RESUMING: i32 = -1;

/// A place where a frame is saved.
struct Suspension {
    /// Where it carries on.
    block: Block,
    /// What the interrupted call defines.
    results: Regs,
    /// The numbers that are saved, the `i32`s first.
    saved: Vec<Reg>,
}

/// Makes `func` save its frames, adding their sites to `sites`, and returns the function that
/// resumes them if it has any.
pub(super) fn run(
    program: &Program<'_>,
    symbol: Symbol,
    func: &mut Function,
    sites: &mut Vec<Site>,
) -> Result<Option<Function>, TooLarge> {
    let first = program.first_site() + sites.len() as u32;
    let suspensions = save_frames(func, first, sites)?;
    if suspensions.is_empty() {
        return Ok(None);
    }
    let collects = matches!(symbol, Symbol::Func(id) if program.effects.of(id).collects);
    let mut resumer = if let Some(mut copy) = copy_if_short(func, &suspensions, collects) {
        edit(&mut copy, |b| {
            dispatch(program, b, b.params(), first, &suspensions)
        });
        copy
    } else {
        resume_in_place(program, func, first, &suspensions);
        calling(symbol, func)
    };
    return_to_driver(program, &mut resumer);
    Ok(Some(resumer))
}

/// Replaces each suspension by code that saves the frame, at sites that are numbered from `first`.
fn save_frames(
    func: &mut Function,
    first: u32,
    sites: &mut Vec<Site>,
) -> Result<Vec<Suspension>, TooLarge> {
    let mut suspensions = Vec::new();
    let cuts = func
        .frame
        .map_or(Vec::new(), |_| cut_after_suspensions(func));
    if cuts.is_empty() {
        return Ok(suspensions);
    }
    let order = Order::new(func);
    let live = Liveness::new(func, &order, |_| true)?;
    let direct = returns_directly(&func.results);
    for (site, block) in (first..).zip(cuts.into_iter().filter(|&block| order.reaches(block))) {
        let data = &mut func.blocks[block];
        let (
            Some(Inst {
                op: Op::Call(call),
                results,
                ..
            }),
            Some(next),
        ) = (data.insts.pop(), data.targets.pop())
        else {
            unreachable!("the block was cut after a suspension");
        };
        data.exit = Exit::Open;
        let is_saved = |reg: &Reg| Some(*reg) != func.frame && !results.contains(reg);
        let mut saved: Vec<_> = live
            .live_in(next)
            .iter()
            .copied()
            .filter(is_saved)
            .collect();
        saved.sort_by_key(|&reg| func.regs[reg]);
        let bytes = saved.iter().map(|&reg| func.regs[reg].bytes()).sum();
        let catches = call.target == Some(Symbol::Suspend { catches: true });
        sites.push(Site::new(call.slots, bytes, catches).ok_or(TooLarge::SavedFrame)?);
        edit(func, |b| save(b, block, site, &saved, direct));
        suspensions.push(Suspension {
            block: next,
            results,
            saved,
        });
    }
    Ok(suspensions)
}

/// The code that follows the suspensions, if it is short, as a function that takes the frame and
/// has an empty entry.
fn copy_if_short(func: &Function, suspensions: &[Suspension], collects: bool) -> Option<Function> {
    let starts = || suspensions.iter().map(|suspension| suspension.block);
    let mut reached: IndexSet<_, FxBuildHasher> = starts().collect();
    let in_loop = starts().any(|block| func.blocks[block].depth > 0);
    let mut left = MOST_COPIED[usize::from(in_loop || !collects)];
    let mut next = 0;
    while let Some(&block) = reached.get_index(next) {
        left = left.checked_sub(1 + func.blocks[block].insts.len())?;
        reached.extend(func.blocks[block].targets.iter().copied());
        next += 1;
    }
    let mut copy = Function {
        params: Vec::from_iter(func.frame),
        results: func.results.clone(),
        regs: func.regs.clone(),
        blocks: func.blocks.keys().map(|_| BlockData::default()).collect(),
        ..*func
    };
    for block in reached {
        copy.blocks[block] = func.blocks[block].clone();
    }
    starts().for_each(|block| copy.blocks[block].cold = false);
    Some(copy)
}

/// Adds the way in for saved frames to the depth check, whose two tests start the function.
fn resume_in_place(
    program: &Program<'_>,
    func: &mut Function,
    first: u32,
    suspensions: &[Suspension],
) {
    // Engines move only the first block of a cold path out of line, so this test comes second.
    let past_limit = func.blocks[Function::ENTRY].targets[0];
    let (too_deep, mut check) = (func.blocks[past_limit].targets[0], past_limit);
    edit(func, |b| {
        check = b.inside(b.cold_block(), || {
            b.jump_if(b.frame().ne(RESUMING), too_deep);
            b.frame()
                .set(b.get(Var::Floor) - 4 * program.map.resume_slack);
            let words = b.get(Var::Resumed);
            dispatch(
                program,
                b,
                [words.load(0), words, b.get(Var::LastResult)],
                first,
                suspensions,
            );
        });
    });
    func.blocks[past_limit].targets[0] = check;
}

/// The function that resumes a frame of `func` by calling it.
fn calling(symbol: Symbol, func: &Function) -> Function {
    let b = Builder::new();
    let [_, _, words, result] = b.params();
    b.set_results(func.results.clone());
    b.set(Var::Resumed, words);
    b.set(Var::LastResult, result);
    let zeros = func.params[1..]
        .iter()
        .map(|&param| func.regs[param].zero());
    let args: Args = [RESUMING.into()].into_iter().chain(zeros).collect();
    b.exit(Exit::TailCall(Box::new(Call::plain(symbol))), &args, &[]);
    b.finish()
}

fn edit(func: &mut Function, write: impl FnOnce(&Builder)) {
    let b = Builder::extending(std::mem::take(func));
    write(&b);
    *func = b.finish();
}

/// Makes each suspension the last instruction of a block that jumps on, and returns those blocks.
fn cut_after_suspensions(func: &mut Function) -> Vec<Block> {
    let mut blocks = Vec::new();
    for block in func.blocks.keys() {
        let data = &mut func.blocks[block];
        let suspends = |call: &Call| matches!(call.target, Some(Symbol::Suspend { .. }));
        // Each stands in a branch of its own, so a block has at most one.
        if let Some(index) = data
            .insts
            .iter()
            .position(|inst| inst.op.call().is_some_and(suspends))
        {
            let mut rest = std::mem::take(data);
            let insts = rest.insts.drain(..=index).collect();
            let (depth, loc) = (rest.depth, rest.loc);
            let targets = [func.blocks.push(rest)].into_iter().collect();
            func.blocks[block] = BlockData {
                insts,
                exit: Exit::Jump,
                targets,
                cold: true,
                depth,
                loc,
                ..BlockData::default()
            };
            blocks.push(block);
        }
    }
    blocks
}

fn save(b: &Builder, block: Block, site: u32, saved: &[Reg], direct: bool) {
    b.enter(block);
    let passed = saved
        .iter()
        .take(MOST_PASSED)
        .take_while(|&&reg| b.ty(reg) == Ty::I32)
        .count();
    let mut args = vec![b.frame(), b.val(site)];
    args.extend(saved[..passed].iter().map(|&reg| b.val(reg)));
    let (words, mut offset) = (b.get(Var::SavedWords), 4 * (passed as u32 + 1));
    for &reg in &saved[passed..] {
        words.store(offset, reg);
        offset += b.ty(reg).bytes();
    }
    let bailed = b.call(
        Helper::Save {
            passed: passed as u8,
        },
        &args,
    );
    if direct {
        b.exit(Exit::Return, &[bailed.arg], &[])
    } else {
        b.bail()
    }
}

/// Jumps to where a frame left off, given its site, its saved words and the last frame's result.
fn dispatch(
    program: &Program<'_>,
    b: &Builder,
    [site, words, result]: [Val<'_>; 3],
    first: u32,
    suspensions: &[Suspension],
) {
    let arms = (first as i32..).zip(suspensions).map(|(key, suspension)| {
        let block = b.inside(b.block(), || {
            let mut offset = 4;
            for &reg in &suspension.saved {
                b.load_into(reg, words, offset);
                offset += b.ty(reg).bytes();
            }
            if returns_directly(&b.tys(&suspension.results)) {
                b.emit(Op::Move, &[result.arg], &suspension.results);
            } else {
                for (address, &reg) in program.map.results().zip(&suspension.results) {
                    b.load_into(reg, address, 0);
                }
            }
            b.jump(suspension.block);
        });
        (key, block)
    });
    b.switch(site, arms.collect(), None);
}

/// Gives the function the one result, an `i32`, that the driver expects.
fn return_to_driver(program: &Program<'_>, func: &mut Function) {
    let types = std::mem::replace(&mut func.results, [Ty::I32][..].into());
    if returns_directly(&types) {
        return;
    }
    for block in func.blocks.keys() {
        let data = &mut func.blocks[block];
        if !matches!(data.exit, Exit::Return | Exit::TailCall(_)) {
            continue;
        }
        let (exit, mut args) = (
            std::mem::take(&mut data.exit),
            std::mem::take(&mut data.args),
        );
        edit(func, |b| {
            b.enter(block);
            if let Exit::TailCall(call) = exit {
                args = b
                    .call_with(*call, &args, &types)
                    .into_iter()
                    .map(Arg::Reg)
                    .collect::<Args>();
            }
            for (address, arg) in program.map.results().zip(args) {
                b.val(address).store(0, arg);
            }
            b.bail();
        });
    }
}
