//! Kinds of memory, sharing, and the lifetime of work.

use plinth::{Memory, Result, s};

use crate::device;

const KINDS: [Memory; 3] = [Memory::Host, Memory::Device, Memory::Shared];

#[test]
fn one_and_one_make_two_in_all_nine_pairs_of_memory_kinds() -> Result<()> {
    for left in KINDS {
        for right in KINDS {
            let device = device();
            let sum =
                device.with_memory(left).array(&[1])? + device.with_memory(right).array(&[1])?;
            let sum = sum.eval()?;
            assert_eq!(sum.to_vec()?, [2], "{left:?} + {right:?}");
            assert_eq!(sum.device().memory(), if left == right { left } else { Memory::Device });
        }
    }
    Ok(())
}

#[test]
fn a_borrow_waits_for_the_work_that_writes_it() -> Result<()> {
    for memory in [Memory::Host, Memory::Shared] {
        let mut a = device().with_memory(memory).zeros::<u32>([1 << 18])?;
        for _ in 0..20 {
            a.assign(&a + 1)?;
        }
        assert!(a.as_slice()?.iter().all(|&x| x == 20));
    }
    Ok(())
}

#[test]
fn a_mutable_borrow_waits_for_the_work_that_reads_it() -> Result<()> {
    let mut a = device().with_memory(Memory::Host).ones::<u32>([1 << 20])?;
    let doubled = (&a * 2).eval()?;
    a.as_mut_slice()?.fill(0);
    assert!(doubled.as_slice()?.iter().all(|&x| x == 2));
    Ok(())
}

#[test]
fn arrays_and_their_device_can_be_dropped_with_work_in_flight() -> Result<()> {
    let total = {
        let device = device();
        let mut total = device.zeros::<u32>([1000])?;
        // Enough sizes and blocks that the pool both reuses and frees some.
        for round in 0..3 {
            let fill = |i: usize| device.full([1000 + 50 * i], round);
            for term in (0..300).map(fill).collect::<Result<Vec<_>>>()? {
                total.assign(&total + term.slice(s![..1000])?)?;
            }
        }
        total
    };
    assert_eq!(total.to_vec()?, [900; 1000]);
    drop((&total * 2).eval()?);
    Ok(())
}

#[test]
fn an_update_of_a_sole_owner_is_in_place_and_any_other_copies() -> Result<()> {
    let mut a = device().with_memory(Memory::Shared).array(&[1, 2, 3])?;
    let address = a.as_slice()?.as_ptr();
    a.assign(&a * 2)?;
    a.assign_slice(s![..;-1], a.clone())?;
    assert_eq!((a.as_slice()?, a.as_slice()?.as_ptr()), (&[6, 4, 2][..], address));

    let pending = &a + 1;
    a.as_mut_slice()?[0] = 0;
    a.assign(a.slice(s![..;-1])?)?;
    assert_eq!((a.to_vec()?, pending.to_vec()?), (vec![2, 4, 0], vec![7, 5, 3]));
    Ok(())
}

#[test]
fn writing_to_a_broadcast_view_gives_each_element_its_own_place() -> Result<()> {
    let mut a = device().array(&[1, 2])?.broadcast([2, 2])?;
    a.assign_slice(s![0, 0], 9)?;
    assert_eq!(a.to_vec()?, [9, 2, 1, 2]);
    Ok(())
}

#[test]
fn threads_share_a_device_and_its_arrays() -> Result<()> {
    let ones = device().ones::<u64>([5000])?;
    std::thread::scope(|scope| {
        for thread in 0..4 {
            let ones = &ones;
            scope.spawn(move || {
                for factor in thread * 50..thread * 50 + 50 {
                    assert_eq!((ones * factor).eval().unwrap().sum().unwrap(), 5000 * factor);
                }
            });
        }
    });
    Ok(())
}

#[test]
fn arrays_cross_between_devices_only_by_a_copy() -> Result<()> {
    let (a, b) = (device().array(&[1, 2])?, device().array(&[10, 20])?);
    assert_eq!((&a + &b).eval().unwrap_err(), plinth::Error::DifferentDevices);
    assert_eq!((a.to(b.device())? + &b).to_vec()?, [11, 22]);
    Ok(())
}
