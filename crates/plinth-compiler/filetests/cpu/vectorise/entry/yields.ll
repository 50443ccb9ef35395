; Vectors yield after every four rows of their columns, and prefetch the next four.
; group: 16 1 1
; yields: yes
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.global_id.x()
  br label %loop
loop:
  %k = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %row = mul i64 %k, 1000
  %index = add i64 %row, %id
  %at = getelementptr float, ptr %p, i64 %index
  %x = load float, ptr %at
  %new = fadd float %sum, %x
  %next = add i64 %k, 1
  %again = icmp ult i64 %next, 500
  br i1 %again, label %loop, label %end
end:
  %total = phi float [ %new, %loop ]
  store float %total, ptr %p
  ret void
}

declare i64 @plinth.global_id.x() speculatable memory(none)

; ---- expected ----
define void @plinth_entry(ptr align 8 dereferenceable(80) %launch, ptr %local, i32 %x_begin, i32 %x_end, i32 %y, i32 %z) #1 {
start:
  %k.1.kept = alloca [4 x i64], align 8
  %iterations.1.kept = alloca [4 x i64], align 8
  %previous.1.kept = alloca [4 x i64], align 8
  %sum.1.kept = alloca [4 x <4 x float>], align 16
  %places = alloca [4 x i32], align 4
  %0 = zext i32 %x_begin to i64
  %1 = zext i32 %x_end to i64
  %2 = getelementptr i8, ptr %launch, i64 8
  %arguments = load ptr, ptr %2, align 8, !invariant.load !0, !dereferenceable !1, !align !2, !noundef !0
  br label %for.group

for.group:
  %group = phi i64 [ %0, %start ], [ %40, %region1 ]
  br label %for.x

for.x:
  %vector.0 = phi i64 [ 0, %for.group ], [ %8, %for.x ]
  %x = phi i64 [ 0, %for.group ], [ %9, %for.x ]
  %3 = getelementptr inbounds i64, ptr %k.1.kept, i64 %vector.0
  store i64 0, ptr %3, align 8
  %4 = getelementptr inbounds i64, ptr %iterations.1.kept, i64 %vector.0
  store i64 0, ptr %4, align 8
  %5 = getelementptr inbounds i64, ptr %previous.1.kept, i64 %vector.0
  store i64 undef, ptr %5, align 8
  %6 = getelementptr inbounds <4 x float>, ptr %sum.1.kept, i64 %vector.0
  store <4 x float> zeroinitializer, ptr %6, align 16
  %7 = getelementptr inbounds i32, ptr %places, i64 %vector.0
  store i32 1, ptr %7, align 4
  %8 = add nuw nsw i64 %vector.0, 1
  %9 = add nuw nsw i64 %x, 4
  %10 = icmp ult i64 %9, 16
  br i1 %10, label %for.x, label %round

round:
  br label %for.x4

for.x4:
  %again.0 = phi i1 [ false, %round ], [ %again.1, %next6 ]
  %vector.1 = phi i64 [ 0, %round ], [ %37, %next6 ]
  %x5 = phi i64 [ 0, %round ], [ %38, %next6 ]
  %11 = getelementptr inbounds i32, ptr %places, i64 %vector.1
  %12 = load i32, ptr %11, align 4
  %cond = icmp eq i32 %12, 1
  br i1 %cond, label %region7, label %next6

region7:
  %13 = mul nuw nsw i64 %group, 16
  %14 = add i64 %13, %x5
  %15 = getelementptr inbounds <4 x float>, ptr %sum.1.kept, i64 %vector.1
  %16 = load <4 x float>, ptr %15, align 16
  %17 = getelementptr inbounds i64, ptr %previous.1.kept, i64 %vector.1
  %18 = load i64, ptr %17, align 8
  %19 = getelementptr inbounds i64, ptr %iterations.1.kept, i64 %vector.1
  %20 = load i64, ptr %19, align 8
  %21 = getelementptr inbounds i64, ptr %k.1.kept, i64 %vector.1
  %22 = load i64, ptr %21, align 8
  br label %loop

loop:
  %sum.0 = phi <4 x float> [ %16, %region7 ], [ %new, %loop.count ]
  %left.0 = phi i32 [ 4, %region7 ], [ %34, %loop.count ]
  %previous.0 = phi i64 [ %18, %region7 ], [ %25, %loop.count ]
  %iterations.0 = phi i64 [ %20, %region7 ], [ %30, %loop.count ]
  %k.0 = phi i64 [ %22, %region7 ], [ %next14, %loop.count ]
  %row = mul i64 %k.0, 1000
  %23 = add i64 %row, %14
  %24 = getelementptr [4 x i8], ptr %arguments, i64 %23
  %x13 = load <4 x float>, ptr %24, align 4
  %25 = ptrtoint ptr %24 to i64
  %26 = freeze i64 %previous.0
  %27 = sub i64 %25, %26
  %28 = mul i64 %27, 4
  %29 = getelementptr i8, ptr %24, i64 %28
  call void @llvm.prefetch.p0(ptr %29, i32 0, i32 3, i32 1)
  %30 = add i64 %iterations.0, 1
  %31 = icmp slt i64 %iterations.0, 4
  %32 = select i1 %31, i64 1024, i64 0
  %33 = getelementptr i8, ptr %24, i64 %32
  call void @llvm.prefetch.p0(ptr %33, i32 0, i32 3, i32 1)
  %new = fadd <4 x float> %sum.0, %x13
  %next14 = add i64 %k.0, 1
  %again15 = icmp ult i64 %next14, 500
  br i1 %again15, label %loop.count, label %end

loop.count:
  %34 = sub i32 %left.0, 1
  %35 = icmp eq i32 %34, 0
  br i1 %35, label %loop.restart8, label %loop

end:
  %36 = extractelement <4 x float> %new, i64 3
  store float %36, ptr %arguments, align 4
  store i32 2, ptr %11, align 4
  br label %next6

loop.restart8:
  store <4 x float> %new, ptr %15, align 16
  store i64 %25, ptr %17, align 8
  store i64 %30, ptr %19, align 8
  store i64 %next14, ptr %21, align 8
  store i32 1, ptr %11, align 4
  br label %next6

next6:
  %again.1 = phi i1 [ %again.0, %for.x4 ], [ true, %loop.restart8 ], [ %again.0, %end ]
  %37 = add nuw nsw i64 %vector.1, 1
  %38 = add nuw nsw i64 %x5, 4
  %39 = icmp ult i64 %38, 16
  br i1 %39, label %for.x4, label %done20

done20:
  br i1 %again.1, label %round, label %region1

region1:
  %40 = add nuw nsw i64 %group, 1
  %41 = icmp ult i64 %40, %1
  br i1 %41, label %for.group, label %done21

done21:
  ret void
}
