//! Expressions at their limits, constructors, random numbers and printing.

use plinth::{Expr, Random, Result};

use crate::device;

#[test]
fn an_expression_can_grow_without_bound() -> Result<()> {
    let device = device();
    let mut sum = Expr::from(device.zeros::<u32>([3])?);
    for i in 0..500 {
        sum = sum + device.full([3], i)? + 1;
    }
    assert_eq!(sum.to_vec()?, [500 * 499 / 2 + 500; 3]);
    Ok(())
}

#[test]
fn a_reused_sub_expression_is_computed_once() -> Result<()> {
    let mut power = device().array(&[2u64])? + 1;
    for _ in 0..60 {
        power = &power * &power;
    }
    assert_eq!(power.to_vec()?, [(0..60).fold(3u64, |x, _| x.wrapping_mul(x))]);
    Ok(())
}

#[test]
fn reductions_of_nothing_give_their_identities() -> Result<()> {
    let none = device().zeros::<f32>([0, 3])?;
    assert_eq!((none.sum()?, none.product()?), (0.0, 1.0));
    assert_eq!((none.gt(0.0).any()?, none.gt(0.0).all()?), (false, true));
    assert!(none.mean()?.is_nan() && none.var(0)?.is_nan());
    assert_eq!(none.along([1]).max()?.shape(), [0]);
    assert_eq!(none.along([0]).max().unwrap_err(), plinth::Error::Empty);
    Ok(())
}

#[test]
fn linspace_meets_its_ends_exactly() -> Result<()> {
    let device = device();
    let steps = device.linspace(0.1f32, 0.7, 7)?;
    assert_eq!((steps.get([0])?, steps.get([6])?), (0.1, 0.7));
    assert_eq!(device.linspace(3f32, 4.0, 1)?.to_vec()?, [3.0]);
    assert!(device.linspace(3f32, 4.0, 0)?.is_empty());
    assert_eq!(device.linspace(f32::MIN, f32::MAX, 3)?.to_vec()?, [f32::MIN, 0.0, f32::MAX]);
    assert_eq!(device.linspace(1f32, f32::INFINITY, 2)?.to_vec()?, [1.0, f32::INFINITY]);
    Ok(())
}

#[test]
fn a_product_with_a_vector_may_have_the_most_axes() -> Result<()> {
    let device = device();
    let stack = device.array(&[1, 2, 3, 4])?.reshape([&[1; 14][..], &[2, 2]].concat())?;
    assert_eq!(stack.matmul(device.array(&[10, 1])?)?.to_vec()?, [12, 34]);
    Ok(())
}

/// The value is the published test vector of Philox4x32-10 for a counter and a key of zero.
#[test]
fn random_bits_are_philox_and_depend_only_on_seed_call_and_position() -> Result<()> {
    let device = device();
    let mut random = Random::new(&device, 0);
    let first = random.bits::<u64>([6]).to_vec()?;
    assert_eq!(first[0], 0xe169_c58d_6627_e8d5);
    assert_eq!(Random::new(&device, 0).bits::<u64>([2, 3]).to_vec()?, first);
    assert_ne!(random.bits::<u64>([6]).to_vec()?, first);
    assert_ne!(Random::new(&device, 1 << 40).bits::<u64>([6]).to_vec()?, first);
    Ok(())
}

#[test]
fn random_floats_have_their_distributions() -> Result<()> {
    let mut random = Random::new(&device(), 5);
    let halves = random.uniform::<plinth::f16>([50_000]).eval()?;
    assert_eq!((halves.min()?.to_f32(), halves.max()?.to_f32()), (0.0, 1.0 - 1.0 / 2048.0));
    let normal = random.normal::<f64>([50_000]).eval()?;
    assert!(normal.mean()?.abs() < 0.02 && (normal.var(0)? - 1.0).abs() < 0.03);
    let within_one = normal.abs().lt(1.0).count()? as f64 / 5e4;
    assert!((within_one - 0.6827).abs() < 0.01);
    Ok(())
}

#[test]
fn printing_takes_a_precision_and_elides_long_arrays() -> Result<()> {
    let device = device();
    assert_eq!(format!("{:.1}", device.array(&[0.26, 1.0])?), "[0.3, 1.0]");
    let long = device.arange::<u32>(1000)?;
    assert_eq!(long.to_string(), "[0, 1, 2, 3, 4, ..., 995, 996, 997, 998, 999]");
    assert_eq!(format!("{long:?}"), "Array<u32> { shape: [1000], memory: Device }");
    Ok(())
}
