//! hipRTC, which has result codes of its own.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use parking_lot::Mutex;
use plinth_spirv::bundle::to_text;

use super::{In, Out, Text};
use crate::error::{Code, Error};
use crate::handle::{Handle, Table};
use crate::rtc::{Compiled, Dialect, Program};

static PROGRAMS: Table<Mutex<Program>> =
    Table::new("program", Code::InvalidHandle, Code::InvalidHandle);

/// `hiprtcResult`, by its number.
const RESULTS: [&CStr; 12] = [
    c"HIPRTC_SUCCESS",
    c"HIPRTC_ERROR_OUT_OF_MEMORY",
    c"HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
    c"HIPRTC_ERROR_INVALID_INPUT",
    c"HIPRTC_ERROR_INVALID_PROGRAM",
    c"HIPRTC_ERROR_INVALID_OPTION",
    c"HIPRTC_ERROR_COMPILATION",
    c"HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
    c"HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
    c"HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
    c"HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
    c"HIPRTC_ERROR_INTERNAL_ERROR",
];

/// Those of CUDA 12.0.
const ARCHITECTURES: [i32; 14] = [50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 89, 90];

enum Failure {
    Input = 3,
    Program = 4,
    Compilation = 6,
    AlreadyCompiled = 8,
    NotCompiled = 9,
    Expression = 10,
    Internal = 11,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error.code == Code::InvalidHandle { Self::Program } else { Self::Input }
    }
}

type Outcome<T = ()> = Result<T, Failure>;

macro_rules! hiprtc {
    ($(fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($parameter: $type),*) -> i32 {
            let outcome = catch_unwind(AssertUnwindSafe(|| -> Outcome { $body }));
            outcome.unwrap_or(Err(Failure::Internal)).map_or_else(|failure| failure as i32, |()| 0)
        }
    )*};
}

fn with_compiled(program: Handle, user: impl FnOnce(&Compiled) -> crate::error::Result) -> Outcome {
    Ok(user(PROGRAMS.get(program)?.lock().compiled.as_ref().ok_or(Failure::Program)?)?)
}

fn compile(program: Handle, dialect: Dialect, options: &[Text]) -> Outcome {
    let options = options.iter().map(|it| Ok(it.os_text()?.to_owned()));
    let (options, program) = (options.collect::<Outcome<Vec<_>>>()?, PROGRAMS.get(program)?);
    let mut program = program.lock();
    program.compile(dialect, &options);
    program.compiled.as_ref().map(drop).ok_or(Failure::Compilation)
}

fn length(count: i32) -> Outcome<usize> {
    count.try_into().map_err(|_| Failure::Input)
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetErrorString(result: u32) -> *const c_char {
    RESULTS.get(result as usize).unwrap_or(&c"unknown hipRTC error").as_ptr()
}

hiprtc! {
    fn hiprtcVersion(major: Out<i32>, minor: Out<i32>) {
        Ok(major.set(super::device::VERSION[0]).and(minor.set(super::device::VERSION[1]))?)
    }

    fn hiprtcCreateProgram(
        out: Out<Handle>,
        source: Text,
        name: Text,
        count: i32,
        headers: In<Text>,
        names: In<Text>,
    ) {
        let pairs = names.list(length(count)?)?.iter().zip(headers.list(length(count)?)?);
        let program = Program {
            name: name.text().unwrap_or_else(|_| "program".into()),
            source: source.text()?,
            headers: pairs
                .map(|(name, text)| Ok((name.text()?, text.text()?)))
                .collect::<Outcome<_>>()?,
            ..Program::default()
        };
        Ok(out.create(|| Ok(PROGRAMS.add(Mutex::new(program))))?)
    }

    fn hiprtcDestroyProgram(program: Out<Handle>) {
        Ok(PROGRAMS.remove(program.get()?).map(drop)?)
    }

    fn hiprtcAddNameExpression(program: Handle, expression: Text) {
        let program = PROGRAMS.get(program)?;
        let mut program = program.lock();
        if program.compiled.is_some() {
            return Err(Failure::AlreadyCompiled);
        }
        program.expressions.push(expression.text()?);
        Ok(())
    }

    fn hiprtcCompileProgram(program: Handle, count: i32, options: In<Text>) {
        compile(program, Dialect::Hip, options.list(length(count)?)?)
    }

    fn nvrtcVersion(major: Out<i32>, minor: Out<i32>) {
        Ok(major.set(super::cuda::VERSION[0]).and(minor.set(super::cuda::VERSION[1]))?)
    }

    fn nvrtcGetNumSupportedArchs(out: Out<i32>) {
        Ok(out.set(ARCHITECTURES.len() as i32)?)
    }

    fn nvrtcGetSupportedArchs(out: Out<i32>) {
        Ok(out.fill(ARCHITECTURES)?)
    }

    fn nvrtcCompileProgram(program: Handle, count: i32, options: In<Text>) {
        compile(program, Dialect::Cuda, options.list(length(count)?)?)
    }

    fn hiprtcGetLoweredName(program: Handle, expression: Text, out: Out<*const c_char>) {
        let (program, expression) = (PROGRAMS.get(program)?, expression.text()?);
        let program = program.lock();
        let names = &program.compiled.as_ref().ok_or(Failure::NotCompiled)?.names;
        let index = program.expressions.iter().position(|it| *it == expression);
        Ok(out.set(names[index.ok_or(Failure::Expression)?].as_ptr())?)
    }

    fn hiprtcGetProgramLogSize(program: Handle, out: Out<usize>) {
        let bytes = PROGRAMS.get(program)?.lock().log.len();
        Ok(out.set(bytes + usize::from(bytes > 0))?)
    }

    fn hiprtcGetProgramLog(program: Handle, out: Out<u8>) {
        let log = PROGRAMS.get(program)?.lock().log.clone();
        let terminator = (!log.is_empty()).then_some(0);
        Ok(out.fill(log.into_iter().chain(terminator))?)
    }

    fn nvrtcGetProgramLogSize(program: Handle, out: Out<usize>) {
        Ok(out.set(PROGRAMS.get(program)?.lock().log.len() + 1)?)
    }

    fn nvrtcGetProgramLog(program: Handle, out: Out<u8>) {
        Ok(out.fill(PROGRAMS.get(program)?.lock().log.iter().copied().chain([0]))?)
    }

    fn hiprtcGetCodeSize(program: Handle, out: Out<usize>) {
        with_compiled(program, |it| out.set(it.code.len()))
    }

    fn nvrtcGetPTXSize(program: Handle, out: Out<usize>) {
        with_compiled(program, |it| out.set(to_text(&it.code).len() + 1))
    }

    fn nvrtcGetPTX(program: Handle, out: Out<u8>) {
        with_compiled(program, |it| out.fill(to_text(&it.code).bytes().chain([0])))
    }

    fn hiprtcGetCode(program: Handle, out: Out<u8>) {
        with_compiled(program, |it| out.fill(it.code.iter().copied()))
    }
}
