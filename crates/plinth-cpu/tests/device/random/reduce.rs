//! Cuts a failing kernel down to what makes it fail.

use super::kernel::*;

/// Makes every cut after which `fails` still holds.
pub fn reduce(mut kernel: Kernel, fails: impl Fn(&Kernel) -> bool) -> Kernel {
    loop {
        let mut progress = false;
        // Statements go first, as each takes its expressions with it.
        for expressions in [false, true] {
            let mut cut = 0;
            loop {
                let mut smaller = kernel.clone();
                if !(Cutter { skip: cut, expressions }).block(&mut smaller.body) {
                    break;
                } else if fails(&smaller) {
                    (kernel, progress) = (smaller, true);
                } else {
                    cut += 1;
                }
            }
        }
        if !progress {
            return kernel;
        }
    }
}

/// Walks over the possible cuts and makes one. Each method says whether it has.
struct Cutter {
    skip: usize,
    expressions: bool,
}

impl Cutter {
    fn is_due(&mut self) -> bool {
        self.skip = self.skip.wrapping_sub(1);
        self.skip == usize::MAX
    }

    fn block(&mut self, block: &mut Vec<Stmt>) -> bool {
        for index in (0..block.len()).rev().filter(|_| !self.expressions).collect::<Vec<_>>() {
            let mut replacements = vec![Vec::new()];
            // A loop's body cannot stand in for it, since jumps go by depth.
            if !matches!(block[index], Stmt::Loop { .. }) {
                replacements.extend(block[index].parts().2.into_iter().map(|inner| inner.clone()));
            }
            if let Some(replacement) = replacements.into_iter().find(|_| self.is_due()) {
                block.splice(index..=index, replacement);
                return true;
            }
        }
        block.iter_mut().any(|statement| {
            let (values, place, blocks) = statement.parts();
            self.expressions
                && (values.into_iter().any(|value| self.expr(value))
                    || place.is_some_and(|place| self.place(place)))
                || blocks.into_iter().any(|inner| self.block(inner))
        })
    }

    fn place(&mut self, place: &mut Place) -> bool {
        match &mut place.1 {
            Index::Wrapped(index) | Index::Clamped(index) | Index::Guarded(index) => {
                self.expr(index)
            }
            Index::Linear(..) | Index::Own(..) => false,
        }
    }

    fn expr(&mut self, expr: &mut Expr) -> bool {
        if matches!(expr.1, Node::Constant(_)) {
            return false;
        }
        let constants = [0, 1].map(|value| Expr(expr.0, Node::Constant(value), Vec::new()));
        let operands = expr.2.iter().filter(|operand| operand.0 == expr.0).cloned();
        if let Some(replacement) = constants.into_iter().chain(operands).find(|_| self.is_due()) {
            *expr = replacement;
            return true;
        }
        match &mut expr.1 {
            Node::Load(place) => self.place(place),
            _ => expr.2.iter_mut().any(|operand| self.expr(operand)),
        }
    }
}
