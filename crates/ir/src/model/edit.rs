//! Small ways to make, inspect and rewrite the parts of a function.

use crate::{
    Block, BlockData, Callee, Const, Edge, Function, HeapType, Inst, Op, Signature, Terminator,
    Type, Value, Values,
};

impl Function {
    /// A function with no body yet.
    pub fn new(name: impl Into<String>, params: &[Type], results: &[Type]) -> Self {
        let sig = Signature {
            params: params.to_vec(),
            results: results.to_vec(),
        };
        Self {
            name: name.into(),
            sig,
            ..Self::default()
        }
    }

    /// The values that receive the arguments; none for an import.
    pub fn parameters(&self) -> &[Value] {
        self.blocks
            .get(self.entry())
            .map_or(&[], |entry| &entry.params)
    }

    /// Adds an empty block with parameters of these types.
    pub fn add_block(&mut self, params: &[Type]) -> Block {
        let params = params.iter().map(|&ty| self.values.push(ty)).collect();
        self.blocks.push(BlockData {
            params,
            ..BlockData::default()
        })
    }

    /// Appends an instruction with one result to `block`, and returns the result.
    pub fn append(&mut self, block: Block, op: Op, args: &[Value], ty: Type) -> Value {
        let result = self.values.push(ty);
        self.blocks[block]
            .insts
            .push(Inst::new(op, args, &[result]));
        result
    }

    /// Keeps only the blocks in `order`, renumbered in that order. They must include the entry,
    /// first, and the target of each of their edges.
    pub fn reorder_blocks(&mut self, order: &[Block]) {
        if self.blocks.keys().eq(order.iter().copied()) {
            return;
        }
        let mut numbers = vec![self.entry(); self.blocks.len()];
        (0..)
            .zip(order)
            .for_each(|(i, block)| numbers[block.as_u32() as usize] = Block::from_u32(i));
        let blocks = order.iter().map(|&block| {
            let mut data = std::mem::take(&mut self.blocks[block]);
            data.term
                .edges_mut()
                .iter_mut()
                .for_each(|edge| edge.block = numbers[edge.block.as_u32() as usize]);
            data
        });
        self.blocks = blocks.collect();
    }

    /// What `value` points to, if it is a managed reference.
    pub fn heap_type(&self, value: Value) -> Option<HeapType> {
        match self.values.get(value)? {
            Type::Ref(ty) => Some(*ty),
            _ => None,
        }
    }

    /// The type of the operand that is `op`'s [subject](Op::subject).
    pub fn subject_type(&self, op: Op, args: &[Value]) -> Option<Type> {
        self.values.get(*args.get(op.subject()?)?).copied()
    }

    /// Every instruction, in no particular order.
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.values().flat_map(|block| &block.insts)
    }
}

impl Inst {
    /// An instruction with no source position.
    pub fn new(op: Op, args: &[Value], results: &[Value]) -> Self {
        Self {
            op,
            args: Values::from(args),
            results: Values::from(results),
            loc: None.into(),
        }
    }

    /// The constant that this instruction makes.
    pub fn constant(&self) -> Option<Const> {
        match self.op {
            Op::Const(constant) => Some(constant),
            _ => None,
        }
    }
}

impl Edge {
    /// An edge to `block`.
    pub fn new(block: Block, args: &[Value]) -> Self {
        Self {
            block,
            args: Values::from(args),
        }
    }
}

impl From<Block> for Edge {
    fn from(block: Block) -> Self {
        Self::new(block, &[])
    }
}

impl Terminator {
    /// What an `Invoke` or a `TailCall` calls.
    pub fn callee(&self) -> Option<Callee> {
        match self {
            Self::Invoke { callee, .. } | Self::TailCall { callee, .. } => Some(*callee),
            _ => None,
        }
    }

    /// The callee and arguments of an `Invoke` or a `TailCall`, for editing.
    pub fn call_mut(&mut self) -> Option<(&mut Callee, &mut Values)> {
        match self {
            Self::Invoke { callee, args, .. } | Self::TailCall { callee, args } => {
                Some((callee, args))
            }
            _ => None,
        }
    }

    /// Visits the operands, then each edge's arguments.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        self.operands().iter().for_each(|&v| visit(v));
        for edge in self.edges() {
            edge.args.iter().for_each(|&v| visit(v));
        }
    }

    /// Replaces each operand and edge argument.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        self.operands_mut().iter_mut().for_each(|v| *v = map(*v));
        for edge in self.edges_mut() {
            edge.args.iter_mut().for_each(|v| *v = map(*v));
        }
    }
}

impl BlockData {
    /// Visits each value that the block reads, once for each use.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        for inst in &self.insts {
            inst.args.iter().for_each(|&v| visit(v));
        }
        self.term.for_each_use(visit);
    }

    /// Replaces each value that the block reads.
    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for inst in &mut self.insts {
            inst.args.iter_mut().for_each(|v| *v = map(*v));
        }
        self.term.map_uses(map);
    }

    /// Visits the parameters, then each instruction's results.
    pub fn for_each_def(&self, mut visit: impl FnMut(Value)) {
        self.params.iter().for_each(|&v| visit(v));
        for inst in &self.insts {
            inst.results.iter().for_each(|&v| visit(v));
        }
    }

    /// Visits the callee and arguments of each call, the terminator's included.
    pub fn for_each_call(&self, mut visit: impl FnMut(Callee, &[Value])) {
        for inst in &self.insts {
            if let Op::Call(callee) = inst.op {
                visit(callee, &inst.args);
            }
        }
        if let Some(callee) = self.term.callee() {
            visit(callee, self.term.operands());
        }
    }
}
