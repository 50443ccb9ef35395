//! `CUDA_VISIBLE_DEVICES`, `HIP_VISIBLE_DEVICES` and `ROCR_VISIBLE_DEVICES`: lists of indices and
//! UUIDs, which end at the first entry that names no device.
//!
//! NVIDIA's driver has applied CUDA's list to its own GPUs before Level Zero lists them.

use plinth_ze::Device;

use crate::error::Result;

const NVIDIA: u32 = 0x10de;

#[derive(Clone, Copy)]
struct Listed {
    uuid: [u8; 16],
    is_nvidias: bool,
}

/// Those of a driver's devices that the program may see, in the order in which it sees them.
pub fn choose(devices: &[Device]) -> Result<Vec<Device>> {
    let describe = |device: &Device| {
        let properties = device.properties()?;
        Ok(Listed { uuid: properties.uuid.id, is_nvidias: properties.vendorId == NVIDIA })
    };
    let listed = devices.iter().map(describe).collect::<Result<Vec<_>>>()?;
    let lists = ["ROCR_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES"]
        .map(|name| std::env::var_os(name).map(|list| list.to_string_lossy().into_owned()));
    let visible = visible_under_rocr(&listed, lists.each_ref().map(Option::as_deref));
    Ok(visible.into_iter().map(|index| devices[index]).collect())
}

/// ROCm's own list comes first, and the others choose among what it leaves.
fn visible_under_rocr(listed: &[Listed], [rocr, cuda, hip]: [Option<&str>; 3]) -> Vec<usize> {
    // Schedulers set all three to the same list, whoever made the GPUs.
    let applies = rocr != hip.or(cuda) && !listed.iter().any(|it| it.is_nvidias);
    let left = visible(listed, None, rocr.filter(|_| applies));
    let devices: Vec<_> = left.iter().map(|&index| listed[index]).collect();
    visible(&devices, cuda, hip).into_iter().map(|index| left[index]).collect()
}

fn visible(listed: &[Listed], cuda: Option<&str>, hip: Option<&str>) -> Vec<usize> {
    // Schedulers set both to the same list.
    let (list, mut chosen) = match (cuda, hip) {
        (None, None) => return (0..listed.len()).collect(),
        (_, Some(hip)) if cuda != Some(hip) => (hip, Vec::new()),
        (Some(list), _) | (_, Some(list)) => {
            (list, (0..listed.len()).filter(|&index| listed[index].is_nvidias).collect())
        }
    };
    for entry in list.split(',').skip(chosen.len()) {
        match find(listed, entry.trim()) {
            Some(index) if !chosen.contains(&index) => chosen.push(index),
            _ => break,
        }
    }
    chosen
}

/// A UUID may be cut short, as long as it fits only one device.
fn find(listed: &[Listed], entry: &str) -> Option<usize> {
    let Some(uuid) = entry.strip_prefix("GPU-").or(entry.strip_prefix("MIG-")) else {
        return entry.parse().ok().filter(|&index| index < listed.len());
    };
    let digits = uuid.replace('-', "").to_lowercase();
    let fits = |&index: &usize| {
        format!("{:032x}", u128::from_be_bytes(listed[index].uuid)).starts_with(&digits)
    };
    let mut found = (0..listed.len()).filter(fits);
    found.next().filter(|_| !digits.is_empty() && found.next().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `nvidias` NVIDIA GPUs and then `others` other devices. Their UUIDs are ab00..., ab01... and
    /// so on.
    fn machine(nvidias: u8, others: u8) -> Vec<Listed> {
        let device = |index| {
            let uuid = std::array::from_fn(|at| if at == 1 { index } else { 0xab });
            Listed { uuid, is_nvidias: index < nvidias }
        };
        (0..nvidias + others).map(device).collect()
    }

    #[test]
    fn what_nvidias_driver_has_chosen_is_not_chosen_from_again() {
        for list in ["3", "GPU-8932f937", "MIG-GPU-8932f937/1/2"] {
            assert_eq!(visible(&machine(1, 0), Some(list), None), [0]);
            assert_eq!(visible(&machine(1, 0), Some(list), Some(list)), [0]);
        }
        assert_eq!(visible(&machine(2, 0), Some("1,0"), None), [0, 1]);
        assert_eq!(visible(&machine(2, 0), Some("2,3"), Some("1")), [1]);
        assert_eq!(visible(&machine(1, 1), Some("0"), None), [0]);
        assert_eq!(visible(&machine(1, 1), Some("0,1"), None), [0, 1]);
    }

    #[test]
    fn rocms_list_comes_first_and_is_applied_once() {
        let under = |listed: Vec<_>, lists| visible_under_rocr(&listed, lists);
        assert_eq!(under(machine(0, 4), [Some("3,1"), None, None]), [3, 1]);
        assert_eq!(under(machine(0, 4), [Some("3,1"), None, Some("1")]), [1]);
        assert_eq!(under(machine(0, 4), [Some("2,3"), Some("2,3"), None]), [2, 3]);
        assert_eq!(under(machine(0, 4), [Some("2,3"), Some("2,3"), Some("1")]), [3]);
        assert_eq!(under(machine(1, 0), [Some("3"), None, None]), [0]);
    }

    #[test]
    fn a_list_ends_at_the_first_entry_that_names_no_new_device() {
        let lists: [(_, &[usize]); 8] = [
            ("2, 0", &[2, 0]),
            ("0,2,-1,1", &[0, 2]),
            ("1,1,0", &[1]),
            ("3,0", &[]),
            ("", &[]),
            ("GPU-AB02,0", &[2, 0]),
            ("GPU-ab01abab-abab-abab-abab-abababababab", &[1]),
            ("GPU-ab0", &[]),
        ];
        for (list, expected) in lists {
            assert_eq!(visible(&machine(0, 3), Some(list), None), expected, "{list}");
            assert_eq!(visible(&machine(3, 0), None, Some(list)), expected, "{list}");
        }
    }
}
