#!/usr/bin/env python3
"""Write src/cl/generated.rs from the OpenCL headers.

    crates/plinth-abi/generate_opencl.py INCLUDE_DIR

INCLUDE_DIR holds CL/cl_icd.h. Functions and the dispatch table are read after the C preprocessor.
Constants are read from the headers' text, where a comment gives the type of each run of them.
"""

import re
import subprocess
import sys
from pathlib import Path

OUTPUT = Path(__file__).resolve().parent / "src" / "cl" / "generated.rs"
# The extensions whose constants and functions are declared, beside the core's and the table's.
EXTENSIONS = (
    "cl_ext_float_atomics",
    "cl_khr_create_command_queue",
    "cl_khr_device_uuid",
    "cl_khr_fp16",
    "cl_khr_icd",
    "cl_khr_il_program",
    "cl_khr_integer_dot_product",
    "cl_khr_suggested_local_work_size",
    "cl_intel_required_subgroup_size",
    "cl_intel_unified_shared_memory",
)
SCALARS = {
    **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)},
    **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
    "size_t": "usize",
    "intptr_t": "usize",
    "char": "c_char",
    "int": "i32",
    "unsigned char": "u8",
    "unsigned int": "u32",
    "void": "c_void",
}
HANDLES = (
    "platform_id",
    "device_id",
    "context",
    "command_queue",
    "mem",
    "program",
    "kernel",
    "event",
    "sampler",
)
STRUCTURES = ("cl_image_format", "cl_image_desc")
# The types of constants whose comment names no type.
UNTYPED = {"error codes": "i32", "command execution status": "i32"}


def split(parameters: str) -> list[str]:
    """Splits at the commas that are outside parentheses."""
    parts, depth = [""], 0
    for character in parameters:
        depth += (character == "(") - (character == ")")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip() not in ("", "void")]


class Types:
    """Turns C types into Rust's, through the headers' typedefs."""

    def __init__(self, code: str) -> None:
        found = re.findall(r"typedef ([\w ]+?[ *]+)(\w+) *;", code)
        self.typedefs = {name: target.strip() for target, name in found}

    def named(self, name: str) -> str:
        if name in SCALARS:
            return SCALARS[name]
        if name in STRUCTURES or name.removeprefix("cl_") in HANDLES:
            return name
        target = self.typedefs[name]
        return "*mut c_void" if target.endswith("*") else self.named(target)

    def of(self, text: str) -> str:
        rust = self.named(" ".join(text.replace("*", " ").replace("const ", " ").split()))
        for depth in range(text.count("*")):
            rust = f"*const {rust}" if depth == 0 and "const " in text else f"*mut {rust}"
        return rust

    def function(self, result: str, parameters: str) -> str:
        takes = ", ".join(self.parameter(it)[1] for it in split(parameters))
        returns = "" if result.strip() == "void" else f" -> {self.of(result)}"
        return f'unsafe extern "C" fn({takes}){returns}'

    def parameter(self, text: str) -> tuple[str, str]:
        if callback := re.fullmatch(r"(\w+) *\( *\* *(\w+)\) *\((.*)\)", text):
            return callback[2], f"Option<{self.function(callback[1], callback[3])}>"
        if text.endswith("*"):
            return "", self.of(text)
        plain = re.fullmatch(r"(.*[ *])(\w+)(\[\])?", text)
        if plain is None:
            sys.exit(f"cannot read the parameter {text!r}")
        return plain[2], self.of(plain[1] + ("*" if plain[3] else ""))


def constants(text: str, types: Types) -> list[str]:
    out, kind = [], "u32"
    pattern = r"^/\* (.*) \*/$|^#define (CL_\w+) +(-?\d+|0x[0-9A-Fa-f]+|\(1 << \d+\))\s"
    for comment, name, value in re.findall(pattern, text, re.MULTILINE):
        if name:
            out.append(f"pub const {name}: {kind} = {value.strip('()')};")
        elif "reserved" not in comment.lower():
            first = comment.split()[0]
            otherwise = "u64" if "bitfield" in comment else UNTYPED.get(comment.lower(), "u32")
            kind = types.named(first) if first in types.typedefs else otherwise
    return out


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]) / "CL"
    command = ["cc", "-E", "-P", "-DCL_TARGET_OPENCL_VERSION=300", "-I", sys.argv[1]]
    code = subprocess.check_output([*command, folder / "cl_icd.h"], text=True)
    code = re.sub(r"__attribute__ *\(\((\w|\(\w*\))*\)\)", "", " ".join(code.split()))
    types = Types(code)
    sections = re.split(r"^/\*{10,}\n\* ", (folder / "cl_ext.h").read_text(), flags=re.MULTILINE)
    extensions = "".join(it for it in sections if it.split("\n")[0] in EXTENSIONS)

    table = code.split("struct _cl_icd_dispatch {")[1].split("}")[0]
    slots = re.findall(r"(\w+) \* *(\w+);", table)
    wanted = {name for _, name in slots} | set(
        re.findall(r"^(cl\w+)_t\(", extensions, re.MULTILINE)
    )
    signatures, functions, replies = {}, {}, {}
    for result, name, takes in re.findall(r"typedef ([\w ]+[ *]+)(cl\w+)_t *\(([^;]*)\) *;", code):
        if name in wanted:
            names = [types.parameter(it)[0] for it in split(takes)]
            quoted = ", ".join(f'"{it}"' for it in names)
            signatures[name] = f"pub type {name} = {types.function(result, takes)};"
            functions[name] = f'pub const {name}: Function = Function::new("{name}", &[{quoted}]);'
            reply = "InLastArgument" if names[-1:] == ["errcode_ret"] else "Returned"
            replies[name] = f"pub type {name} = super::{reply};"
    filled = (f"Some(function::{name})" if name in functions else "None" for _, name in slots)

    values = constants((folder / "cl.h").read_text() + extensions, types)
    errors = re.findall(r"const (\w+): i32 = -", "".join(values).split("CL_FALSE")[0])
    named_errors = ", ".join(f'({name}, "{name}")' for name in errors)

    lines = [
        "// Written by generate_opencl.py from the OpenCL headers. Do not edit.\n",
        "use super::*;\nuse crate::Function;\n",
        *values,
        "\n/// The error codes of the core API, with their names.",
        f"pub const ERRORS: &[(i32, &str)] = &[{named_errors}];",
        "\n/// The type of each function.\npub mod signature {\nuse core::ffi::*;\n\nuse super::*;\n",
        *signatures.values(),
        "}\n\n/// The description of each function.\npub mod function {\nuse super::Function;\n",
        *functions.values(),
        "}\n\n/// Where each function gives its error code.\npub mod code {",
        *replies.values(),
        "}\n\n/// All of the functions.",
        f"pub const FUNCTIONS: &[Function] = &[{', '.join(f'function::{it}' for it in functions)}];",
        "\n/// The slots of `cl_icd_dispatch`. Those that only Windows has are `None`.",
        f"pub const DISPATCH: &[Option<Function>] = &[{', '.join(filled)}];",
    ]
    OUTPUT.write_text("\n".join(lines) + "\n")
    subprocess.run(["rustfmt", "--edition", "2024", OUTPUT], check=True)


if __name__ == "__main__":
    main()
