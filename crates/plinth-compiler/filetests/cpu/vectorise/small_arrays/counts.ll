; Each lane updates a different element, so the access becomes a select on every element.
define void @plinth.kernel(ptr %p) {
entry:
  %counts = alloca [2 x i32]
  %id = call i64 @plinth.global_id.x()
  %class = and i64 %id, 1
  %at = getelementptr i32, ptr %counts, i64 %class
  %old = load i32, ptr %at
  %new = add i32 %old, 1
  store i32 %new, ptr %at
  ret void
}

declare i64 @plinth.global_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth.kernel(ptr %p) {
entry:
  %counts = alloca [2 x i32], align 4
  %id = call i64 @plinth.global_id.x()
  %class = and i64 %id, 1
  %at = getelementptr i32, ptr %counts, i64 %class
  %0 = trunc i64 %class to i32
  %1 = mul i32 %0, 4
  %2 = add i32 0, %1
  %3 = getelementptr inbounds i32, ptr %counts, i32 0
  %4 = icmp eq i32 %2, 0
  %5 = load i32, ptr %3, align 1
  %6 = getelementptr inbounds i32, ptr %counts, i32 1
  %7 = icmp eq i32 %2, 4
  %8 = load i32, ptr %6, align 1
  %9 = select i1 %7, i32 %8, i32 %5
  %new = add i32 %9, 1
  %10 = trunc i64 %class to i32
  %11 = mul i32 %10, 4
  %12 = add i32 0, %11
  %13 = getelementptr inbounds i32, ptr %counts, i32 0
  %14 = icmp eq i32 %12, 0
  %15 = load i32, ptr %13, align 1
  %16 = add i32 %15, 1
  %17 = select i1 %14, i32 %16, i32 %15
  store i32 %17, ptr %13, align 1
  %18 = getelementptr inbounds i32, ptr %counts, i32 1
  %19 = icmp eq i32 %12, 4
  %20 = load i32, ptr %18, align 1
  %21 = add i32 %20, 1
  %22 = select i1 %19, i32 %21, i32 %20
  store i32 %22, ptr %18, align 1
  ret void
}
