//! Numbers the places where the work-items of a sub-group meet.
//!
//! Work-items that have branched apart must come together again as early as they can. The device
//! sees to that by always letting those at the lowest site go first. For this to work, control may
//! pass only from lower sites to higher ones, except round a loop; and a loop has a site of its own,
//! after all in its body, where work-items wait for the rest before they go round again.

use std::collections::{HashMap, HashSet};

use plinth_llvm::{Block, Value};

pub struct Sites<'m> {
    pub instructions: Vec<(Value<'m>, u32)>,
    pub loops: Vec<Loop<'m>>,
}

/// A cycle that holds a site.
pub struct Loop<'m> {
    pub head: Block<'m>,
    pub blocks: HashSet<Block<'m>>,
    /// The sites of entering it and of going round again.
    pub sites: [u32; 2],
}

/// Numbers the instructions of `function` that `meets` picks.
pub fn number<'m>(function: Value<'m>, meets: &dyn Fn(Value<'m>) -> bool) -> Sites<'m> {
    let sites = Sites { instructions: Vec::new(), loops: Vec::new() };
    let mut numbering = Numbering { meets, sites, last: 0 };
    numbering.region(&function.reverse_postorder());
    numbering.sites
}

struct Numbering<'a, 'm> {
    meets: &'a dyn Fn(Value<'m>) -> bool,
    sites: Sites<'m>,
    last: u32,
}

impl<'m> Numbering<'_, 'm> {
    fn next(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    /// Numbers blocks in a weak topological order (Bourdoncle, 1993): each cycle is its head, and
    /// then the rest of it in the same kind of order.
    fn region(&mut self, blocks: &[Block<'m>]) {
        for component in components(blocks) {
            let head = component[0];
            let (entering, before) = (self.next(), self.sites.instructions.len());
            for instruction in head.instructions() {
                if (self.meets)(instruction) {
                    let site = self.next();
                    self.sites.instructions.push((instruction, site));
                }
            }
            self.region(&component[1..]);
            let is_cycle = component.len() > 1 || head.successors().contains(&head);
            if is_cycle && self.sites.instructions.len() > before {
                let sites = [entering, self.next()];
                self.sites.loops.push(Loop {
                    head,
                    blocks: component.into_iter().collect(),
                    sites,
                });
            }
        }
    }
}

/// The strongly connected components of `blocks` in topological order, by Kosaraju's method. The
/// blocks, and those of each component, are in reverse postorder.
fn components<'m>(blocks: &[Block<'m>]) -> Vec<Vec<Block<'m>>> {
    let mut unplaced: HashMap<_, _> = blocks.iter().copied().zip(0..).collect();
    let mut components = Vec::new();
    for block in blocks {
        let mut members: Vec<usize> = unplaced.remove(block).into_iter().collect();
        let mut visited = 0;
        while let Some(&member) = members.get(visited) {
            members.extend(blocks[member].predecessors().iter().filter_map(|p| unplaced.remove(p)));
            visited += 1;
        }
        members.sort_unstable();
        if !members.is_empty() {
            components.push(members.into_iter().map(|member| blocks[member]).collect());
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use plinth_llvm::{Module, Opcode};

    use super::*;

    #[test]
    fn a_loop_ends_after_its_body_and_before_what_follows_it() {
        let module = Module::parse(
            "declare i32 @meet()
             define void @f(i1 %c) {
             entry: br label %outer
             exit: %after = call i32 @meet()
               ret void
             outer: %top = call i32 @meet()
               br i1 %c, label %inner, label %exit
             latch: %bottom = call i32 @meet()
               br label %quiet
             quiet: br i1 %c, label %quiet, label %outer
             inner: %middle = call i32 @meet()
               br i1 %c, label %latch, label %inner
             }",
        )
        .unwrap();
        let sites = number(module.function("f").unwrap(), &|i| i.is(Opcode::Call));
        let calls = sites.instructions.iter().map(|&(call, site)| (site, call.name()));
        let ends = sites.loops.iter().map(|cycle| (cycle.sites[1], cycle.head.name()));
        let mut all: Vec<_> = calls.chain(ends).collect();
        all.sort();
        let names: Vec<_> = all.into_iter().map(|(_, name)| name).collect();
        assert_eq!(names, ["top", "middle", "inner", "bottom", "outer", "after"]);
    }
}
