# find_package(hip): hip::host is the runtime, and hip::device also compiles a target's C++ as HIP,
# for which the C++ compiler must be Plinth's hipcc or clang++.

get_filename_component(_plinth_root "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(HIP_PLATFORM spirv)
set(HIP_COMPILER clang)
set(HIP_CXX_COMPILER "${CMAKE_CXX_COMPILER}")
set(HIP_RUNTIME plinth)
set(HIP_PACKAGE_PREFIX_DIR "${_plinth_root}")
set(hip_INCLUDE_DIRS "${_plinth_root}/include")
set(HIP_INCLUDE_DIRS "${hip_INCLUDE_DIRS}")
set(hip_HIPCC_EXECUTABLE "${_plinth_root}/lib/plinth/bin/hipcc")
set(HIP_HIPCC_EXECUTABLE "${hip_HIPCC_EXECUTABLE}")
set(hip_HIPCONFIG_EXECUTABLE "${_plinth_root}/lib/plinth/bin/hipconfig")
set(HIP_HIPCONFIG_EXECUTABLE "${hip_HIPCONFIG_EXECUTABLE}")
set(hip_LIBRARIES hip::host hip::device)
set(HIP_LIBRARIES ${hip_LIBRARIES})

if(NOT TARGET hip::host)
  add_library(hip::amdhip64 SHARED IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES
    IMPORTED_LOCATION "${_plinth_root}/lib/libplinth_hip.so"
    IMPORTED_SONAME libplinth_hip.so
    INTERFACE_INCLUDE_DIRECTORIES "${hip_INCLUDE_DIRS}"
    INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_SPIRV__=1)

  foreach(_plinth_target hip::host hip::device hiprtc::hiprtc hip::hipfft hip::hiprand roc::hipblas
          roc::rocrand)
    add_library(${_plinth_target} INTERFACE IMPORTED)
    set_target_properties(${_plinth_target} PROPERTIES INTERFACE_LINK_LIBRARIES hip::amdhip64)
  endforeach()
  set_target_properties(hip::device PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:SHELL:-x hip>")
endif()
