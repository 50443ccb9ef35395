//! Turns records of four words, one for each lane, into a vector for each word, and back.
//!
//! LLVM lowers such a shuffle for AVX2 with several permutations across the halves of each register. A
//! transposition of 4 by 4 blocks stays within the halves, and loads and stores can place those.

use plinth_llvm::{Builder, Type, Value};

use super::super::Isa;
use super::{Leaves, Widener};

/// The words in a record, and in half a register.
const SIDE: usize = 4;

/// The same vector of 32- or 64-bit elements, but LLVM folds nothing that uses it into what made it.
pub fn opaque<'m>(b: &Builder<'m>, vector: Value<'m>) -> Value<'m> {
    let floats = b.bitcast(vector, b.module.float(vector.ty().bits()).shaped_like(vector.ty()));
    b.bitcast(b.intrinsic("llvm.arithmetic.fence", &[floats.ty()], &[floats]), vector.ty())
}

impl<'m> Widener<'_, 'm> {
    fn transposes(&self, element: Type<'m>, parts: usize) -> bool {
        self.layout.isa == Isa::Avx2
            && self.width() >= 2 * SIDE
            && element.bits() == 32
            && (3..=SIDE).contains(&parts)
    }

    /// Transposes each 4 by 4 block that is made of the same four elements of each row.
    fn transpose(&self, rows: [Value<'m>; SIDE]) -> [Value<'m>; SIDE] {
        let width = self.width();
        // A pick of 4 or more is from the second vector's block.
        let mix = |a, b, picks: [usize; SIDE]| {
            let place = |at: usize| {
                at / SIDE * SIDE + picks[at % SIDE] % SIDE + picks[at % SIDE] / SIDE * width
            };
            self.b.shuffle(a, b, (0..width).map(place))
        };
        let [low, high] = [[0, 4, 1, 5], [2, 6, 3, 7]]
            .map(|picks| [mix(rows[0], rows[1], picks), mix(rows[2], rows[3], picks)]);
        let (front, back) = ([0, 1, 4, 5], [2, 3, 6, 7]);
        [(low, front), (low, back), (high, front), (high, back)]
            .map(|([a, b], picks)| mix(a, b, picks))
    }

    /// A vector for each of the `parts` elements that start at each lane's `place` in `all`.
    pub(super) fn columns(
        &self,
        all: Value<'m>,
        parts: usize,
        place: impl Fn(usize) -> usize,
    ) -> Leaves<'m> {
        let (width, nothing) = (self.width(), all.ty().poison());
        let are_apart = (1..width).all(|lane| place(lane).abs_diff(place(lane - 1)) >= parts);
        if !self.transposes(all.ty().scalar(), parts) || !are_apart {
            let column =
                |part| self.b.shuffle(all, nothing, (0..width).map(|lane| place(lane) + part));
            return (0..parts).map(column).collect();
        }
        let row = |row: usize| {
            let pick = |at: usize| {
                Some(place(at / SIDE * SIDE + row) + at % SIDE).filter(|&it| it < all.ty().count())
            };
            self.b.shuffle(all, nothing, (0..width).map(|at| pick(at).unwrap_or(usize::MAX)))
        };
        self.transpose(std::array::from_fn(row)).into_iter().take(parts).collect()
    }

    /// One vector of `leaves`, and where each lane's part is in it. Records of four stay together.
    pub(super) fn records(
        &self,
        leaves: &[Value<'m>],
    ) -> (Value<'m>, impl Fn(usize, usize) -> usize + use<>) {
        let width = self.width();
        let rows = <[_; SIDE]>::try_from(leaves)
            .ok()
            .filter(|_| self.transposes(leaves[0].ty().scalar(), SIDE));
        let all = rows.map_or_else(
            || self.concatenate(leaves),
            |rows| self.concatenate(&self.transpose(rows).map(|it| opaque(&self.b, it))),
        );
        let is_transposed = rows.is_some();
        (all, move |lane: usize, part: usize| match is_transposed {
            true => lane % SIDE * width + lane / SIDE * SIDE + part,
            false => part * width + lane,
        })
    }
}
