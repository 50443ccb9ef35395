//! Products of a warp's matrices, on the tensor cores.
//!
//! A form that the GPU lacks keeps its function, which shuffles and multiplies.

use plinth_llvm::Module;

use super::Target;
use crate::Error;
use crate::intrinsic::{Intrinsic, MATRIX_PRODUCT, Masked};

type Names = &'static [&'static str];

/// Shapes, the factors' types, the sums' types, and the first compute capability that has them.
const FORMS: &[(Names, Names, Names, u32)] = &[
    (&["m8n8k4"], &["f16"], &["f16", "f32"], 70),
    (&["m16n8k8"], &["f16"], &["f16", "f32"], 75),
    (&["m8n8k16"], &["s8", "u8"], &["s32"], 75),
    (&["m8n8k32"], &["s4", "u4"], &["s32"], 75),
    (&["m16n8k16"], &["f16"], &["f16", "f32"], 80),
    (&["m16n8k8", "m16n8k16"], &["bf16"], &["f32"], 80),
    (&["m16n8k4", "m16n8k8"], &["tf32"], &["f32"], 80),
    (&["m8n8k4"], &["f64"], &["f64"], 80),
    (&["m16n8k16", "m16n8k32"], &["s8", "u8"], &["s32"], 80),
    (&["m16n8k32", "m16n8k64"], &["s4", "u4"], &["s32"], 80),
];

/// The registers that a lane has of the result, the two factors and the addend, and the bits of each,
/// if the GPU has the form.
fn registers(form: &str, target: Target) -> Option<([usize; 4], usize)> {
    let parts: Vec<_> = form.split('.').filter(|&it| it != "satfinite").collect();
    let [shape, "row" | "col", "row" | "col", result, left, right, addend] = parts[..] else {
        return None;
    };
    FORMS.iter().find(|&&(shapes, factors, sums, first)| {
        shapes.contains(&shape)
            && [left, right].iter().all(|it| factors.contains(it))
            && sums.contains(&result)
            && addend == result
            && first <= target.capability()
    })?;
    let number = |text: &str| text.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let (rows, depth) = shape.split_once("n8")?;
    let (rows, depth, factor, sum) =
        (number(rows)?, number(depth)?, number(left)?, number(result)?);
    // Volta's form makes four products at once.
    let lanes = if (shape, left) == ("m8n8k4", "f16") { 8 } else { 32 };
    let (bits, sums) = (sum.max(32), rows * 8 * sum);
    Some((
        [sums, rows * depth * factor, 8 * depth * factor, sums].map(|all| all / lanes / bits),
        bits,
    ))
}

/// A function with the instruction. It stores the results at its first argument.
fn definition(form: &str, counts: [usize; 4], bits: usize) -> String {
    let list = |count: usize, item: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..count).map(item)).join(",")
    };
    let (results, mut next) = (counts[0], 0);
    let operands = counts.map(|count| {
        next += count;
        format!("{{{}}}", list(count, &|index| format!("${}", next - count + index)))
    });
    let (operands, class) = (operands.join(", "), if bits == 64 { "l" } else { "r" });
    let constraints =
        list(next, &|index| format!("{}{class}", if index < results { "=" } else { "" }));
    let (arguments, ty) = (
        list(next - results, &|it| format!("i{bits} %a{it}")),
        list(results, &|_| format!("i{bits}")),
    );
    format!(
        r#"define void @"mma.{form}"(ptr %results, {arguments}) alwaysinline convergent nounwind {{
          %all = call {{ {ty} }} asm "mma.sync.aligned.{form} {operands};", "{constraints}"({arguments})
            convergent nounwind willreturn memory(inaccessiblemem: readwrite)
          store {{ {ty} }} %all, ptr %results
          ret void
        }}"#
    )
}

pub(super) fn lower(module: &mut Module, target: Target) -> Result<(), Error> {
    let found = module.functions().filter_map(|function| {
        let form = function.string_attribute(MATRIX_PRODUCT)?;
        Some((function.name(), registers(&form, target)?, form))
    });
    for (portable, (counts, bits), form) in Vec::from_iter(found) {
        // An internal function of the same name gives way to it.
        module.link(definition(&form, counts, bits))?;
        let [portable, native] = [portable, format!("mma.{form}")]
            .map(|it| module.function(&it).expect("it is defined"));
        native.make_internal();
        let wanted = native.value_type().parameters();
        if !portable.value_type().parameters().starts_with(&wanted)
            || !portable.value_type().result().is_void()
        {
            continue;
        }
        let b = module.builder();
        for call in portable.users().into_iter().filter(|it| it.callee() == Some(portable)) {
            // The whole warp must be here, and a vote is how the later passes learn that.
            Intrinsic::Masked(Masked::Ballot)
                .call(b.before(call), &[module.i32(-1), module.i32(1), module.i32(0)]);
            b.call(native, &call.arguments()[..wanted.len()]);
            module.erase(call);
        }
    }
    Ok(())
}
