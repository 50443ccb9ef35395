//! Objects of the program's that graphs keep alive.

use std::sync::Arc;

use super::{Out, check_flags, hip};
use crate::error::{Result, ensure};
use crate::graph::graphs;
use crate::graph::user_object::{Reference, USER_OBJECTS, UserObject};
use crate::handle::Handle;
use crate::operation::HostFunction;

fn check_count(count: u32) -> Result {
    ensure!(count > 0 && i32::try_from(count).is_ok(), "the count is {count}");
    Ok(())
}

hip! {
    fn hipUserObjectCreate(
        out: Out<Handle>,
        data: usize,
        function: Option<unsafe extern "C" fn(usize)>,
        count: u32,
        flags: u32,
    ) {
        check_count(count)?;
        ensure!(function.is_some(), "the destructor is null");
        ensure!(flags == 1, "the flags must be hipUserObjectNoDestructorSync");
        out.create(|| Ok(UserObject::create(HostFunction { function, data }, count)))
    }

    fn hipUserObjectRetain(object: Handle, count: u32) {
        check_count(count)?;
        USER_OBJECTS.get(object).map(|object| object.retain(count))
    }

    fn hipUserObjectRelease(object: Handle, count: u32) {
        check_count(count)?;
        USER_OBJECTS.get(object)?.release(count)
    }

    fn hipGraphRetainUserObject(graph: Handle, object: Handle, count: u32, flags: u32) {
        const MOVE: u32 = 1;
        check_count(count).and(check_flags(flags, MOVE))?;
        let (object, mut graphs) = (USER_OBJECTS.get(object)?, graphs());
        let references = &mut graphs.graph(graph)?.user_objects;
        if flags != MOVE {
            object.retain(count);
        }
        references.push(Arc::new(Reference { object, count }));
        Ok(())
    }

    fn hipGraphReleaseUserObject(graph: Handle, object: Handle, count: u32) {
        check_count(count)?;
        let (object, mut graphs) = (USER_OBJECTS.get(object)?, graphs());
        let references = &mut graphs.graph(graph)?.user_objects;
        let old: Vec<_> =
            references.extract_if(.., |it| it.object.handle == object.handle).collect();
        // Instances share the old references, so what the graph keeps is counted afresh.
        let count =
            old.iter().map(|it| it.count).fold(0, u32::saturating_add).saturating_sub(count);
        if count > 0 {
            object.retain(count);
            references.push(Arc::new(Reference { object, count }));
        }
        drop(graphs);
        drop(old);
        Ok(())
    }
}
