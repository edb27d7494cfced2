//! Conditionals and loops, written as closures.

use super::{Arg, Block, Builder, Val};

impl Builder {
    /// Goes to `target` if `cond` holds, and otherwise carries on.
    pub fn jump_if(&self, cond: Val<'_>, target: Block) {
        let next = self.block();
        self.branch(cond, target, next);
        self.enter(next);
    }

    fn guarded(&self, cond: Val<'_>, block: Block, then: impl FnOnce()) {
        self.jump_if(cond, block);
        let next = self.current();
        self.inside(block, || {
            then();
            self.jump(next);
        });
    }

    pub fn if_(&self, cond: Val<'_>, then: impl FnOnce()) {
        self.guarded(cond, self.block(), then);
    }

    /// An `if` whose condition seldom holds.
    pub fn rarely(&self, cond: Val<'_>, then: impl FnOnce()) {
        self.guarded(cond, self.cold_block(), then);
    }

    fn choose(&self, cond: Val<'_>, block: Block, then: impl FnOnce(), otherwise: impl FnOnce()) {
        let join = self.block();
        self.guarded(cond, block, || {
            then();
            self.jump(join);
        });
        otherwise();
        self.jump(join);
        self.enter(join);
    }

    pub fn if_else(&self, cond: Val<'_>, then: impl FnOnce(), otherwise: impl FnOnce()) {
        self.choose(cond, self.block(), then, otherwise);
    }

    /// An `if` and `else` whose condition seldom holds.
    pub fn seldom_else(&self, cond: Val<'_>, then: impl FnOnce(), otherwise: impl FnOnce()) {
        self.choose(cond, self.cold_block(), then, otherwise);
    }

    /// Repeats `body` until it jumps to the block that it is given.
    pub fn repeat(&self, body: impl FnOnce(Block)) {
        let (head, done) = (self.loop_block(), self.block());
        self.jump(head);
        self.enter(head);
        body(done);
        self.jump(head);
        self.enter(done);
    }

    pub fn while_<'a>(&'a self, cond: impl FnOnce() -> Val<'a>, body: impl FnOnce()) {
        self.repeat(|done| {
            self.jump_if(cond().is_zero(), done);
            body();
        });
    }

    /// Runs `body` for `from`, `from + step` and so on, while below `to`.
    pub fn each<'a>(
        &'a self,
        from: Val<'a>,
        to: Val<'a>,
        step: impl Into<Arg>,
        body: impl FnOnce(Val<'a>),
    ) {
        let at = self.var(from);
        self.if_(at.lt(to), || {
            self.repeat(|done| {
                body(at);
                at.set(at + step.into());
                self.jump_if(at.ge(to), done);
            });
        });
    }
}
