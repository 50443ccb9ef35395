; Vectors that may return before a barrier each remember where they are.
; group: 16 1 1
define void @plinth.kernel(ptr %p) {
entry:
  %id = call i64 @plinth.local_id.x()
  %low = icmp ult i64 %id, 8
  br i1 %low, label %body, label %end
body:
  call void @plinth.barrier()
  store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @flags, i64 1)
  br label %end
end:
  ret void
}

@flags = internal addrspace(3) global [2 x i32] undef

declare i64 @plinth.local_id.x() speculatable memory(none)
declare void @plinth.barrier() convergent

; ---- expected ----
define void @plinth_entry(ptr align 8 dereferenceable(72) %launch, ptr %local, i32 %x_begin, i32 %x_end, i32 %y, i32 %z) #0 {
start:
  %flags = alloca [2 x i32], align 64
  %0 = addrspacecast ptr %flags to ptr addrspace(3)
  %1 = getelementptr i32, ptr addrspace(3) %0, i64 1
  %places = alloca [4 x i32], align 4
  %2 = zext i32 %x_begin to i64
  %3 = zext i32 %x_end to i64
  br label %for.group

for.group:
  %group = phi i64 [ %2, %start ], [ %13, %finished ]
  call void @llvm.memset.p0.i64(ptr align 4 %places, i8 0, i64 16, i1 false)
  br label %round

round:
  br label %for.x

for.x:
  %.0 = phi i1 [ false, %round ], [ %.1, %next ]
  %x = phi i64 [ 0, %round ], [ %11, %next ]
  %4 = lshr i64 %x, 2
  %5 = getelementptr inbounds i32, ptr %places, i64 %4
  %6 = load i32, ptr %5, align 4
  switch i32 %6, label %next [
    i32 0, label %start1
    i32 1, label %resume
  ]

start1:
  %7 = icmp ult i64 %x, 8
  br i1 %7, label %body, label %exit

body:
  store i32 1, ptr %5, align 4
  br label %stopped

exit:
  store i32 2, ptr %5, align 4
  br label %stopped

resume:
  store i32 1, ptr addrspace(3) %1, align 4
  store i32 2, ptr %5, align 4
  br label %stopped

stopped:
  %8 = load i32, ptr %5, align 4
  %9 = icmp ne i32 %8, 2
  %10 = or i1 %.0, %9
  br label %next

next:
  %.1 = phi i1 [ %.0, %for.x ], [ %10, %stopped ]
  %11 = add nuw nsw i64 %x, 4
  %12 = icmp ult i64 %11, 16
  br i1 %12, label %for.x, label %done

done:
  br i1 %.1, label %round, label %finished

finished:
  %13 = add nuw nsw i64 %group, 1
  %14 = icmp ult i64 %13, %3
  br i1 %14, label %for.group, label %done4

done4:
  ret void
}
