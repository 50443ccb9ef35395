; Two rows of four in one vector. Each row is one load, whatever the pitch, and so is a value that
; depends on the row alone.
; group: 4 4 1
; width: 8
; linear: yes
define void @plinth.kernel(ptr %p, i32 %pitch) {
entry:
  %long_x = call i64 @plinth.local_id.x()
  %long_y = call i64 @plinth.local_id.y()
  %x = trunc i64 %long_x to i32
  %y = trunc i64 %long_y to i32
  %row = mul nsw i32 %y, %pitch
  %index = add nsw i32 %row, %x
  %cell = getelementptr inbounds float, ptr %p, i32 %index
  %value = load float, ptr %cell
  %scale_at = getelementptr inbounds float, ptr %p, i32 %y
  %scale = load float, ptr %scale_at
  %scaled = fmul float %value, %scale
  store float %scaled, ptr %cell
  ret void
}

declare i64 @plinth.local_id.x() speculatable memory(none)
declare i64 @plinth.local_id.y() speculatable memory(none)

; ---- expected ----
define void @plinth.vector(ptr %p, i32 %pitch) {
start:
  %0 = call i64 @plinth.vector.x()
  %1 = insertelement <8 x i64> poison, i64 %0, i32 0
  %2 = shufflevector <8 x i64> %1, <8 x i64> poison, <8 x i32> zeroinitializer
  %3 = add <8 x i64> %2, <i64 0, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7>
  %long_y = lshr <8 x i64> %3, splat (i64 2)
  %long_x = and <8 x i64> %3, splat (i64 3)
  %x = trunc <8 x i64> %long_x to <8 x i32>
  %y = trunc <8 x i64> %long_y to <8 x i32>
  %4 = insertelement <8 x i32> poison, i32 %pitch, i32 0
  %5 = shufflevector <8 x i32> %4, <8 x i32> poison, <8 x i32> zeroinitializer
  %row = mul nsw <8 x i32> %y, %5
  %index = add nsw <8 x i32> %row, %x
  %6 = extractelement <8 x i32> %index, i32 0
  %7 = getelementptr [4 x i8], ptr %p, i32 %6
  %8 = extractelement <8 x i32> %index, i32 4
  %9 = getelementptr [4 x i8], ptr %p, i32 %8
  %10 = load <4 x float>, ptr %7, align 4
  %11 = load <4 x float>, ptr %9, align 4
  %12 = shufflevector <4 x float> %10, <4 x float> %11, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %value = shufflevector <8 x float> %12, <8 x float> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %13 = extractelement <8 x i32> %y, i32 0
  %14 = getelementptr [4 x i8], ptr %p, i32 %13
  %15 = load <2 x float>, ptr %14, align 4
  %scale = shufflevector <2 x float> %15, <2 x float> poison, <8 x i32> <i32 0, i32 0, i32 0, i32 0, i32 1, i32 1, i32 1, i32 1>
  %scaled = fmul <8 x float> %value, %scale
  %16 = shufflevector <8 x float> %scaled, <8 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  store <4 x float> %16, ptr %7, align 4
  %17 = shufflevector <8 x float> %scaled, <8 x float> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  store <4 x float> %17, ptr %9, align 4
  ret void
}
