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
  %previous.1.kept = alloca [4 x i64], align 8
  %sum.1.kept = alloca [4 x <4 x float>], align 16
  %places = alloca [4 x i32], align 4
  %0 = zext i32 %x_begin to i64
  %1 = zext i32 %x_end to i64
  %2 = getelementptr i8, ptr %launch, i64 8
  %arguments = load ptr, ptr %2, align 8, !invariant.load !0, !dereferenceable !1, !align !2, !noundef !0
  br label %for.group

for.group:
  %group = phi i64 [ %0, %start ], [ %34, %region1 ]
  br label %for.x

for.x:
  %vector.0 = phi i64 [ 0, %for.group ], [ %7, %for.x ]
  %x = phi i64 [ 0, %for.group ], [ %8, %for.x ]
  %3 = getelementptr inbounds i64, ptr %k.1.kept, i64 %vector.0
  store i64 0, ptr %3, align 8
  %4 = getelementptr inbounds i64, ptr %previous.1.kept, i64 %vector.0
  store i64 0, ptr %4, align 8
  %5 = getelementptr inbounds <4 x float>, ptr %sum.1.kept, i64 %vector.0
  store <4 x float> zeroinitializer, ptr %5, align 16
  %6 = getelementptr inbounds i32, ptr %places, i64 %vector.0
  store i32 1, ptr %6, align 4
  %7 = add nuw nsw i64 %vector.0, 1
  %8 = add nuw nsw i64 %x, 4
  %9 = icmp ult i64 %8, 16
  br i1 %9, label %for.x, label %round

round:
  br label %for.x4

for.x4:
  %again.0 = phi i1 [ false, %round ], [ %again.1, %next6 ]
  %vector.1 = phi i64 [ 0, %round ], [ %31, %next6 ]
  %x5 = phi i64 [ 0, %round ], [ %32, %next6 ]
  %10 = getelementptr inbounds i32, ptr %places, i64 %vector.1
  %11 = load i32, ptr %10, align 4
  %cond = icmp eq i32 %11, 1
  br i1 %cond, label %region7, label %next6

region7:
  %12 = mul nuw nsw i64 %group, 16
  %13 = add i64 %12, %x5
  %14 = getelementptr inbounds <4 x float>, ptr %sum.1.kept, i64 %vector.1
  %15 = load <4 x float>, ptr %14, align 16
  %16 = getelementptr inbounds i64, ptr %previous.1.kept, i64 %vector.1
  %17 = load i64, ptr %16, align 8
  %18 = getelementptr inbounds i64, ptr %k.1.kept, i64 %vector.1
  %19 = load i64, ptr %18, align 8
  br label %loop

loop:
  %sum.0 = phi <4 x float> [ %15, %region7 ], [ %new, %loop.count ]
  %left.0 = phi i32 [ 4, %region7 ], [ %28, %loop.count ]
  %previous.0 = phi i64 [ %17, %region7 ], [ %22, %loop.count ]
  %k.0 = phi i64 [ %19, %region7 ], [ %next13, %loop.count ]
  %row = mul i64 %k.0, 1000
  %20 = add i64 %row, %13
  %21 = getelementptr [4 x i8], ptr %arguments, i64 %20
  %x12 = load <4 x float>, ptr %21, align 4
  %22 = ptrtoint ptr %21 to i64
  %23 = icmp eq i64 %previous.0, 0
  %24 = sub i64 %22, %previous.0
  %25 = mul i64 %24, 4
  %26 = select i1 %23, i64 1024, i64 %25
  %27 = getelementptr i8, ptr %21, i64 %26
  call void @llvm.prefetch.p0(ptr %27, i32 0, i32 3, i32 1)
  %new = fadd <4 x float> %sum.0, %x12
  %next13 = add i64 %k.0, 1
  %again14 = icmp ult i64 %next13, 500
  br i1 %again14, label %loop.count, label %end

loop.count:
  %28 = sub i32 %left.0, 1
  %29 = icmp eq i32 %28, 0
  br i1 %29, label %loop.restart8, label %loop

end:
  %30 = extractelement <4 x float> %new, i64 3
  store float %30, ptr %arguments, align 4
  store i32 2, ptr %10, align 4
  br label %next6

loop.restart8:
  store <4 x float> %new, ptr %14, align 16
  store i64 %22, ptr %16, align 8
  store i64 %next13, ptr %18, align 8
  store i32 1, ptr %10, align 4
  br label %next6

next6:
  %again.1 = phi i1 [ %again.0, %for.x4 ], [ true, %loop.restart8 ], [ %again.0, %end ]
  %31 = add nuw nsw i64 %vector.1, 1
  %32 = add nuw nsw i64 %x5, 4
  %33 = icmp ult i64 %32, 16
  br i1 %33, label %for.x4, label %done18

done18:
  br i1 %again.1, label %round, label %region1

region1:
  %34 = add nuw nsw i64 %group, 1
  %35 = icmp ult i64 %34, %1
  br i1 %35, label %for.group, label %done19

done19:
  ret void
}
