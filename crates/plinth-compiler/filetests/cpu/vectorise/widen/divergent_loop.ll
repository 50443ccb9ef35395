; The loop runs while any lane is active, and each lane keeps the count with which it left.
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.global_id.x()
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %count, 1
  %again = icmp ult i64 %next, %id
  br i1 %again, label %loop, label %end
end:
  %last = phi i64 [ %next, %loop ]
  %out = getelementptr i64, ptr %p, i64 %id
  store i64 %last, ptr %out
  ret void
}

declare i64 @plinth.global_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth.vector(ptr %p) {
start:
  %0 = call i64 @plinth.group_id.x()
  %1 = call i64 @plinth.group_size.x()
  %2 = mul nuw nsw i64 %0, %1
  %3 = and i64 %2, -4
  %4 = call i64 @plinth.vector.x()
  %5 = add i64 %3, %4
  br label %loop.full

loop.full:
  %count.1 = phi i64 [ 0, %start ], [ %next, %loop.full ]
  %next = add i64 %count.1, 1
  %6 = insertelement <4 x i64> poison, i64 %next, i32 0
  %7 = shufflevector <4 x i64> %6, <4 x i64> poison, <4 x i32> zeroinitializer
  %8 = insertelement <4 x i64> poison, i64 %5, i32 0
  %9 = shufflevector <4 x i64> %8, <4 x i64> poison, <4 x i32> zeroinitializer
  %10 = add <4 x i64> %9, <i64 0, i64 1, i64 2, i64 3>
  %again = icmp ult <4 x i64> %7, %10
  %11 = add i64 %5, 3
  %12 = icmp ult i64 %next, %5
  %13 = icmp ult i64 %next, %11
  %14 = icmp ule i64 %5, %11
  %15 = and i1 %12, %13
  %16 = and i1 %14, %15
  %17 = freeze i1 %16
  br i1 %17, label %loop.full, label %part, !prof !0

part:
  %18 = xor <4 x i1> %again, splat (i1 true)
  %19 = bitcast <4 x i1> %again to i4
  %20 = icmp ne i4 %19, 0
  br i1 %20, label %loop.partial, label %end

loop.partial:
  %.0 = phi <4 x i1> [ %again, %part ], [ %24, %loop.partial ]
  %count.0 = phi i64 [ %next, %part ], [ %next2, %loop.partial ]
  %last.0 = phi <4 x i64> [ %7, %part ], [ %26, %loop.partial ]
  %next2 = add i64 %count.0, 1
  %21 = insertelement <4 x i64> poison, i64 %next2, i32 0
  %22 = shufflevector <4 x i64> %21, <4 x i64> poison, <4 x i32> zeroinitializer
  %again3 = icmp ult <4 x i64> %22, %10
  %23 = xor <4 x i1> %again3, splat (i1 true)
  %24 = select <4 x i1> %.0, <4 x i1> %again3, <4 x i1> zeroinitializer
  %25 = select <4 x i1> %.0, <4 x i1> %23, <4 x i1> zeroinitializer
  %26 = select <4 x i1> %25, <4 x i64> %22, <4 x i64> %last.0
  %27 = bitcast <4 x i1> %24 to i4
  %28 = icmp ne i4 %27, 0
  br i1 %28, label %loop.partial, label %end

end:
  %last.1 = phi <4 x i64> [ %26, %loop.partial ], [ %7, %part ]
  %29 = getelementptr [8 x i8], ptr %p, i64 %5
  store <4 x i64> %last.1, ptr %29, align 4
  ret void
}
