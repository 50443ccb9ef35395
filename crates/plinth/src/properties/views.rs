use ndarray::{Array1, Axis, SliceInfoElem};

use super::{Case, Sample, check, same};

impl Case {
    /// Any slice that ndarray accepts for `shape`.
    fn part(&mut self, shape: &[usize]) -> Vec<SliceInfoElem> {
        let mut part = Vec::new();
        for len in shape.iter().map(|&len| len as isize) {
            let (start, end) = (self.rng.isize(-len..=len / 2), self.rng.isize(-len / 2..=len));
            part.push(match self.rng.usize(..5) {
                0 if len > 0 => SliceInfoElem::Index(self.rng.isize(-len..len)),
                1 => SliceInfoElem::Slice { start, end: Some(end), step: -3 },
                2 => SliceInfoElem::Slice { start, end: None, step: 2 },
                _ => {
                    SliceInfoElem::Slice { start: 0, end: None, step: [1, -1][self.rng.usize(..2)] }
                }
            });
        }
        if self.rng.usize(..4) == 0 {
            part.insert(self.rng.usize(..=part.len()), SliceInfoElem::NewAxis);
        }
        part
    }
}

#[test]
fn slices_read_and_write_as_ndarrays_do() {
    check(40, |case| {
        for _ in 0..60 {
            let shape = case.shape(3);
            let (part, (mut a, mut x)) = (case.part(&shape), case.strided(&shape, u16::any));
            let picked = x.slice(part.as_slice()).to_owned();
            same(&a.slice(&part).unwrap(), &picked);

            let earlier = case.rng.bool().then(|| (a.clone(), x.clone()));
            a.assign_slice(&part, !a.slice(&part).unwrap()).unwrap();
            x.slice_mut(part.as_slice()).assign(&!picked);
            same(&a, &x);
            if let Some((a, x)) = earlier {
                same(&a, &x);
            }
        }
    });
}

#[test]
fn masks_keep_row_major_order() {
    check(41, |case| {
        let mut shapes = vec![vec![40_000]];
        shapes.extend((0..8).map(|_| case.shape(3)));
        for shape in shapes {
            let ((a, x), (mask, keep)) =
                (case.strided(&shape, f64::any), case.dense(&shape, bool::any));
            let kept = || x.iter().zip(&keep).enumerate().filter(|(_, (_, keep))| **keep);
            same(
                &a.filter(&mask).unwrap(),
                &Array1::from_iter(kept().map(|(_, (x, _))| *x)).into_dyn(),
            );
            same(
                &mask.nonzero().unwrap(),
                &Array1::from_iter(kept().map(|(i, _)| i as u64)).into_dyn(),
            );
        }
    });
}

#[test]
fn indices_pick_along_any_axis() {
    check(42, |case| {
        for _ in 0..10 {
            let shape = [vec![case.rng.usize(1..40)], case.shape(2)].concat();
            let (axis, (a, x)) = (case.rng.usize(..shape.len()), case.strided(&shape, i64::any));
            let count = if shape[axis] == 0 { 0 } else { case.rng.usize(..50) };
            let (indices, picks) = case.dense(&[count], |rng| rng.i16(0..shape[axis] as i16));
            let picks = Vec::from_iter(picks.iter().map(|&i| i as usize));
            same(&a.take(axis, &indices).unwrap(), &x.select(Axis(axis), &picks));
        }
    });
}
