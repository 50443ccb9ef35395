; Past 48 KiB the variables go before the local pointer arguments' memory.
@bytes = internal addrspace(3) global [3 x i8] undef, align 1
@words = internal addrspace(3) global [15000 x i32] undef, align 4

declare ptr addrspace(3) @plinth.local_base()

define void @plinth.kernel() {
  %base = call ptr addrspace(3) @plinth.local_base()
  store i8 1, ptr addrspace(3) @bytes
  store i32 2, ptr addrspace(3) @words
  store i32 3, ptr addrspace(3) %base
  ret void
}

; ---- expected ----
define void @plinth.kernel() {
  store i8 1, ptr addrspace(3) @plinth_local, align 1
  store i32 2, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @plinth_local, i64 16), align 4
  store i32 3, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @plinth_local, i64 60032), align 4
  ret void
}
