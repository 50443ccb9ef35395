//! CUDA's conditional nodes. See `cuda/conditional.h`.

use super::{In, Out, check_flags, hip};
use crate::graph::conditional::{Condition, Form};
use crate::graph::graphs;
use crate::handle::Handle;
use crate::runtime;

/// `cudaConditionalNodeParams`.
#[repr(C)]
struct Parameters {
    condition: usize,
    form: u32,
    count: u32,
    bodies: *const Handle,
}

hip! {
    fn cudaGraphConditionalHandleCreate(out: Out<usize>, graph: Handle, default: u32, flags: u32) {
        const ASSIGN_DEFAULT: u32 = 1;
        check_flags(flags, ASSIGN_DEFAULT)?;
        out.create(|| {
            let default = (flags == ASSIGN_DEFAULT).then_some(default);
            let condition = Condition::new(runtime::current()?, default)?;
            let handle = condition.handle();
            graphs().graph(graph)?.conditions.push(condition.into());
            Ok(handle)
        })
    }

    fn __plinth_add_conditional_node(
        out: Out<Handle>,
        graph: Handle,
        after: In<Handle>,
        count: usize,
        parameters: Out<Parameters>,
    ) {
        out.create(|| {
            let given = parameters.get()?;
            let bodies = given.count as usize;
            let wanted = (given.condition, Form::new(given.form, bodies)?, bodies);
            let (node, bodies) = graphs().add_conditional(graph, after.list(count)?, wanted)?;
            parameters.set(Parameters { bodies: bodies.as_ptr(), ..given }).map(|()| node)
        })
    }
}
