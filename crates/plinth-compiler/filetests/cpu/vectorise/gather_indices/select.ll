; The second index has a constant that 32 bits do not hold.
define void @plinth.kernel(ptr %p, <2 x i32> %x, <2 x i1> %c) {
  %wide = sext <2 x i32> %x to <2 x i64>
  %near = select <2 x i1> %c, <2 x i64> splat (i64 -4), <2 x i64> %wide
  %a = getelementptr float, ptr %p, <2 x i64> %near
  %v = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> %a, <2 x i1> %c, <2 x float> poison)
  %far = select <2 x i1> %c, <2 x i64> splat (i64 2147483648), <2 x i64> %wide
  %b = getelementptr float, ptr %p, <2 x i64> %far
  call void @llvm.masked.scatter.v2f32.v2p0(<2 x float> %v, <2 x ptr> %b, <2 x i1> %c)
  ret void
}

; ---- expected ----
define void @plinth.kernel(ptr %p, <2 x i32> %x, <2 x i1> %c) {
  %wide = sext <2 x i32> %x to <2 x i64>
  %near = select <2 x i1> %c, <2 x i64> splat (i64 -4), <2 x i64> %wide
  %a = getelementptr float, ptr %p, <2 x i64> %near
  %1 = select <2 x i1> %c, <2 x i32> splat (i32 -4), <2 x i32> %x
  %2 = sext <2 x i32> %1 to <2 x i64>
  %3 = getelementptr float, ptr %p, <2 x i64> %2
  %v = call <2 x float> @llvm.masked.gather.v2f32.v2p0(<2 x ptr> %3, <2 x i1> %c, <2 x float> poison)
  %far = select <2 x i1> %c, <2 x i64> splat (i64 2147483648), <2 x i64> %wide
  %b = getelementptr float, ptr %p, <2 x i64> %far
  call void @llvm.masked.scatter.v2f32.v2p0(<2 x float> %v, <2 x ptr> %b, <2 x i1> %c)
  ret void
}
