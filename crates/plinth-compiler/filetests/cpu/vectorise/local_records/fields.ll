; @split becomes three arrays of eight. @gathered stays, since lanes pick its whole records at will.
@split = internal addrspace(3) global [8 x [3 x i32]] undef
@gathered = internal addrspace(3) global [8 x [3 x i32]] undef

define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %pair = getelementptr [3 x i32], ptr addrspace(3) @split, i64 %id, i64 1
  store <2 x i32> <i32 4, i32 5>, ptr addrspace(3) %pair
  %fixed = load i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @split, i64 28)
  %own = getelementptr [3 x i32], ptr addrspace(3) @gathered, i64 %id
  store i32 %fixed, ptr addrspace(3) %own
  %square = mul i64 %id, %id
  %any = getelementptr [3 x i32], ptr addrspace(3) @gathered, i64 %square
  store <3 x i32> zeroinitializer, ptr addrspace(3) %any, align 4
  ret void
}

declare i64 @plinth.local_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %pair = getelementptr [3 x i32], ptr addrspace(3) @split, i64 %id, i64 1
  %0 = getelementptr [4 x i8], ptr addrspace(3) @split, i64 %id
  %1 = getelementptr i32, ptr addrspace(3) %0, i64 8
  store i32 4, ptr addrspace(3) %1, align 4
  %2 = getelementptr i32, ptr addrspace(3) %0, i64 16
  store i32 5, ptr addrspace(3) %2, align 4
  %3 = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @split, i64 8), i64 8), align 4
  %own = getelementptr [3 x i32], ptr addrspace(3) @gathered, i64 %id
  store i32 %3, ptr addrspace(3) %own, align 4
  %square = mul i64 %id, %id
  %any = getelementptr [3 x i32], ptr addrspace(3) @gathered, i64 %square
  store <3 x i32> zeroinitializer, ptr addrspace(3) %any, align 4
  ret void
}
