//! Mistakes give errors that say what was wrong, and leave the device usable.

use std::fmt::Debug;

use plinth::{Error, Memory, Result, s};

use crate::device;

#[track_caller]
fn fails<T: Debug>(result: Result<T>, message: &str) {
    assert_eq!(result.unwrap_err().to_string(), message);
}

#[test]
fn a_shape_mismatch_names_both_shapes() -> Result<()> {
    let device = device();
    let (mut a, b) = (device.zeros::<f32>([2, 3])?, device.zeros::<f32>([2])?);
    fails((1.0 + (&a + &b).sin()).sum(), "cannot broadcast shapes [2, 3] and [2]");
    fails(a.matmul(&a), "cannot multiply as matrices shapes [2, 3] and [2, 3]");
    fails(a.matmul(2.0), "cannot multiply as matrices shapes [2, 3] and []");
    fails(a.reshape([5]), "cannot reshape between shapes [2, 3] and [5]");
    fails(a.broadcast([3]), "cannot broadcast shapes [2, 3] and [3]");
    fails(a.filter(b.gt(0.0)), "cannot broadcast shapes [2] and [2, 3]");
    fails(a.assign_slice(s![0, ..], a.clone()), "cannot broadcast shapes [2, 3] and [3]");
    assert_eq!(a.to_vec()?, [0.0; 6]);
    Ok(())
}

#[test]
fn a_bad_axis_is_refused() -> Result<()> {
    let a = device().zeros::<i32>([2, 3])?;
    fails(a.along([2]).sum(), "axes [2] do not suit an array of shape [2, 3]");
    fails(a.along([1, 1]).max(), "axes [1, 1] do not suit an array of shape [2, 3]");
    fails(a.permute([0]), "axes [0] do not suit an array of shape [2, 3]");
    fails(a.cumsum(2), "axes [2] do not suit an array of shape [2, 3]");
    fails(a.slice(s![0, 0])?.sort(0), "axes [0] do not suit an array of shape []");
    Ok(())
}

#[test]
fn a_bad_index_is_refused() -> Result<()> {
    let device = device();
    let a = device.zeros::<i32>([2, 3])?;
    fails(a.get([1, 3]), "index 3 is outside axis 1, of length 3");
    fails(a.get([1]), "bad slice: 1 axes, for shape [2, 3]");
    fails(a.slice(s![-3, ..]), "index -3 is outside axis 0, of length 2");
    fails(a.slice(s![.., ..4]), "index 4 is outside axis 1, of length 3");
    let still = plinth::ndarray::SliceInfoElem::Slice { start: 0, end: None, step: 0 };
    fails(a.slice([still; 2]), "bad slice: a step of zero on axis 0");
    fails(a.take(1, device.array(&[0i8, -1])?), "index -1 is outside axis 1, of length 3");
    fails(a.take(0, u64::MAX), "index 18446744073709551615 is outside axis 0, of length 2");
    assert_eq!(a.slice(s![..;isize::MAX, ..;isize::MIN])?.shape(), [1, 1]);
    Ok(())
}

#[test]
fn a_size_past_the_limits_is_refused() -> Result<()> {
    let device = device();
    assert!(matches!(device.zeros::<u8>([usize::MAX, 2]), Err(Error::TooLarge(_))));
    assert!(matches!(device.zeros::<u8>([0, 1 << 40, 1 << 40]), Err(Error::TooLarge(_))));
    assert!(matches!(device.zeros::<u8>([1; 17]), Err(Error::TooLarge(_))));
    assert_eq!(device.zeros::<f64>([1 << 50]).unwrap_err(), Error::OutOfMemory(1 << 53));
    let vast = device.ones::<u8>([1])?.broadcast([1 << 50])?;
    assert!(vast.to_string().starts_with("<out of memory"));
    assert_eq!(device.ones::<u8>([2])?.to_vec()?, [1, 1]);
    Ok(())
}

#[test]
fn only_contiguous_host_memory_is_a_slice() -> Result<()> {
    let device = device();
    let on_device = device.zeros::<u8>([2, 2])?;
    fails(on_device.as_slice(), "cannot borrow the array as a slice: it is in device memory");
    let turned = on_device.to(&device.with_memory(Memory::Host))?.transpose();
    assert!(matches!(turned.as_slice(), Err(Error::NotASlice(_))));
    assert_eq!(turned.eval()?.as_slice()?, [0; 4]);
    Ok(())
}
