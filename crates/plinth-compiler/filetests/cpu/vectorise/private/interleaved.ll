; The lanes' copies are interleaved word by word, so a wider access is split into words.
define void @plinth.kernel(i64 %i) {
entry:
  %array = alloca [8 x float], align 4
  store <2 x float> zeroinitializer, ptr %array, align 4
  %element = getelementptr inbounds float, ptr %array, i64 %i
  %value = load float, ptr %element, align 4
  ret void
}

; ---- expected ----
define void @plinth.kernel(i64 %i) {
entry:
  %array1 = alloca [1152 x i8], align 64, !plinth.margins !0
  %0 = getelementptr inbounds i8, ptr %array1, i64 512
  %1 = call i64 @plinth.vector.lane()
  %2 = getelementptr inbounds [4 x i8], ptr %0, i64 %1
  %3 = getelementptr inbounds i8, ptr %2, i32 0
  %4 = getelementptr inbounds i32, ptr %3, i64 0
  store float 0.000000e+00, ptr %4, align 4
  %5 = getelementptr inbounds i32, ptr %3, i64 4
  store float 0.000000e+00, ptr %5, align 4
  %6 = trunc nsw i64 %i to i32
  %7 = mul nsw i32 %6, 4
  %8 = add nsw i32 0, %7
  %9 = mul nsw i32 %8, 4
  %10 = getelementptr inbounds i8, ptr %2, i32 %9
  %value = load float, ptr %10, align 4
  ret void
}
