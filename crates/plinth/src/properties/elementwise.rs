use ndarray::{ArrayD, Zip};

use super::{Case, Sample, check, compare, is_nan, same};
use crate::{Element, f16};

fn zip<T: Element, U>(a: &ArrayD<T>, b: &ArrayD<T>, f: impl Fn(T, T) -> U) -> ArrayD<U> {
    Zip::from(a).and(b).map_collect(|&a, &b| f(a, b))
}

#[test]
fn operands_of_any_shape_and_stride_broadcast() {
    check(1, |case| {
        for _ in 0..30 {
            let shape = case.shape(3);
            let [(a, x), (b, y)] = [(); 2].map(|()| {
                let kept = &shape[case.rng.usize(..=shape.len().min(1))..];
                let own: Vec<_> =
                    kept.iter().map(|&n| if case.rng.usize(..4) == 0 { 1 } else { n }).collect();
                case.strided(&own, |rng| rng.i32(-1000..1000))
            });
            same(&(&a * 3 - &b), &(&x * 3 - &y));
        }
    });
}

/// Runs `property` under the hardware's own tuning alone, since formulas do not depend on it.
fn once(seed: u64, property: impl Fn(&mut Case)) {
    property(&mut Case {
        device: crate::Device::open().unwrap(),
        rng: fastrand::Rng::with_seed(seed),
    });
}

#[test]
fn integers_wrap_and_never_trap() {
    macro_rules! integers {
        ($case:ident: $($type:ident)*) => {$(
            let [(a, x), (b, y)] = [(); 2].map(|()| $case.dense(&[3000], $type::any));
            let quotient = |x: $type, y| if y == 0 { 0 } else { x.wrapping_div(y) };
            let remainder = |x: $type, y| if y == 0 { 0 } else { x.wrapping_rem(y) };
            same(&((&a / &b) ^ (&a % &b)), &zip(&x, &y, |x, y| quotient(x, y) ^ remainder(x, y)));
            let expected = zip(&x, &y, |x, y| {
                let shifts = x.wrapping_shl(y as u32) ^ !x.wrapping_shr(y as u32);
                let sums = x.wrapping_mul(y).wrapping_add(x.min(y)).wrapping_sub(x.max(y) & (x | 5));
                let magnitude = if x > 0 { x } else { x.wrapping_neg() };
                shifts ^ sums ^ magnitude ^ (7 as $type).wrapping_sub(y.wrapping_neg())
            });
            let sums = &a * &b + a.minimum(&b) - (a.maximum(&b) & (&a | 5));
            same(&((&a << &b) ^ !(&a >> &b) ^ sums ^ a.abs() ^ (7 - -&b)), &expected);
        )*};
    }
    once(2, |case| {
        integers!(case: i8 i16 i32 i64 u8 u16 u32 u64);
    });
}

#[test]
fn floats_round_each_operation_as_rust_does() {
    macro_rules! floats {
        ($case:ident: $($type:ident)*) => {$(
            let [(a, x), (b, y)] = [(); 2].map(|()| $case.dense(&[3000], $type::any));
            same(&((&a * &b + &a) / &b - -&a), &zip(&x, &y, |x, y| (x * y + x) / y - -x));
            let least = |x: $type, y: $type| if is_nan(x) || is_nan(y) { $type::NAN } else { x.min(y) };
            same(&a.minimum(&b), &zip(&x, &y, least));
            same(&a.is_finite(), &x.mapv($type::is_finite));
        )*};
    }
    once(3, |case| {
        floats!(case: f16 f32 f64);
        let [(a, x), (b, y)] = [(); 2].map(|()| case.dense(&[3000], |rng| rng.f64() * 20.0 - 10.0));
        same(&(&a % &b), &zip(&x, &y, |x, y| x % y));
        let expected = zip(&x, &y, |x, y| x.sin() * y.exp() + x.abs().powf(y.tanh()));
        let actual = a.sin() * b.exp() + a.abs().powf(b.tanh());
        compare(&actual, &expected, |a, e| (a - e).abs() <= 1e-12 * (1.0 + e.abs()));

        let (h, x) = case.dense(&[3000], |rng| f16::from_f32(rng.f32() * 8.0));
        let expected = x.mapv(|x| f16::from_f32(x.to_f32().sqrt().exp()));
        compare(&h.sqrt().exp(), &expected, |a, e| (a.to_f32() / e.to_f32() - 1.0).abs() < 0.005);
    });
}

#[test]
fn comparisons_agree_with_rusts() {
    fn comparisons<T: Sample>(case: &mut Case) {
        let [(a, x), (b, y)] = [(); 2].map(|()| case.dense(&[3000], T::any));
        let all = [a.eq(&b), a.ne(&b), a.lt(&b), a.le(&b), a.gt(&b), a.ge(&b)];
        let packed =
            all.iter().fold(a.eq(&a).cast::<u8>(), |bits, bit| bits * 2 + bit.cast::<u8>());
        let pack = |x: T, y: T| {
            let all = [x == y, x != y, x < y, x <= y, x > y, x >= y];
            all.into_iter().fold(u8::from(!is_nan(x)), |bits, bit| bits * 2 + u8::from(bit))
        };
        same(&packed, &zip(&x, &y, pack));
        let chosen = (a.lt(&b) ^ true).select(&a, &b);
        same(&chosen, &zip(&x, &y, |x, y| if x < y { y } else { x }));
    }
    once(4, |case| {
        comparisons::<bool>(case);
        comparisons::<i8>(case);
        comparisons::<u16>(case);
        comparisons::<i64>(case);
        comparisons::<u64>(case);
        comparisons::<f16>(case);
        comparisons::<f32>(case);
    });
}

#[test]
fn casts_agree_with_as() {
    macro_rules! casts {
        ($case:ident: $($from:ident => $($to:ident)*;)*) => {$(
            let (a, x) = $case.dense(&[3000], $from::any);
            $(same(&a.cast::<$to>(), &x.mapv(|x| x as $to));)*
        )*};
    }
    once(5, |case| {
        casts! { case:
            bool => i8 u64;
            i8 => u8 u32 i64 f32;
            u16 => i8 i32 f64;
            i64 => u16 f32 f64;
            u64 => f32 f64;
            f32 => i8 u8 i32 u32 i64 u64 f64;
            f64 => i16 i32 u64 f32;
        }
        let (a, x) = case.dense(&[3000], f32::any);
        same(&a.cast::<bool>(), &x.mapv(|x| x != 0.0));
        same(&a.cast::<f16>(), &x.mapv(f16::from_f32));
        same(&a.cast::<f16>().cast::<i32>(), &x.mapv(|x| f16::from_f32(x).to_f32() as i32));
    });
}
