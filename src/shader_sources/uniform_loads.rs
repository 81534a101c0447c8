//! Moves each read of a uniform block to the code that uses it.
//!
//! The GLSL passes structs by value, so a function reads all that it may need as it starts. AMD's compiler leaves those
//! reads where they are, runs out of scalar registers, and spends a seventh of its instructions on spills.

use std::collections::{HashMap, HashSet};

use rspirv::{
    binary::{Assemble, ParseState},
    dr::{self, Function, Instruction, Operand},
    spirv::{Op, StorageClass, Word},
};

pub(super) fn move_to_their_uses(words: &[u32]) -> Result<Vec<u32>, ParseState> {
    let mut module = dr::load_words(words)?;
    let is_fixed = |global: &&Instruction| {
        global.class.opcode != Op::Variable || global.operands[0] == Operand::StorageClass(StorageClass::Uniform)
    };
    let mut reads = Reads {
        fixed: module.types_global_values.iter().filter(is_fixed).filter_map(|global| global.result_id).collect(),
        originals: HashMap::new(),
        copies: HashMap::new(),
        next_id: module.header.as_ref().map_or(0, |header| header.bound),
    };
    module.functions.iter_mut().for_each(|function| reads.place_in(function));
    for remarks in [&mut module.debug_names, &mut module.annotations] {
        remarks.retain(|remark| !reads.originals.contains_key(&remark.operands[0].unwrap_id_ref()));
    }
    module.header.iter_mut().for_each(|header| header.bound = reads.next_id);
    Ok(module.assemble())
}

struct Reads {
    /// Constants and uniform blocks.
    fixed: HashSet<Word>,
    /// The instructions that only pick values out of those.
    originals: HashMap<Word, Instruction>,
    /// By the label of the block that holds the copy, and the original.
    copies: HashMap<(Word, Word), Word>,
    next_id: Word,
}

impl Reads {
    fn place_in(&mut self, function: &mut Function) {
        for block in &mut function.blocks {
            block.instructions.retain(|instruction| !self.takes(instruction));
        }
        let (homes, mut prologues) = (homes(function), HashMap::<Word, Vec<Instruction>>::new());
        for block in &mut function.blocks {
            let own = block.label_id();
            for Instruction { class, operands, .. } in &mut block.instructions {
                for index in 0..operands.len() {
                    // A phi's value is needed in the block that it comes from, which follows it.
                    let user = if class.opcode == Op::Phi { operands[index | 1].id_ref_any() } else { own };
                    if let (Operand::IdRef(id), Some(user)) = (&mut operands[index], user) {
                        *id = self.copy(*id, homes[&user], prologues.entry(homes[&user]).or_default());
                    }
                }
            }
        }
        for block in &mut function.blocks {
            let must_lead = |instruction: &&Instruction| matches!(instruction.class.opcode, Op::Phi | Op::Variable);
            let start = block.instructions.iter().take_while(must_lead).count();
            let prologue = block.label_id().and_then(|label| prologues.remove(&label));
            block.instructions.splice(start..start, prologue.unwrap_or_default());
        }
    }

    /// Whether it is such a read, which is then kept to be copied.
    fn takes(&mut self, instruction: &Instruction) -> bool {
        const PICKING: [Op; 6] = [
            Op::AccessChain,
            Op::Load,
            Op::CopyLogical,
            Op::CompositeExtract,
            Op::CompositeConstruct,
            Op::VectorShuffle,
        ];
        let mut inputs = instruction.operands.iter().filter_map(Operand::id_ref_any);
        let is_read = PICKING.contains(&instruction.class.opcode)
            && inputs.all(|id| self.fixed.contains(&id) || self.originals.contains_key(&id));
        self.originals.extend(instruction.result_id.filter(|_| is_read).map(|id| (id, instruction.clone())));
        is_read
    }

    /// What stands for a value in a block that starts with `prologue`.
    fn copy(&mut self, id: Word, block: Word, prologue: &mut Vec<Instruction>) -> Word {
        if let Some(&copy) = self.copies.get(&(block, id)) {
            return copy;
        }
        let Some(mut read) = self.originals.get(&id).cloned() else { return id };
        for input in read.operands.iter_mut().filter_map(Operand::id_ref_any_mut) {
            *input = self.copy(*input, block, prologue);
        }
        let copy = self.next_id;
        self.next_id += 1;
        self.copies.insert((block, id), copy);
        prologue.push(Instruction { result_id: Some(copy), ..read });
        copy
    }
}

/// For each block's label, that of the block which makes its reads. A loop's are made once, by the block that enters it:
/// Mesa 26's lavapipe can crash on a uniform block that is read only inside a loop.
fn homes(function: &Function) -> HashMap<Word, Word> {
    let (mut homes, mut home, mut loop_end) = (HashMap::new(), 0, None);
    for (block, label) in function.blocks.iter().filter_map(|block| Some((block, block.label_id()?))) {
        let merge = block.instructions.iter().find(|instruction| instruction.class.opcode == Op::LoopMerge);
        loop_end = loop_end.filter(|&end| end != label).or(merge.map(|merge| merge.operands[0].unwrap_id_ref()));
        if loop_end.is_none() {
            home = label;
        }
        homes.insert(label, home);
    }
    homes
}
