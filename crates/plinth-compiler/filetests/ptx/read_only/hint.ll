; A hint does not reach a load through what may be another pointer, and is dropped where the same
; pointer is also written through.
declare ptr @ldg(ptr) "plinth.read_only"="hint"

define void @plinth.kernel(ptr %in, ptr %mixed, ptr %written, ptr %other, i1 %which) {
  %marked = call ptr @ldg(ptr %in)
  %field = getelementptr i8, ptr %marked, i64 4
  %cached = load i32, ptr %field
  %second = call ptr @ldg(ptr %mixed)
  %either = select i1 %which, ptr %second, ptr %other
  %plain = load i32, ptr %either
  %third = call ptr @ldg(ptr %written)
  %old = load i32, ptr %third
  store i32 %old, ptr %written
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr %in, ptr %mixed, ptr %written, ptr %other, i1 %which) {
  %field = getelementptr i8, ptr %in, i64 4
  %cached = load i32, ptr %field, align 4, !invariant.load !0
  %either = select i1 %which, ptr %mixed, ptr %other
  %plain = load i32, ptr %either, align 4
  %old = load i32, ptr %written, align 4
  store i32 %old, ptr %written, align 4
  ret void
}
