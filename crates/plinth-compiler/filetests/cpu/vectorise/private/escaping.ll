; An address that escapes must stay an ordinary pointer. With a barrier, every vector has its own.
; group: 16 1 1
define void @plinth.kernel(ptr %p) {
entry:
  %array = alloca [8 x float], align 4
  store ptr %array, ptr %p
  call void @plinth.barrier()
  ret void
}

declare void @plinth.barrier() convergent

; ---- expected ----
define void @plinth.kernel(ptr %p) {
entry:
  %array1 = alloca [1536 x i8], align 64, !plinth.margins !0
  %0 = getelementptr inbounds i8, ptr %array1, i64 512
  %1 = call i64 @plinth.vector.number()
  %2 = getelementptr inbounds [128 x i8], ptr %0, i64 %1
  %3 = call i64 @plinth.vector.lane()
  %4 = getelementptr inbounds [32 x i8], ptr %2, i64 %3
  store ptr %4, ptr %p, align 8
  call void @plinth.barrier()
  ret void
}
