; Neither a volatile load is marked, nor one through what may be another pointer.
declare ptr @ldg(ptr) "plinth.read_only"="hint"

define void @plinth.kernel(ptr %in, ptr %other, i1 %which) {
  %marked = call ptr @ldg(ptr %in)
  %field = getelementptr i8, ptr %marked, i64 4
  %cached = load i32, ptr %field
  %fresh = load volatile i32, ptr %field
  %either = select i1 %which, ptr %field, ptr %other
  %plain = load i32, ptr %either
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr %in, ptr %other, i1 %which) {
  %field = getelementptr i8, ptr %in, i64 4
  %cached = load i32, ptr %field, align 4, !invariant.load !0
  %fresh = load volatile i32, ptr %field, align 4
  %either = select i1 %which, ptr %field, ptr %other
  %plain = load i32, ptr %either, align 4
  ret void
}
