; An atomic sum stays an access that lock-step can see.
declare void @sum(ptr, ptr, ptr) "plinth.ptx"="atom.add.noftz.f16x2"

define void @plinth.kernel(ptr %old, ptr %address, ptr %term) {
  call void @sum(ptr %old, ptr %address, ptr %term)
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr %old, ptr %address, ptr %term) {
  %1 = load i32, ptr %term, align 4
  %2 = atomicrmw add ptr %address, i32 %1 syncscope("atom.add.noftz.f16x2") monotonic, align 4
  store i32 %2, ptr %old, align 4
  ret void
}
