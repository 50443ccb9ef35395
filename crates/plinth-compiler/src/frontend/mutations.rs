//! A seeded fuzzer: a damaged module must be translated or refused, never panic or crash.
//!
//! The seeds are modules of the kernel catalogue.
//! `MUTATION_ROUNDS` makes the run longer, and `MUTATION_SEEDS` names a folder of other modules.

use std::ops::Range;
use std::panic::catch_unwind;
use std::{env, fs};

use plinth_spirv::{Program, Source};
use plinth_testkit::{OpenCl, Opt, repository, target_directory};

use crate::cpu::{Listing, Options, listing};
use crate::{Error, frontend, lower};

const OP_EXT_INST: u32 = 12;
const OP_FUNCTION: u32 = 54;
const EDGES: [u32; 12] = [0, 1, 2, 3, 7, 8, 16, 64, 65, 1 << 16, 1 << 31, u32::MAX];

struct Random(u64);

impl Random {
    fn below(&mut self, end: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    fn among<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

fn seeds() -> Vec<Vec<u8>> {
    if let Some(folder) = env::var_os("MUTATION_SEEDS") {
        let mut paths: Vec<_> =
            fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        return paths.into_iter().map(|path| fs::read(path).unwrap()).collect();
    }
    let read = |name| {
        fs::read_to_string(
            repository().join(format!("crates/plinth-kernel-tests/kernels/{name}.cl")),
        )
        .unwrap()
    };
    let build = |name| {
        let source = OpenCl::new(read("prelude") + &read(name))
            .flag("-DWIDTH=16")
            .flag(if name == "images" { "-g" } else { "-w" });
        source
            .translator_flag("--spirv-ext=+all")
            .translator_flag("--spirv-allow-unknown-intrinsics=llvm.")
            .build(Opt::O2)
            .bytes()
    };
    ["arithmetic", "atomics", "images", "memory", "sub_groups"].map(build).into()
}

fn instructions(words: &[u32]) -> Vec<Range<usize>> {
    let at = |start: usize| Some(start..start + (words.get(start)? >> 16) as usize);
    std::iter::successors(at(5), |last| at(last.end)).collect()
}

/// Keeps the instructions' lengths, since the reader refuses all else at once.
fn mutate(seed: &[u8], random: &mut Random) -> Vec<u8> {
    let mut words: Vec<_> =
        seed.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let all = instructions(&words);
    let code = all.iter().position(|it| words[it.start] & 0xffff == OP_FUNCTION).unwrap_or(0);
    // Damage at module scope tends to hide all other damage.
    let (targets, count) =
        if random.below(3) == 0 { (&all[..], 2) } else { (&all[code..], all.len() / 200 + 2) };
    for _ in 0..=random.below(count) {
        let index = random.below(targets.len());
        let (target, other) = (targets[index].clone(), random.among(&all));
        let near = random.among(&targets[index.saturating_sub(12)..=index]);
        let word = target.start + random.below(target.len());
        let opcode = |opcode: u32| words[target.start] & !0xffff | opcode & 0xffff;
        let (place, value) = match random.below(8) {
            0 if words[target.start] & 0xffff == OP_EXT_INST && target.len() > 4 => {
                (target.start + 4, random.below(205) as u32)
            }
            0 | 1 => (target.start, opcode(random.below(405) as u32)),
            _ if word == target.start => (word, opcode(words[other.start])),
            2 => (word, random.among(&EDGES)),
            3 => (word, words[word] ^ 1 << random.below(32)),
            4 => (word, words[other.start + random.below(other.len())]),
            _ => (word, words[near.start + random.below(near.len().min(3))]),
        };
        words[place] = value;
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// How many kernels were translated, and how many refusals there were. Generating code is slow, so
/// it is done for one kernel at most, the one that `pick` chooses.
fn try_out(spirv: &[u8], pick: Option<usize>) -> [usize; 2] {
    let Ok(program) = Program::build(&[Source::new(spirv)]) else { return [0, 1] };
    let mut translated = Vec::new();
    for kernel in program.kernels() {
        let Ok(mut module) = frontend::translate_with_lines(&program, kernel) else { continue };
        lower::for_cpu(&mut module).unwrap();
        module.verify().unwrap();
        translated.push(kernel);
    }
    if let Some(kernel) = pick.and_then(|pick| translated.get(pick.checked_rem(translated.len())?))
    {
        let compiled =
            listing(&program, kernel, [64, 1, 1], Listing::Asm, &Options::from_settings());
        assert!(!matches!(compiled, Err(Error::Llvm(_))), "{compiled:?}");
    }
    [translated.len(), program.kernels().len() - translated.len()]
}

#[test]
fn damaged_modules_are_translated_or_refused() {
    let rounds = env::var("MUTATION_ROUNDS").map_or(100, |text| text.parse().unwrap());
    let (seeds, mut random) = (seeds(), Random(rounds));
    let (mut translated, mut refused) = (0, 0);
    let kept = target_directory().join("mutant.spv");
    for round in 0..rounds {
        let pick = (round % 16 == 0).then(|| random.below(1 << 16));
        let mutant = mutate(&seeds[random.below(seeds.len())], &mut random);
        // Written first, so that it also outlives a crash.
        fs::write(&kept, &mutant).unwrap();
        let [good, bad] = catch_unwind(|| try_out(&mutant, pick))
            .unwrap_or_else(|_| panic!("see {}", kept.display()));
        (translated, refused) = (translated + good, refused + bad);
    }
    println!("{translated} kernels translated, {refused} refused");
    assert!(translated > 0 && refused > 0);
}
