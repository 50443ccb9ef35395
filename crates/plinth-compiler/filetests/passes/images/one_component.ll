; A component that is not used is not loaded, and reading needs no branch.
declare <4 x i32> @plinth.image.read.v4i32(i64, i32, i32, i32)

define i32 @plinth.kernel(i64 %image, i32 %x) {
  %texel = call <4 x i32> @plinth.image.read.v4i32(i64 %image, i32 %x, i32 0, i32 0)
  %red = extractelement <4 x i32> %texel, i32 0
  ret i32 %red
}

; ---- expected ----
define i32 @plinth.kernel(i64 %image, i32 %x) {
  %1 = inttoptr i64 %image to ptr addrspace(1)
  %2 = getelementptr i8, ptr addrspace(1) %1, i64 52
  %3 = load i32, ptr addrspace(1) %2, align 4, !invariant.load !0
  %4 = icmp eq i32 %3, 0
  %5 = getelementptr i8, ptr addrspace(1) %1, i64 56
  %6 = load i32, ptr addrspace(1) %5, align 4, !invariant.load !0
  %7 = getelementptr i8, ptr addrspace(1) %1, i64 44
  %8 = load i32, ptr addrspace(1) %7, align 4, !invariant.load !0
  %9 = and i32 %8, -3
  %10 = icmp eq i32 %9, 1
  %11 = getelementptr i8, ptr addrspace(1) %1, i64 32
  %12 = load i32, ptr addrspace(1) %11, align 4, !invariant.load !0
  %13 = icmp ult i32 %x, %12
  %14 = getelementptr i8, ptr addrspace(1) %1, i64 36
  %15 = load i32, ptr addrspace(1) %14, align 4, !invariant.load !0
  %16 = icmp ne i32 %15, 0
  %17 = and i1 %13, %16
  %18 = getelementptr i8, ptr addrspace(1) %1, i64 40
  %19 = load i32, ptr addrspace(1) %18, align 4, !invariant.load !0
  %20 = icmp ne i32 %19, 0
  %21 = and i1 %17, %20
  %22 = load ptr addrspace(1), ptr addrspace(1) %1, align 8, !invariant.load !0
  %23 = getelementptr i8, ptr addrspace(1) %1, i64 8
  %24 = load i64, ptr addrspace(1) %23, align 8, !invariant.load !0
  %25 = add i32 %12, -1
  %26 = call i32 @llvm.smin.i32(i32 %x, i32 %25)
  %27 = call i32 @llvm.smax.i32(i32 %26, i32 0)
  %28 = zext nneg i32 %27 to i64
  %29 = mul i64 %24, %28
  %30 = getelementptr i8, ptr addrspace(1) %22, i64 %29
  %31 = getelementptr i8, ptr addrspace(1) %1, i64 48
  %32 = load i32, ptr addrspace(1) %31, align 4, !invariant.load !0
  %33 = lshr i32 %32, 3
  %34 = zext nneg i32 %33 to i64
  %35 = ptrtoint ptr addrspace(1) %30 to i64
  %36 = add i64 %35, %34
  %37 = and i64 %36, 3
  %38 = sub nsw i64 %34, %37
  %39 = getelementptr i8, ptr addrspace(1) %30, i64 %38
  %40 = load i32, ptr addrspace(1) %39, align 4
  %41 = sub i32 0, %3
  %42 = trunc nuw nsw i64 %37 to i32
  %43 = shl nuw nsw i32 %42, 3
  %44 = and i32 %32, 7
  %45 = or disjoint i32 %43, %44
  %46 = sub i32 %41, %45
  %47 = and i32 %46, 31
  %48 = shl i32 %40, %47
  %49 = select i1 %21, i32 %48, i32 0
  %50 = and i32 %41, 31
  %51 = ashr i32 %49, %50
  %52 = lshr i32 %49, %50
  %53 = select i1 %10, i32 %51, i32 %52
  %54 = select i1 %4, i32 %6, i32 %53
  ret i32 %54
}
